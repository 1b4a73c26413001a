/** The editor's dialog, for copying a game off another screen, or the next board of a series. */

import { api } from "./api.js";
import { button, byId, field, find, onSubmit, values } from "./dom.js";
import { doubts, edited, focusBoard, showCards, showCardsLeft } from "./editor-board.js";
import { draftFor, keepDraft, lastDraft, replacedDraft, setAside } from "./editor-drafts.js";
import { lead } from "./explorer.js";
import { awaitsBoard, change, currentGame, startGame, state } from "./game-state.js";
import { showDialog, showError } from "./messages.js";
import { capitalised, counted, gameOf } from "./names.js";
import { replaceGame } from "./new-game.js";
import { totalsText } from "./series.js";
import { showOptionFields, variantInfo } from "./variants.js";

/** @import { Board } from "./api.js" */
/** @import { Draft } from "./editor-drafts.js" */

const MAX_SCREENSHOT_MB = 20;
/** The options that stand above the board. */
const CHALLENGE = ["goal", "deals"];

const dialog = find("editor", HTMLDialogElement);
const form = find("editor-form", HTMLFormElement);
const variants = find("editor-variant", HTMLSelectElement);

/** @type {string[]} */
let notes = [];
/** @type {Draft["seriesBoard"]} */
let seriesBoard;
let latestReview = 0;

const board = () => ({ variant: edited.variant, lines: edited.lines, ...values(form) });
const keep = () => keepDraft({ board: board(), doubts, notes, seriesBoard });

function showNotes() {
  const marked = doubts.length
    ? [`In doubt: ${counted(doubts.length, "card")}, marked. Pick or type what each is`]
    : [];
  byId("editor-notes").textContent = [...marked, ...notes].map((note) => `${capitalised(note)}.`).join(" ");
  button("editor-settle").hidden = !doubts.length;
  button("editor-restore").hidden = !replacedDraft(seriesBoard);
}

async function review() {
  keep();
  showNotes();
  const own = ++latestReview;
  const answer = await api.review(board());
  if (own === latestReview) {
    showCardsLeft(answer.left);
    showError(answer.problem ?? "");
  }
  return answer;
}

/** @param {Draft} draft */
function edit(draft) {
  ({ notes, seriesBoard } = draft);
  const { id, options } = variantInfo(draft.board.variant);
  const challenge = options.filter(({ name }) => CHALLENGE.includes(name));
  const others = options.filter(({ name }) => !CHALLENGE.includes(name));
  variants.value = id;
  field(form, "name").value = draft.board.name ?? "";
  showOptionFields(byId("editor-challenge"), challenge, draft.board);
  showOptionFields(byId("editor-options"), others, draft.board);
  byId("editor-title").textContent = seriesBoard ? `Enter board ${state.view.series?.board}` : "Enter a board";
  byId("editor-totals").textContent = seriesBoard ? totalsText() : "";
  dialog.classList.toggle("next-board", Boolean(seriesBoard));
  showCards(draft);
}

/** @param {Board} board @returns {Draft} */
const asDraft = (board) => ({ board, doubts: [], notes: [] });

/** The draft that is kept of this game or board, or else a blank one. @param {string} variant @param {string} [next] */
async function resumedDraft(variant, next) {
  const found = draftFor(variant, next) ?? asDraft(await api.blankBoard(variant));
  return { ...found, board: { ...found.board, variant: variantInfo(variant).id }, seriesBoard: next };
}

/** The board that it replaces can be brought back. @param {Draft} draft */
function replaceBoard(draft) {
  setAside(draft.board.variant, seriesBoard);
  edit({ ...draft, seriesBoard });
}

/** @param {Draft} draft */
function showEditor(draft) {
  showDialog(dialog);
  edit(draft);
}

const editGame = async () => showEditor(lastDraft() ?? (await resumedDraft(state.view.variant)));

const editNextBoard = async () =>
  showEditor(await resumedDraft(state.view.variant, `${state.play.id} ${state.view.series?.board}`));

/** A picture does not show the challenge, so the one that has been typed stays. @param {Draft} read */
function takeScreenshot(read) {
  const isSameGame = gameOf(read.board.variant) === gameOf(edited.variant);
  if (seriesBoard && !isSameGame) {
    const [seen, wanted] = [read.board, edited].map(({ variant }) => variantInfo(variant).title);
    throw new Error(`That picture shows ${seen}, and this series is ${wanted}.`);
  }
  const typed = Object.entries(isSameGame ? values(form) : {}).filter(([name]) => CHALLENGE.includes(name));
  replaceBoard({ ...read, board: { ...read.board, ...Object.fromEntries(typed) } });
}

/** @param {File} image */
export async function editScreenshot(image) {
  if (!dialog.open) await (awaitsBoard() ? editNextBoard() : editGame());
  byId("editor-notes").textContent = "Reading the screenshot…";
  try {
    if (image.size > MAX_SCREENSHOT_MB * 1e6) throw new Error(`A screenshot can be at most ${MAX_SCREENSHOT_MB} MB.`);
    takeScreenshot(await api.screenshot(image, edited.variant));
  } catch (error) {
    await review();
    showError(error);
  }
}

/** Returns whether it could. @param {string} cards The card file of the board. */
const putOnTable = (cards) =>
  seriesBoard
    ? change(async () => ({ cards: (await api.nextBoard({ ...currentGame(), board: board() })).cards, copied: true }))
    : replaceGame(() => startGame({ cards, moves: [] }, { copied: true }));

button("edit").onclick = editGame;
button("next-board-enter").onclick = editNextBoard;
button("editor-blank").onclick = async () => replaceBoard(asDraft(await api.blankBoard(variants.value)));
button("editor-copy").onclick = async () => replaceBoard(asDraft(await api.board(currentGame())));
button("editor-restore").onclick = () => {
  const replaced = replacedDraft(seriesBoard);
  if (replaced) replaceBoard(replaced);
};
variants.onchange = async () => edit(await resumedDraft(variants.value));
form.addEventListener("change", ({ target }) => target === variants || review());
form.addEventListener("input", ({ target }) => target === variants || keep());

// Enter in a field goes on to the cards. It would otherwise put a blank board on the table.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  focusBoard();
});

onSubmit(form, async (submitter) => {
  const { cards, problem, needs_deals } = await review();
  if (!cards || doubts.length) return showError(problem ?? "Settle the marked cards first.");
  if (needs_deals) {
    field(form, "deals").focus();
    return showError('How many deals does the game allow? Count this board as one, or say "none" for a single board.');
  }
  if (!(await putOnTable(cards))) return;
  dialog.close();
  if (submitter === button("editor-solve")) await lead();
});
