/** The badge that says whether the game can still be won, and the way back to where it could. */

import { search } from "./api.js";
import { button, byId } from "./dom.js";
import { change, currentGame, onChange, state } from "./game-state.js";
import { showError, showMessage } from "./messages.js";
import { remember, winnable } from "./search-cache.js";
import { browserSettings } from "./settings.js";

/** @import { Game } from "./api.js" */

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
  button("back-to-winnable").hidden = verdict !== "no" || state.play.cursor === 0;
}

/** Leaves the cores to a search that the player asked for. */
export function stopChecking() {
  clearTimeout(timer);
  checking.abort();
  checking = new AbortController();
}

/** @param {Game} game */
async function check(game) {
  const known = winnable(game);
  if (known !== "unknown") return known === "yes" ? "solved" : "unsolvable";
  const answer = await search({ ...game, check: true, time_limit: CHECK_SECONDS }, checking.signal, ({ phase }) =>
    showBadge(phase === "compiling" ? "compiling the solver (only once)" : "checking"),
  );
  remember(game, answer);
  return answer.verdict;
}

/** Nobody asked for this search, so a failure only leaves the badge as it was. */
async function checkNow() {
  if (!button("cancel").hidden) return;
  const verdict = await check(currentGame()).catch(() => null);
  showBadge(verdict === "reveal" ? "cards are unseen" : undefined);
}

onChange(() => {
  stopChecking();
  showBadge();
  if (browserSettings.badge && state.view.goal.can_fail) timer = setTimeout(checkNow, DEBOUNCE_MS);
});

/** Binary search for the last winnable position: once a line is lost, it stays lost. */
async function backToWinnable() {
  stopChecking();
  showMessage("Looking for the last position that can be won…");
  const { cards, moves } = currentGame();
  let [good, bad, sure] = [-1, moves.length, true];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    const verdict = await check({ cards, moves: moves.slice(0, middle) });
    if (verdict === "solved" || verdict === "reveal") good = middle;
    else [bad, sure] = [middle, verdict === "unsolvable"];
  }
  if (good < 0)
    return showMessage(sure ? "This deal could never be won." : "The solver found no win from any earlier position.");
  await change(() => ({ cursor: good, guided: false }));
  showMessage(
    sure
      ? `Move ${bad} lost the game. This is the position before it.`
      : `The last position known to be winnable is after move ${good}.`,
  );
}

button("back-to-winnable").onclick = () => backToWinnable().catch(showError);
