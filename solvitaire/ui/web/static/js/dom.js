/** Finding and making elements. Text only ever enters the page as text. */

/** @template {Element} T @param {string} id @param {new () => T} type */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Partial<HTMLElementTagNameMap[K]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A drawing from art.svg. @param {string} name */
export const art = (name, transform = "") => svg("use", { href: `art.svg#${name}`, transform });

/** @param {string} name */
export const icon = (name) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, art(name));

/** @param {HTMLFormElement} form @param {string} name */
export const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLFormElement} form @param {(submitter: HTMLElement | null) => unknown} run */
export const onSubmit = (form, run) =>
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(event.submitter);
  });

/** The fields that are filled in. @param {HTMLFormElement} form */
export const values = (form) =>
  Object.fromEntries(
    [...new FormData(form)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]),
  );

/** Whether keys belong to a field or a dialog, and not to the table. @param {Event} event */
export const isTyping = (event) =>
  Boolean(document.querySelector("dialog[open]")) ||
  (event.target instanceof HTMLInputElement && event.target.type !== "range");
