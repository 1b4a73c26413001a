/** The board editor, for copying a game off another screen. The server says what is left and what is wrong. */

import { api } from "./api.js";
import { CardKeyReader, chip, grid } from "./card-picker.js";
import { button, byId, field, find, make, onSubmit, values } from "./dom.js";
import { currentGame, startGame, state } from "./game-state.js";
import { showDialog, showError } from "./messages.js";
import { counted, spokenText, UNKNOWN } from "./names.js";
import { replaceGame } from "./new-game.js";
import { showOptionFields, variantInfo } from "./variants.js";

/** @import { Board } from "./api.js" */
/** @typedef {Board["lines"][number]} Line */

const REMOVED = "--";
/** @type {Record<string, string>} */
const TITLES = {
  stock: "Stock, from the first to leave",
  waste: "Waste, with the top card last",
  foundation: "Foundation: each suit's top card",
  cells: "Cells",
};

const dialog = find("editor", HTMLDialogElement);
const form = find("editor-form", HTMLFormElement);
const variants = find("editor-variant", HTMLSelectElement);
const cardReader = new CardKeyReader();

/** The board stays as it was left until the page is closed. @type {Board} */
let edited;
/** Where the next card goes; one past a line's end adds a card to it. */
let cursor = { line: 0, index: 0 };
/** @type {Record<string, number>} */
let left = {};
let latestReview = 0;

const hasRows = () => variantInfo(edited.variant).rows > 0;
/** @param {Line} line */
const isNumbered = (line) => !(line.key in TITLES);
/** @param {Line} line */
const isRow = (line) => hasRows() && isNumbered(line);
const current = () => /** @type {Line} */ (edited.lines[cursor.line]);
/** @param {Line} line */
const lastSlot = (line) => line.cards.length - Number(isRow(line));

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
  cards[cursor.index] = card;
  if (adds) cursor.index += 1;
  else advance();
  changed();
}

function remove() {
  const line = current();
  if (isRow(line)) return put(REMOVED);
  cursor.index = Math.max(0, Math.min(cursor.index, line.cards.length - 1));
  line.cards.splice(cursor.index, 1);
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
  drawBoard(true);
}

/** @param {Line} line @param {number} number */
function drawLine(line, number) {
  const name = isNumbered(line) ? `${hasRows() ? "row" : "column"} ${line.key}` : line.key;
  const chips = [...line.cards, ...(isRow(line) ? [] : ["+"])].map((card, index) => {
    const element = chip(card, () => {
      cursor = { line: number, index };
      drawBoard(true);
    });
    const here = cursor.line === number && cursor.index === index;
    element.ariaLabel = `${name}, ${card === "+" ? "add a card" : `card ${index + 1}: ${card === REMOVED ? "removed" : spokenText(card)}`}`;
    Object.assign(element, { ariaCurrent: here ? "location" : null, tabIndex: here ? 0 : -1 });
    element.classList.toggle("gap", card === "+" || card === REMOVED);
    element.classList.toggle("down", card !== "+" && card !== REMOVED && isHidden(line, index));
    element.classList.toggle("duplicate", (left[card] ?? 0) < 0);
    return element;
  });
  return make("div", { className: "line" }, make("span", {}, TITLES[line.key] ?? line.key), ...chips);
}

/** @param {boolean} takeFocus */
function drawBoard(takeFocus) {
  const lines = edited.lines.map(drawLine);
  const numbered = lines.splice(0, edited.lines.filter(isNumbered).length);
  byId("editor-board").replaceChildren(
    make("div", { className: hasRows() ? "rows" : "columns" }, ...numbered),
    ...lines,
  );
  if (takeFocus) /** @type {HTMLElement | null} */ (byId("editor-board").querySelector("[aria-current]"))?.focus();
}

const draft = () => ({ variant: edited.variant, lines: edited.lines, ...values(form) });

async function review() {
  const own = ++latestReview;
  const answer = await api.review(draft());
  if (own !== latestReview) return;
  left = answer.left;
  const count = Object.values(left).reduce((sum, copies) => sum + Math.max(0, copies), 0);
  byId("editor-left").textContent =
    `${counted(count, "card")} left. Pick each, or type it (7h, Ts, Qd). The ? key leaves one unseen, and Backspace takes one back.`;
  byId("editor-picker").replaceChildren(...grid(left, put, false));
  drawBoard(byId("editor-board").contains(document.activeElement));
  showError(answer.problem ?? "");
}

function changed() {
  drawBoard(true);
  review();
}

/** @param {Board} next */
function edit(next) {
  edited = next;
  variants.value = edited.variant;
  const { options, face_down_columns } = variantInfo(edited.variant);
  field(form, "name").value = edited.name ?? "";
  showOptionFields(byId("editor-options"), options, edited);
  button("tool-turn").hidden = !face_down_columns;
  cursor = { line: 0, index: -1 };
  advance(true);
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
  Enter: () => form.requestSubmit(),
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

button("edit").onclick = async () => {
  const next = edited ?? (await api.blankBoard(state.view.variant));
  showDialog(dialog);
  if (next === edited) changed();
  else edit(next);
};
variants.onchange = button("editor-blank").onclick = async () => edit(await api.blankBoard(variants.value));
button("editor-copy").onclick = async () => edit(await api.board(currentGame()));
button("tool-unseen").onclick = () => put(UNKNOWN);
button("tool-remove").onclick = remove;
button("tool-turn").onclick = flip;
field(form, "name").onchange = byId("editor-options").onchange = review;

onSubmit(form, async () => {
  const { cards, problem } = await api.review(draft());
  if (!cards) showError(problem);
  else if (await replaceGame(() => startGame({ cards, moves: [] }))) dialog.close();
});
