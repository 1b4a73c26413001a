/** The board editor, for copying a game off another screen. The server says what is left and what is wrong. */

import { api } from "./api.js";
import { CardKeyReader, chip, grid } from "./card-picker.js";
import { button, byId, field, find, make, onSubmit, values } from "./dom.js";
import { draftOf, keepDraft, lastDraft, replacedDraft, setAside } from "./editor-drafts.js";
import { lead } from "./explorer.js";
import { currentGame, startGame, state } from "./game-state.js";
import { showDialog, showError } from "./messages.js";
import { capitalised, counted, spokenText, UNKNOWN } from "./names.js";
import { replaceGame } from "./new-game.js";
import { showOptionFields, variantInfo } from "./variants.js";

/** @import { Board } from "./api.js" */
/** @import { Draft } from "./editor-drafts.js" */
/** @typedef {Board["lines"][number]} Line */

const REMOVED = "--";
const MAX_SCREENSHOT_MB = 20;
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

/** @type {Board} */
let edited;
/** The cards of a screenshot that the player has yet to settle. @type {Draft["doubts"]} */
let doubts = [];
/** @type {string[]} */
let notes = [];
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
  cards[cursor.index] = card;
  if (adds) cursor.index += 1;
  else if (!(settle() && goToDoubt())) advance();
  changed();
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
    const doubt = doubtAt(line, index);
    element.classList.toggle("doubtful", doubt !== undefined);
    if (doubt) Object.assign(element, { title: doubt.text, ariaLabel: `${element.ariaLabel}, in doubt` });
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

function showNotes() {
  const marked = doubts.length
    ? [`In doubt: ${counted(doubts.length, "card")}, marked. Pick or type what each is`]
    : [];
  byId("editor-notes").textContent = [...marked, ...notes].map((note) => `${capitalised(note)}.`).join(" ");
  button("editor-settle").hidden = !doubts.length;
  button("editor-restore").hidden = !replacedDraft();
}

const draft = () => ({ variant: edited.variant, lines: edited.lines, ...values(form) });

async function review() {
  keepDraft({ board: draft(), doubts, notes });
  showNotes();
  const own = ++latestReview;
  const answer = await api.review(draft());
  if (own !== latestReview) return;
  left = answer.left;
  const count = Object.values(left).reduce((sum, copies) => sum + Math.max(0, copies), 0);
  byId("editor-left").textContent =
    `${counted(count, "card")} left. Pick each, or type it (7h, Ts, Qd). The ? key leaves one unseen, and Backspace takes one back.`;
  byId("editor-picker").replaceChildren(...grid(left, put));
  drawBoard(byId("editor-board").contains(document.activeElement));
  showError(answer.problem ?? "");
}

function changed() {
  drawBoard(true);
  review();
}

/** @param {Draft} next */
function edit(next) {
  ({ board: edited, doubts, notes } = next);
  variants.value = edited.variant;
  const { options, face_down_columns } = variantInfo(edited.variant);
  field(form, "name").value = edited.name ?? "";
  showOptionFields(byId("editor-options"), options, edited);
  button("tool-turn").hidden = !face_down_columns;
  cursor = { line: 0, index: -1 };
  advance(true);
  if (!goToDoubt()) goToFirstBlank();
  changed();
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

/** @param {Board} board @returns {Draft} */
const asDraft = (board) => ({ board, doubts: [], notes: [] });

/** @param {string} variant */
async function draftFor(variant) {
  const found = draftOf(variant) ?? asDraft(await api.blankBoard(variant));
  return { ...found, board: { ...found.board, variant: variantInfo(variant).id } };
}

/** The board that it replaces can be brought back. @param {Draft} next */
function replaceBoard(next) {
  setAside(next.board.variant);
  edit(next);
}

async function showEditor() {
  const next = lastDraft() ?? (await draftFor(state.view.variant));
  showDialog(dialog);
  edit(next);
}

/** @param {File} image */
export async function editScreenshot(image) {
  if (!dialog.open) await showEditor();
  byId("editor-notes").textContent = "Reading the screenshot…";
  try {
    if (image.size > MAX_SCREENSHOT_MB * 1e6) throw new Error(`A screenshot can be at most ${MAX_SCREENSHOT_MB} MB.`);
    replaceBoard(await api.screenshot(image, edited.variant));
  } catch (error) {
    await review();
    showError(error);
  }
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  "?": () => put(UNKNOWN),
  " ": () => null, // Typed between cards.
  "-": remove,
  Delete: remove,
  "|": flip,
  Backspace: backspace,
  Enter: () => form.requestSubmit(button("editor-solve")),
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

button("edit").onclick = showEditor;
variants.onchange = async () => edit(await draftFor(variants.value));
button("editor-blank").onclick = async () => replaceBoard(asDraft(await api.blankBoard(variants.value)));
button("editor-copy").onclick = async () => replaceBoard(asDraft(await api.board(currentGame())));
button("editor-restore").onclick = () => {
  const replaced = replacedDraft();
  if (replaced) replaceBoard(replaced);
};
button("editor-settle").onclick = () => {
  doubts = [];
  changed();
};
button("tool-unseen").onclick = () => put(UNKNOWN);
button("tool-remove").onclick = remove;
button("tool-turn").onclick = flip;
field(form, "name").onchange = byId("editor-options").onchange = review;
form.addEventListener("input", (event) => event.target !== variants && keepDraft({ board: draft(), doubts, notes }));

onSubmit(form, async (submitter) => {
  const { cards, problem } = await api.review(draft());
  if (!cards || doubts.length) return showError(problem ?? "Settle the marked cards first.");
  if (!(await replaceGame(() => startGame({ cards, moves: [] }, { copied: true })))) return;
  dialog.close();
  if (submitter === button("editor-solve")) await lead();
});
