/** The cards in the editor: the cursor, the keys and the tools. */

import { CardKeyReader, chip, grid } from "./card-picker.js";
import { button, byId, make } from "./dom.js";
import { counted, spokenText, UNKNOWN } from "./names.js";
import { variantInfo } from "./variants.js";

/** @import { Board } from "./api.js" */
/** @import { Draft } from "./editor-drafts.js" */
/** @typedef {Board["lines"][number]} Line */

const REMOVED = "--";
/** @type {Record<string, string>} */
const TITLES = {
  stock: "Stock, from the first to leave",
  waste: "Waste, with the top card last",
  foundation: "Foundation: each suit's top card",
  cells: "Cells",
};

const cardReader = new CardKeyReader();

/** @type {Board} */
export let edited;
/** The cards of a screenshot that the player has yet to settle. @type {Draft["doubts"]} */
export let doubts = [];
/** Where the next card goes; one past a line's end adds a card to it. */
let cursor = { line: 0, index: 0 };
/** @type {Record<string, number>} */
let left = {};

const hasRows = () => variantInfo(edited.variant).rows > 0;
/** @param {Line} line */
const isNumbered = (line) => !(line.key in TITLES);
/** @param {Line} line */
const isRow = (line) => hasRows() && isNumbered(line);
const current = () => /** @type {Line} */ (edited.lines[cursor.line]);
/** @param {Line} line */
const lastSlot = (line) => line.cards.length - Number(isRow(line));

/** @param {Line} line @param {number} index */
const doubtAt = (line, index) => doubts.find((doubt) => doubt.key === line.key && doubt.index === index);

/** Returns whether there is one. */
function goToDoubt() {
  const [first] = doubts;
  if (first) cursor = { line: edited.lines.findIndex(({ key }) => key === first.key), index: first.index };
  return first !== undefined;
}

/** Returns whether the card at the cursor was in doubt. */
function settle() {
  const doubt = doubtAt(current(), cursor.index);
  doubts = doubts.filter((other) => other !== doubt);
  return doubt !== undefined;
}

/** Whether a player who looks at the other screen cannot see the card. @param {Line} line @param {number} index */
function isHidden(line, index) {
  const { rows, covered_face_down, stock_face_up } = variantInfo(edited.variant);
  if (line.key === "stock") return !stock_face_up || index > 0;
  return index < line.face_down || (covered_face_down && Number(line.key) < rows);
}

/** Goes to the next card that can be seen, or through the hidden ones if that is where the player is typing. */
function advance(skipHidden = !isHidden(current(), cursor.index)) {
  const slots = edited.lines.flatMap((line, number) =>
    line.cards.map((_, index) => ({ line: number, index, hidden: isHidden(line, index) })),
  );
  const later = slots.filter(({ line, index }) => line > cursor.line || (line === cursor.line && index > cursor.index));
  cursor = later.find(({ hidden }) => !(skipHidden && hidden)) ?? later[0] ?? { ...cursor, index: lastSlot(current()) };
}

/** @param {string} card */
function put(card) {
  const { cards } = current();
  const adds = cursor.index === cards.length;
  const wasInView = !isHidden(current(), cursor.index);
  cards[cursor.index] = card;
  if (adds) cursor.index += 1;
  else if (!(settle() && goToDoubt())) advance();
  changed({ preventScroll: wasInView && isHidden(current(), cursor.index) }); // The typed cards stay in view, to be checked.
}

function remove() {
  const line = current();
  if (isRow(line)) return put(REMOVED);
  cursor.index = Math.max(0, Math.min(cursor.index, line.cards.length - 1));
  line.cards.splice(cursor.index, 1);
  settle();
  for (const doubt of doubts) if (doubt.key === line.key && doubt.index > cursor.index) doubt.index -= 1;
  line.face_down = Math.max(0, Math.min(line.face_down - Number(cursor.index < line.face_down), line.cards.length - 1));
  changed();
}

/** Flips the card, and any others needed to keep face-down cards below face-up ones. */
function flip() {
  const line = current();
  if (!isNumbered(line) || hasRows()) return;
  line.face_down =
    cursor.index < line.face_down ? cursor.index : Math.max(0, Math.min(cursor.index + 1, line.cards.length - 1));
  changed();
}

/** Resets the last named card before the cursor to `??`. */
function backspace() {
  const typed = edited.lines.flatMap((line, number) =>
    line.cards.flatMap((card, index) => (card === UNKNOWN ? [] : { line: number, index })),
  );
  const last = typed.findLast(
    ({ line, index }) => line < cursor.line || (line === cursor.line && index < cursor.index),
  );
  if (!last) return;
  cursor = last;
  current().cards[cursor.index] = UNKNOWN;
  changed();
}

/** @param {number} right @param {number} down */
function move(right, down) {
  const [along, across] = isNumbered(current()) && !hasRows() ? [down, right] : [right, down];
  cursor = { line: (cursor.line + across + edited.lines.length) % edited.lines.length, index: cursor.index + along };
  cursor.index = Math.max(0, Math.min(cursor.index, lastSlot(current())));
  drawBoard();
}

/** @param {Line} line @param {number} number */
function drawLine(line, number) {
  const name = isNumbered(line) ? `${hasRows() ? "row" : "column"} ${line.key}` : line.key;
  const chips = [...line.cards, ...(isRow(line) ? [] : ["+"])].map((card, index) => {
    const element = chip(card, () => {
      cursor = { line: number, index };
      drawBoard();
    });
    const here = cursor.line === number && cursor.index === index;
    element.ariaLabel = `${name}, ${card === "+" ? "add a card" : `card ${index + 1}: ${card === REMOVED ? "removed" : spokenText(card)}`}`;
    Object.assign(element, { ariaCurrent: here ? "location" : null, tabIndex: here ? 0 : -1 });
    element.classList.toggle("gap", card === "+" || card === REMOVED);
    element.classList.toggle("down", card !== "+" && card !== REMOVED && isHidden(line, index));
    element.classList.toggle("duplicate", (left[card] ?? 0) < 0);
    const doubt = doubtAt(line, index);
    element.classList.toggle("doubtful", doubt !== undefined);
    if (doubt) Object.assign(element, { title: doubt.text, ariaLabel: `${element.ariaLabel}, in doubt` });
    return element;
  });
  return make("div", { className: "line" }, make("span", {}, TITLES[line.key] ?? line.key), ...chips);
}

/** @param {FocusOptions | null} focus With null, the focus stays where it is. */
function drawBoard(focus = {}) {
  const lines = edited.lines.map(drawLine);
  const numbered = lines.splice(0, edited.lines.filter(isNumbered).length);
  byId("editor-board").replaceChildren(
    make("div", { className: hasRows() ? "rows" : "columns" }, ...numbered),
    ...lines,
  );
  const here = byId("editor-board").querySelector("[aria-current]");
  if (!focus || !(here instanceof HTMLElement)) return;
  here.focus({ preventScroll: true });
  if (!focus.preventScroll) here.scrollIntoView({ block: "nearest" }); // Further would move the picker away.
}

/** @param {FocusOptions} [focus] */
function changed(focus) {
  drawBoard(focus);
  byId("editor-board").dispatchEvent(new Event("change", { bubbles: true }));
}

export const focusBoard = () => drawBoard();

/** @param {Record<string, number>} counts How many of each card are not on the board. */
export function showCardsLeft(counts) {
  if (JSON.stringify(counts) === JSON.stringify(left)) return; // New buttons would lose a click that has begun.
  left = counts;
  const count = Object.values(left).reduce((sum, copies) => sum + Math.max(0, copies), 0);
  byId("editor-left").textContent =
    `${counted(count, "card")} left. Pick each, or type it (7h, Ts, Qd). The ? key leaves one unseen, and Backspace takes one back.`;
  byId("editor-picker").replaceChildren(...grid(left, put));
  drawBoard(byId("editor-board").contains(document.activeElement) ? { preventScroll: true } : null);
}

/** So that typing goes on where it stopped, and does not overwrite the cards before. */
function goToFirstBlank() {
  for (const [number, line] of edited.lines.entries()) {
    const index = line.cards.findIndex((card, place) => card === UNKNOWN && !isHidden(line, place));
    if (index < 0) continue;
    cursor = { line: number, index };
    return;
  }
}

/** @param {Draft} draft */
export function showCards(draft) {
  ({ board: edited, doubts } = draft);
  button("tool-turn").hidden = !variantInfo(edited.variant).face_down_columns;
  cursor = { line: 0, index: -1 };
  advance(true);
  if (!goToDoubt()) goToFirstBlank();
  changed();
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  "?": () => put(UNKNOWN),
  " ": () => null, // Typed between cards.
  "-": remove,
  Delete: remove,
  "|": flip,
  Backspace: backspace,
  Enter: () => button("editor-solve").click(),
  ArrowLeft: () => move(-1, 0),
  ArrowRight: () => move(1, 0),
  ArrowUp: () => move(0, -1),
  ArrowDown: () => move(0, 1),
};

byId("editor-board").onkeydown = (event) => {
  const command = KEYS[event.key];
  if (cardReader.read(event, put) || !command) return;
  event.preventDefault();
  command();
};

button("editor-settle").onclick = () => {
  doubts = [];
  changed();
};
button("tool-unseen").onclick = () => put(UNKNOWN);
button("tool-remove").onclick = remove;
button("tool-turn").onclick = flip;
