/** Messages to the player. */

import { button, byId } from "./dom.js";
import { capitalised } from "./names.js";

/** Shows a line under the table until the next move. @param {string} text @param {{label: string, run: () => unknown}} [action] */
export function showMessage(text, action) {
  Object.assign(byId("message"), { textContent: text, title: text, className: "" });
  Object.assign(button("message-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
}

/** Says what went wrong, in the dialog if one is open. @param {unknown} error */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const text = error instanceof Error ? error.message : String(error);
  const sentence = /^[a-z']+ /.test(text) ? capitalised(text) : text;
  const problem = document.querySelector("dialog[open] .problem");
  if (problem) problem.textContent = sentence;
  else {
    showMessage(sentence);
    byId("message").className = "error";
  }
}

/** For screen readers alone. @param {string} text */
export function announce(text) {
  byId("announcement").textContent = text;
}

/** @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  dialog.querySelector(".problem")?.replaceChildren();
  if (!dialog.open) dialog.showModal();
}
