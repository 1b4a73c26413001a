/** The panel that asks the player for a card. While it is open, letters and digits are no shortcuts. */

import { elementAt, pileOf } from "./board.js";
import { CardKeyReader, grid } from "./card-picker.js";
import { button, byId, isTyping } from "./dom.js";
import { state } from "./game-state.js";
import { highlight } from "./highlights.js";
import { announce } from "./messages.js";
import { RANKS } from "./names.js";
import { variantInfo } from "./variants.js";

/** @import { Spot } from "./board.js" */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string[]} likely The cards that are not dimmed, each as often as it is left.
 * @property {(card: string) => unknown} pick
 * @property {(spot: Spot) => unknown} [pickSpot] Called when a card on the table is clicked.
 * @property {Spot} [spot] The card that the question is about.
 * @property {{label: string, run: () => unknown}} leave What Escape does too.
 */

const HOW_TO_ANSWER = "Pick it, or type it: 7h, Ts, Qd";

const cardReader = new CardKeyReader();
/** @type {Question | undefined} */
export let question;

export const isAsking = () => question !== undefined;

/** @param {string} text @param {{label: string, run: () => unknown}} [action] Makes the text a warning. */
export function showNote(text, action) {
  Object.assign(byId("reveal-note"), { textContent: text, className: text === HOW_TO_ANSWER ? "quiet" : "problem" });
  Object.assign(button("reveal-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
}

/** @param {Question | undefined} next With none, hides the panel. */
export function showQuestion(next) {
  question = next;
  byId("reveal").hidden = !next;
  highlight("asked", [next?.spot && elementAt(next.spot)]);
  if (!next) {
    cardReader.rank = "";
    return;
  }
  const { suits, rows } = variantInfo(state.view.variant);
  const left = Object.fromEntries(suits.flatMap((suit) => RANKS.map((rank) => [rank + suit, 0])));
  for (const card of next.likely) left[card] = (left[card] ?? 0) + 1;
  const pile = next.spot && pileOf(next.spot.pile);
  byId("reveal").classList.toggle("high", Boolean(pile && (pile.row > 2 || (pile.kind !== "row" && rows > 0))));
  byId("reveal-title").textContent = next.title;
  byId("reveal-picker").replaceChildren(...grid(left, next.pick));
  Object.assign(button("reveal-later"), { textContent: next.leave.label, onclick: next.leave.run });
  showNote(HOW_TO_ANSWER);
  announce(next.title);
}

document.addEventListener(
  "keydown",
  (event) => {
    if (!question || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (cardReader.read(event, question.pick)) return;
    if (event.key === "Escape") question.leave.run();
    else if (/^\S$/.test(event.key)) showNote(`That is not a card. ${HOW_TO_ANSWER}`);
    else return;
    cardReader.rank = "";
    event.preventDefault();
  },
  { capture: true },
);
