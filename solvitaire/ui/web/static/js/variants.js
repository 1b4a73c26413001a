/** The games as the server describes them, and the form fields for their options. */

import { api } from "./api.js";
import { make } from "./dom.js";
import { capitalised } from "./names.js";

/** @typedef {import("./api.js").Schemas["VariantInfo"]} VariantInfo */

/** Set by `loadVariants`, before the first game starts. @type {VariantInfo[]} */
export let variants = [];

export async function loadVariants() {
  variants = await api.variants();
  for (const select of document.querySelectorAll("select.variants")) {
    select.append(...variants.map(({ id, title }) => new Option(title, id)));
  }
}

/** @param {string} id */
export const variantInfo = (id) => /** @type {VariantInfo} */ (variants.find((variant) => variant.id === id));

/**
 * Fills the box with a field for each option that the game has.
 * @param {HTMLElement} box @param {VariantInfo["options"]} options @param {Record<string, unknown>} values
 */
export function showOptionFields(box, options, values) {
  box.replaceChildren();
  for (const { name, help, default: usual, suggestions } of options) {
    if (usual === null) continue;
    const list = make("datalist", { id: `${box.id}-${name}` }, ...suggestions.map((text) => new Option(text)));
    const input = make("input", { name, title: help, placeholder: usual });
    input.value = String(values[name] ?? "");
    input.setAttribute("list", list.id);
    box.append(make("label", {}, capitalised(name.replaceAll("_", " ")), input), list);
  }
}
