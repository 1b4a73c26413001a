/** Leads the player through a game on another screen: what to undo there, what to play, and on after each card. */

import { plan } from "./api.js";
import { isAsking } from "./card-question.js";
import { button, byId } from "./dom.js";
import { awaitsBoard, change, currentGame, isCurrent, onChange, resume, settled, state } from "./game-state.js";
import { announce, showMessage } from "./messages.js";
import { capitalised, counted, moveName, withSymbols } from "./names.js";
import { playThrough } from "./playback.js";
import { askReadable } from "./reveal.js";
import { inPanel, showOvertaken, TIME_LIMIT } from "./search-panel.js";
import { searchOptions, settings } from "./settings.js";
import { stopChecking } from "./winnable-badge.js";

/** @import { Game, PlanResult } from "./api.js" */
/** @import { Play } from "./game-state.js" */

/** The game as it was before the advice on show took moves back. @type {Play | undefined} */
let beforeAdvice;

/** Under `best score` and `most`, a game that has run out of moves may yet be bettered. */
export const canLead = () => state.view.outcome !== "won" || state.view.goal.needed === null;

/** Names the position after these moves, for a player who has to go back to it. @param {string[]} moves */
export function positionAfter(moves) {
  const last = moves.at(-1);
  return last ? `just after move ${moves.length} (${withSymbols(moveName(last))})` : "the start";
}

/** The change that takes moves back, and tells the player to do the same. @param {string} advice */
export function advise(advice, restart = false) {
  beforeAdvice = state.play;
  return { advice, undone: !restart };
}

/** @param {Game} game @param {PlanResult} answer @returns {Partial<Play>} */
function afterPlan({ moves }, { verdict, cards, undo = 0, restart, moves: next }) {
  if (verdict !== "solved" && verdict !== "reveal") return { guided: false };
  const kept = moves.slice(0, moves.length - undo);
  const advice = restart
    ? "Restart the game, with the same cards."
    : `Undo ${counted(undo, "move")}, back to ${positionAfter(kept)}.`;
  const play = { cards, line: [...kept, ...next], cursor: kept.length, guided: true, copied: true };
  return restart || undo ? { ...play, ...advise(advice, restart) } : play;
}

/** @param {PlanResult} answer */
function summary({ verdict, moves, next_board, message }) {
  if (verdict === "unsolvable") return `This deal cannot be won${message && `: ${message}`}. Is a card misnamed?`;
  if (verdict === "undecided") return `The solver gave up${message && `: ${message}`}.`;
  if (verdict === "error") return capitalised(message ?? "");
  if (!moves.length) return verdict === "solved" ? "The goal is reached." : "Name the unseen card first.";
  const aim = verdict === "solved" ? "reach the goal" : next_board ? "get to the next board" : "see a new card";
  return `Play ${counted(moves.length, "move")} to ${aim}.`;
}

/** Asks for the next plan, and shows it as a solution. */
export async function lead() {
  await settled();
  if (awaitsBoard()) return showMessage("Enter the next board first.");
  if (askReadable()) return showMessage("Name the unseen card first.");
  stopChecking();
  const game = currentGame();
  const request = { ...game, ...searchOptions(TIME_LIMIT, settings.improve_seconds), undone: state.play.undone };
  const answer = await inPanel((signal, onProgress) => plan(request, signal, onProgress), {
    seconds: TIME_LIMIT + settings.improve_seconds,
    again: lead,
    usable: !state.view.unseen.length, // Otherwise the solutions are those of guessed cards.
  });
  if (!(await change(() => (isCurrent(game) ? afterPlan(game, answer) : null)))) return showOvertaken(lead);
  showMessage(withSymbols(summary(answer)));
  if (settings.no_pause && !state.play.advice) playThrough();
}

/** Makes the next plan if the last one has been played out, and nothing waits for the player. */
export async function leadOn() {
  const { guided, cursor, line, advice } = state.play;
  if (guided && cursor === line.length && !advice && !isAsking() && !awaitsBoard() && canLead()) await lead();
}

onChange((before) => {
  const { advice, id } = state.play;
  byId("advice-text").textContent = advice;
  button("advice-refuse").hidden = beforeAdvice?.id !== id;
  if (!advice || advice === before?.play.advice) return;
  announce(`In the other program: ${advice}`);
  button("advice-done").focus();
});

button("advice-done").onclick = async () => {
  await change(() => ({ advice: "" }));
  if (state.play.cursor === state.play.line.length) await leadOn();
  else if (settings.no_pause) playThrough();
};
button("advice-refuse").onclick = () => beforeAdvice && resume(beforeAdvice);
