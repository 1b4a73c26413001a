/** The Hint and Solve buttons, and the search that they run. */

import { api, search } from "./api.js";
import { button, byId } from "./dom.js";
import { change, currentGame, hasMoved, onChange, state } from "./game-state.js";
import { highlightMove } from "./highlights.js";
import { announce, showMessage } from "./messages.js";
import { capitalised, counted, moveName, spokenText, withSymbols } from "./names.js";
import { pause, playThrough, showPanel } from "./playback.js";
import { clearBars, showBars } from "./search-bars.js";
import { knownWin, remember } from "./search-cache.js";
import { browserSettings, settings } from "./settings.js";
import { showBadge, stopChecking } from "./winnable-badge.js";

/** @import { SearchResult, Progress } from "./api.js" */

const TIME_LIMIT = 60;
const BEST_HINT_SECONDS = 3; // Under "best score" and "most" a search takes all the time that it is given.
const PANEL_DELAY_MS = 250; // A quick answer should not shake the table by opening the panel.

/** @type {{controller: AbortController, latest?: Progress} | null} */
let running = null;
/** @type {string | undefined} */
let hinted;

/** Marks the hint, or the solution's next move. */
export const highlightNext = () =>
  highlightMove(hinted ?? (state.play.guided ? state.play.line[state.play.cursor] : undefined));

/** Ends the search, keeping a solution if it has one. */
export function cancel() {
  if (running?.latest?.best_length != null) api.stop(running.latest.id);
  else if (running) {
    abortSearch();
    showMessage("The search was cancelled.");
  }
}

function abortSearch() {
  running?.controller.abort();
  running = null;
  button("cancel").hidden = true;
  byId("search").hidden = true;
  showPanel();
}

/** @param {Progress} progress @param {number} allowed */
function showProgress(progress, allowed) {
  const { phase, best_length: best } = progress;
  const titles = { starting: "Starting…", compiling: "Compiling…", searching: "Searching…" };
  byId("search-title").textContent = best === null ? titles[phase] : `Improving on ${counted(best, "move")}…`;
  button("cancel").textContent = best === null ? "Cancel" : "Use this";
  byId("compiling").hidden = phase !== "compiling";
  showBars(progress, allowed);
}

/** Searches from the position on the table. A move meanwhile aborts it. @param {number} seconds @param {number} improve */
async function runSearch(seconds, improve) {
  await change(() => null);
  abortSearch();
  stopChecking();
  pause();
  showMessage("");
  clearBars();
  const game = currentGame();
  /** @type {NonNullable<typeof running>} */
  const own = { controller: new AbortController() };
  running = own;
  button("cancel").hidden = false;
  const timer = setTimeout(() => {
    if (running === own) byId("search").hidden = byId("panel").hidden = false;
  }, PANEL_DELAY_MS);
  try {
    /** @type {import("./api.js").Schemas["SearchRequest"]} */
    const request = { ...game, time_limit: seconds, improve, strategy: browserSettings.credit ? "credit" : "auto" };
    const answer = await search(request, own.controller.signal, (progress) => {
      own.latest = progress;
      showProgress(progress, seconds + improve);
    });
    remember(game, answer);
    showBadge();
    if (!answer.moves.length) showMessage(whyNoMoves(answer));
    return answer;
  } finally {
    clearTimeout(timer);
    if (running === own) abortSearch();
  }
}

/** @param {SearchResult} answer */
function whyNoMoves({ verdict, message }) {
  if (verdict === "solved") return "No move would do better than this.";
  if (verdict === "reveal") return "Name the unseen card first.";
  if (verdict === "unsolvable") return "There is no way to win from here.";
  return verdict === "error" ? capitalised(message) : `The solver gave up${message && `: ${message}`}.`;
}

/** @param {SearchResult} answer */
function summary({ verdict, moves, optimal, score, seconds, message }) {
  const length = counted(moves.length, "move");
  const best = state.view.goal.needed === null;
  if (verdict === "reveal") {
    const reason = best ? "an unseen card may do better" : message || "the known cards do not reach the goal";
    return `${capitalised(reason)}. A new card shows after ${length}.`;
  }
  const proof = optimal ? (best ? ", the best possible" : ", the fewest possible") : "";
  return `Solved in ${length}${best ? ` with a score of ${score}` : ""}${proof} (${seconds.toFixed(2)} s).`;
}

export async function solve() {
  const answer = await runSearch(TIME_LIMIT, settings.improve_seconds);
  if (!answer.moves.length) return;
  hinted = undefined;
  if (!(await change(() => ({ line: [...currentGame().moves, ...answer.moves], guided: true })))) return;
  showMessage(summary(answer));
  if (settings.no_pause) playThrough();
}

async function hint() {
  await change(() => null);
  const best = state.view.goal.needed === null;
  // The badge's cached wins ignore the score, so they are no hint under an open-ended goal.
  const known = state.play.guided ? state.play.line[state.play.cursor] : undefined;
  const move =
    known ??
    (best ? undefined : knownWin(currentGame())?.[0]) ??
    (await runSearch(best ? BEST_HINT_SECONDS : TIME_LIMIT, 0)).moves[0];
  if (!move) return;
  hinted = move;
  highlightNext();
  showMessage(`Hint: ${withSymbols(moveName(move))}`);
  announce(spokenText(moveName(move)));
}

onChange((before) => {
  if (hasMoved(before)) {
    hinted = undefined;
    abortSearch();
  }
  for (const id of ["hint", "solve"]) button(id).disabled = state.view.outcome === "won";
  highlightNext();
});

button("hint").onclick = hint;
button("solve").onclick = solve;
button("cancel").onclick = cancel;
