/** The board editor, for copying a game off another screen. The server says what is left and what is wrong. */

import { api } from "./api.js";
import { replacing } from "./dealing.js";
import { button, field, find, make, onSubmit, part, values } from "./dom.js";
import { begin, now, soFar } from "./game.js";
import { complain, showDialog } from "./notes.js";
import { chip, grid, Typist } from "./picker.js";
import { counted, gameOf, spoken, UNKNOWN } from "./words.js";

/** @import { Board } from "./api.js" */
/** @typedef {Board["lines"][number]} Line */

const REMOVED = "--";
const EXTRAS = /** @type {const} */ (["name", "goal", "max_moves", "redeals", "score", "streak"]);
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
const typist = new Typist();

/** The board stays as it was left until the page is closed. @type {Board} */
let board;
/** Where the next card goes; one past a line's end adds a card to it. */
let at = { line: 0, index: 0 };
/** @type {Record<string, number>} */
let left = {};
let reviews = 0;

const hasRows = () => /pyramid|tripeaks/.test(board.variant);
/** @param {Line} line */
const isNumbered = (line) => !(line.key in TITLES);
/** @param {Line} line */
const isRow = (line) => hasRows() && isNumbered(line);
const current = () => /** @type {Line} */ (board.lines[at.line]);
/** @param {Line} line */
const lastSlot = (line) => line.cards.length - Number(isRow(line));

/** Whether a player who looks at the other screen cannot see the card. @param {Line} line @param {number} index */
function isHidden(line, index) {
  if (line.key === "stock") return board.variant !== "pyramid" || index > 0;
  return index < line.face_down || (board.variant === "tripeaks" && isRow(line) && line.key !== "4");
}

/** Goes to the next card that can be seen, or through the hidden ones if that is where the player is typing. */
function advance(skipHidden = !isHidden(current(), at.index)) {
  const slots = board.lines.flatMap((line, number) =>
    line.cards.map((_, index) => ({ line: number, index, hidden: isHidden(line, index) })),
  );
  const later = slots.filter(({ line, index }) => line > at.line || (line === at.line && index > at.index));
  at = later.find(({ hidden }) => !(skipHidden && hidden)) ?? later[0] ?? { ...at, index: lastSlot(current()) };
}

/** @param {string} card */
function put(card) {
  const { cards } = current();
  const adds = at.index === cards.length;
  cards[at.index] = card;
  if (adds) at.index += 1;
  else advance();
  changed();
}

function remove() {
  const line = current();
  if (isRow(line)) return put(REMOVED);
  at.index = Math.max(0, Math.min(at.index, line.cards.length - 1));
  line.cards.splice(at.index, 1);
  line.face_down = Math.max(0, Math.min(line.face_down - Number(at.index < line.face_down), line.cards.length - 1));
  changed();
}

/** Turns the card, and with it those that must lie the same way. */
function turn() {
  const line = current();
  if (!isNumbered(line) || hasRows()) return;
  line.face_down = at.index < line.face_down ? at.index : Math.max(0, Math.min(at.index + 1, line.cards.length - 1));
  changed();
}

/** Takes back the card before the cursor. */
function rubOut() {
  const typed = board.lines.flatMap((line, number) =>
    line.cards.flatMap((card, index) => (card === UNKNOWN ? [] : { line: number, index })),
  );
  const last = typed.findLast(({ line, index }) => line < at.line || (line === at.line && index < at.index));
  if (!last) return;
  at = last;
  current().cards[at.index] = UNKNOWN;
  changed();
}

/** @param {number} right @param {number} down */
function move(right, down) {
  const [along, across] = isNumbered(current()) && !hasRows() ? [down, right] : [right, down];
  at = { line: (at.line + across + board.lines.length) % board.lines.length, index: at.index + along };
  at.index = Math.max(0, Math.min(at.index, lastSlot(current())));
  drawBoard(true);
}

/** @param {Line} line @param {number} number */
function drawLine(line, number) {
  const name = isNumbered(line) ? `${hasRows() ? "row" : "column"} ${line.key}` : line.key;
  const chips = [...line.cards, ...(isRow(line) ? [] : ["+"])].map((card, index) => {
    const element = chip(card, () => {
      at = { line: number, index };
      drawBoard(true);
    });
    const here = at.line === number && at.index === index;
    element.ariaLabel = `${name}, ${card === "+" ? "add a card" : `card ${index + 1}: ${card === REMOVED ? "removed" : spoken(card)}`}`;
    Object.assign(element, { ariaCurrent: here ? "location" : null, tabIndex: here ? 0 : -1 });
    element.classList.toggle("gap", card === "+" || card === REMOVED);
    element.classList.toggle("down", card !== "+" && card !== REMOVED && isHidden(line, index));
    element.classList.toggle("twice", (left[card] ?? 0) < 0);
    return element;
  });
  return make("div", { className: "line" }, make("span", {}, TITLES[line.key] ?? line.key), ...chips);
}

/** @param {boolean} takeFocus */
function drawBoard(takeFocus) {
  const lines = board.lines.map(drawLine);
  const numbered = lines.splice(0, board.lines.filter(isNumbered).length);
  part("board").replaceChildren(make("div", { className: hasRows() ? "rows" : "columns" }, ...numbered), ...lines);
  if (takeFocus) /** @type {HTMLElement | null} */ (part("board").querySelector("[aria-current]"))?.focus();
}

const draft = () => ({ variant: board.variant, lines: board.lines, ...values(form) });

async function review() {
  const own = ++reviews;
  const answer = await api.review(draft());
  if (own !== reviews) return;
  left = answer.left;
  const count = Object.values(left).reduce((sum, copies) => sum + Math.max(0, copies), 0);
  part("editor-left").textContent =
    `${counted(count, "card")} left. Pick each, or type it (7h, Ts, Qd). The ? key leaves one unseen, and Backspace takes one back.`;
  part("editor-picker").replaceChildren(...grid(left, put, false));
  drawBoard(part("board").contains(document.activeElement));
  complain(answer.problem ?? "");
}

function changed() {
  drawBoard(true);
  review();
}

/** @param {Board} next */
function edit(next) {
  board = next;
  variants.value = board.variant;
  for (const name of EXTRAS) field(form, name).value = board[name] ?? "";
  button("tool-turn").hidden = !["klondike", "spider"].includes(gameOf(board.variant));
  at = { line: 0, index: -1 };
  advance(true);
  changed();
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  "?": () => put(UNKNOWN),
  " ": () => null, // Typed between cards.
  "-": remove,
  Delete: remove,
  "|": turn,
  Backspace: rubOut,
  Enter: () => form.requestSubmit(),
  ArrowLeft: () => move(-1, 0),
  ArrowRight: () => move(1, 0),
  ArrowUp: () => move(0, -1),
  ArrowDown: () => move(0, 1),
};

part("board").onkeydown = (event) => {
  const command = KEYS[event.key];
  if (typist.read(event, put) || !command) return;
  event.preventDefault();
  command();
};

button("edit").onclick = async () => {
  const next = board ?? (await api.blankBoard(now.view.variant));
  showDialog(dialog);
  if (next === board) changed();
  else edit(next);
};
variants.onchange = button("editor-blank").onclick = async () => edit(await api.blankBoard(variants.value));
button("editor-copy").onclick = async () => edit(await api.board(soFar()));
button("tool-unseen").onclick = () => put(UNKNOWN);
button("tool-remove").onclick = remove;
button("tool-turn").onclick = turn;
for (const name of EXTRAS) field(form, name).onchange = review;

onSubmit(form, async () => {
  const { cards, problem } = await api.review(draft());
  if (!cards) complain(problem);
  else if (await replacing(() => begin({ cards, moves: [] }))) dialog.close();
});
