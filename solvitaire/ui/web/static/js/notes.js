/** Messages to the player. */

import { button, part } from "./dom.js";
import { sentence } from "./words.js";

/** Shows a line under the table until the next move. @param {string} text @param {{label: string, run: () => unknown}} [action] */
export function note(text, action) {
  Object.assign(part("note"), { textContent: text, title: text, className: "" });
  Object.assign(button("note-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
}

/** Says what went wrong, in the dialog if one is open. @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const text = error instanceof Error ? error.message : String(error);
  const problem = document.querySelector("dialog[open] .problem");
  if (problem) problem.textContent = text;
  else {
    note(/^[a-z]+ /.test(text) ? sentence(text) : text);
    part("note").className = "alarm";
  }
}

/** For screen readers alone. @param {string} text */
export function announce(text) {
  part("spoken").textContent = text;
}

/** @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  dialog.querySelector(".problem")?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}
