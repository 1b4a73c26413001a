/** The Hint and Solve buttons, and the search that they run. */

import { search } from "./api.js";
import { button } from "./dom.js";
import { canLead, lead } from "./explorer.js";
import { change, currentGame, hasMoved, isCopied, isCurrent, onChange, settled, state } from "./game-state.js";
import { highlightMove } from "./highlights.js";
import { announce, showMessage } from "./messages.js";
import { capitalised, counted, moveName, spokenText, withSymbols } from "./names.js";
import { playThrough } from "./playback.js";
import { knownWin, remember } from "./search-cache.js";
import { inPanel, showOvertaken, TIME_LIMIT } from "./search-panel.js";
import { searchOptions, settings } from "./settings.js";
import { showBadge, stopChecking } from "./winnable-badge.js";

/** @import { Game, SearchResult } from "./api.js" */

const BEST_HINT_SECONDS = 3; // Under "best score" and "most" a search takes all the time that it is given.

/** @type {string | undefined} */
let hinted;

/** Marks the hint, or the solution's next move. */
export const highlightNext = () =>
  highlightMove(hinted ?? (state.play.guided ? state.play.line[state.play.cursor] : undefined));

/** @param {Game} game @param {number} seconds @param {number} improve @param {() => unknown} again */
async function runSearch(game, seconds, improve, again) {
  stopChecking();
  const request = { ...game, ...searchOptions(seconds, improve) };
  const options = { seconds: seconds + improve, again, usable: true };
  const answer = await inPanel((signal, onProgress) => search(request, signal, onProgress), options);
  remember(game, answer);
  showBadge();
  if (answer.verdict === "solved" && answer.moves.length) return answer;
  const needsUnlistedBoard = answer.verdict === "reveal" && !state.play.order;
  if (needsUnlistedBoard) await lead();
  else showMessage(whyNoMoves(answer));
  return { ...answer, moves: [] };
}

/** @param {SearchResult} answer */
function whyNoMoves({ verdict, message }) {
  if (verdict === "solved") return "No move would do better than this.";
  if (verdict === "reveal") return "No way to the goal was found on the boards that are left.";
  if (verdict === "unsolvable") return "There is no way to win from here.";
  return verdict === "error" ? capitalised(message) : `The solver gave up${message && `: ${message}`}.`;
}

/** @param {SearchResult} answer */
function summary({ moves, optimal, score, seconds }) {
  const length = counted(moves.length, "move");
  const best = state.view.goal.needed === null;
  const proof = optimal ? (best ? ", the best possible" : ", the fewest possible") : "";
  return `Solved in ${length}${best ? ` with a score of ${score}` : ""}${proof} (${seconds.toFixed(2)} s).`;
}

async function solve() {
  await settled();
  if (isCopied()) return lead();
  const game = currentGame();
  const answer = await runSearch(game, TIME_LIMIT, settings.improve_seconds, solve);
  if (!answer.moves.length) return;
  hinted = undefined;
  const solution = { line: [...game.moves, ...answer.moves], guided: true };
  if (!(await change(() => (isCurrent(game) ? solution : null)))) return showOvertaken(solve);
  showMessage(summary(answer));
  if (settings.no_pause) playThrough();
}

async function hint() {
  await settled();
  const game = currentGame();
  const best = state.view.goal.needed === null;
  // The badge's cached wins ignore the score, so they are no hint under an open-ended goal.
  const known = state.play.guided ? state.play.line[state.play.cursor] : undefined;
  if (!known && isCopied()) return lead();
  const move =
    known ??
    (best ? undefined : knownWin(game)?.[0]) ??
    (await runSearch(game, best ? BEST_HINT_SECONDS : TIME_LIMIT, 0, hint)).moves[0];
  if (!move || !isCurrent(game)) return;
  hinted = move;
  highlightNext();
  showMessage(`Hint: ${withSymbols(moveName(move))}`);
  announce(spokenText(moveName(move)));
}

onChange((before) => {
  if (hasMoved(before)) hinted = undefined;
  const isOver = isCopied() ? !canLead() : state.view.outcome === "won";
  for (const id of ["hint", "solve"]) button(id).disabled = isOver;
  highlightNext();
});

button("hint").onclick = hint;
button("solve").onclick = solve;
