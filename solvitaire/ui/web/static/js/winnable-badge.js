/** The badge that says whether the game can still be won, and the way back to where it could. */

import { search } from "./api.js";
import { button, byId } from "./dom.js";
import { change, currentGame, isCurrent, onChange, state } from "./game-state.js";
import { showMessage } from "./messages.js";
import { lastKnownWin, remember, winnable } from "./search-cache.js";
import { inPanel, isSearching, showOvertaken } from "./search-panel.js";
import { browserSettings } from "./settings.js";

/** @import { Game, Progress } from "./api.js" */

const CHECK_SECONDS = 10;
const DEBOUNCE_MS = 300; // Debounce: quick moves in a row start no search.
const TEXTS = { yes: "Can be won", no: "Cannot be won", unknown: "Not known yet" };

let checking = new AbortController();
let timer = 0;

/** @param {string} [doing] */
export function showBadge(doing) {
  const { outcome, goal } = state.view;
  if (outcome !== "playing")
    remember(currentGame(), { verdict: outcome === "won" ? "solved" : "unsolvable", moves: [] });
  const verdict = winnable(currentGame());
  const badge = byId("badge");
  const text = verdict === "unknown" && doing ? `${TEXTS.unknown}: ${doing}` : TEXTS[verdict];
  badge.hidden = !goal.can_fail || (!browserSettings.badge && verdict !== "no");
  badge.dataset.verdict = verdict;
  if (badge.textContent !== text) badge.textContent = text;
  button("back-to-winnable").hidden = verdict !== "no" || lastKnownWin(currentGame()) < 0;
}

/** Leaves the cores to a search that the player asked for. */
export function stopChecking() {
  clearTimeout(timer);
  checking.abort();
  checking = new AbortController();
}

/** @param {Game} game @param {AbortSignal} signal @param {(progress: Progress) => void} onProgress */
async function check(game, signal, onProgress) {
  const known = winnable(game);
  if (known !== "unknown") return known === "yes" ? "solved" : "unsolvable";
  const answer = await search({ ...game, check: true, time_limit: CHECK_SECONDS }, signal, onProgress);
  remember(game, answer);
  return answer.verdict;
}

/** Nobody asked for this search, so a failure only leaves the badge as it was. */
async function checkNow() {
  if (isSearching()) return;
  const [game, { signal }] = [currentGame(), checking];
  const verdict = await check(game, signal, ({ phase }) =>
    showBadge(phase === "compiling" ? "compiling the solver (only once)" : "checking"),
  ).catch(() => null);
  showBadge(verdict === "reveal" ? "cards are unseen" : undefined);
  if (verdict !== "unsolvable" || lastKnownWin(game) >= 0) return;
  // The way back is offered only if there is a position to go back to.
  await check({ ...game, moves: [] }, signal, () => null).catch(() => null);
  showBadge();
}

onChange(() => {
  stopChecking();
  showBadge();
  if (browserSettings.badge && state.view.goal.can_fail) timer = setTimeout(checkNow, DEBOUNCE_MS);
});

/**
 * Binary search for the last winnable position: once a line is lost, it stays lost.
 * @param {Game} game @param {AbortSignal} signal @param {(progress: Progress) => void} onProgress
 */
async function lastWinnable(game, signal, onProgress) {
  showMessage("Looking for the last position that can be won…");
  let [good, bad, sure] = [lastKnownWin(game), game.moves.length, true];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    const verdict = await check({ ...game, moves: game.moves.slice(0, middle) }, signal, onProgress);
    if (verdict === "solved") good = middle;
    else [bad, sure] = [middle, verdict === "unsolvable"];
  }
  return { good, bad, sure };
}

async function backToWinnable() {
  stopChecking();
  const game = currentGame();
  const options = { seconds: CHECK_SECONDS, again: checkNow, usable: false };
  const { good, bad, sure } = await inPanel((signal, onProgress) => lastWinnable(game, signal, onProgress), options);
  if (!(await change(() => (isCurrent(game) ? { cursor: good, guided: false } : null)))) return showOvertaken(checkNow);
  showMessage(
    sure
      ? `Move ${bad} lost the game. This is the position before it.`
      : `The last position known to be winnable is after move ${good}.`,
  );
}

button("back-to-winnable").onclick = backToWinnable;
