/** The panel that asks the player for a card. While it is open, letters and digits are no shortcuts. */

import { elementAt, pileOf } from "./board.js";
import { CardKeyReader, grid } from "./card-picker.js";
import { button, byId, isTyping, make } from "./dom.js";
import { state } from "./game-state.js";
import { highlight } from "./highlights.js";
import { announce } from "./messages.js";
import { RANKS } from "./names.js";
import { variantInfo } from "./variants.js";

/** @import { Spot } from "./board.js" */
/** @typedef {{label: string, run: () => unknown}} Action */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {{likely: string[], pick: (card: string) => unknown} | Action[]} answers Any card, or one of a list. The
 * likely cards are not dimmed, and are listed as often as they are left.
 * @property {(spot: Spot) => unknown} [pickSpot] Called when a card on the table is clicked.
 * @property {Spot} [spot] The card that the question is about.
 * @property {Action} leave What Escape does too.
 */

const HOW_TO_ANSWER = "Pick it, or type it: 7h, Ts, Qd";

const cardReader = new CardKeyReader();
/** @type {Question | undefined} */
export let question;

export const isAsking = () => question !== undefined;

/** @param {string} text @param {Action} [action] Makes the text a warning. */
export function showNote(text, action) {
  Object.assign(byId("reveal-note"), { textContent: text, className: text === HOW_TO_ANSWER ? "quiet" : "problem" });
  Object.assign(button("reveal-action"), { hidden: !action, textContent: action?.label, onclick: action?.run });
}

/** @param {Question["answers"]} answers */
function answerButtons(answers) {
  if (Array.isArray(answers)) return answers.map(({ label, run }) => make("button", { onclick: run }, label));
  const { suits } = variantInfo(state.view.variant);
  const left = Object.fromEntries(suits.flatMap((suit) => RANKS.map((rank) => [rank + suit, 0])));
  for (const card of answers.likely) left[card] = (left[card] ?? 0) + 1;
  return grid(left, answers.pick);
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
  const { rows } = variantInfo(state.view.variant);
  const isList = Array.isArray(next.answers);
  const pile = next.spot && pileOf(next.spot.pile);
  byId("reveal").classList.toggle("high", Boolean(pile && (pile.row > 2 || (pile.kind !== "row" && rows > 0))));
  byId("reveal-title").textContent = next.title;
  byId("reveal-picker").replaceChildren(...answerButtons(next.answers));
  byId("reveal-picker").className = isList ? "choices" : "picker";
  Object.assign(button("reveal-later"), { textContent: next.leave.label, onclick: next.leave.run });
  showNote(isList ? "" : HOW_TO_ANSWER);
  if (isList) byId("reveal-picker").querySelector("button")?.focus();
  announce(next.title);
}

document.addEventListener(
  "keydown",
  (event) => {
    if (!question || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const pick = Array.isArray(question.answers) ? undefined : question.answers.pick;
    if (pick && cardReader.read(event, pick)) return;
    if (event.key === "Escape") question.leave.run();
    else if (/^\S$/.test(event.key)) showNote(pick ? `That is not a card. ${HOW_TO_ANSWER}` : "Pick one of these.");
    else return;
    cardReader.rank = "";
    event.preventDefault();
  },
  { capture: true },
);
