/** The badge that says whether the game can still be won, and the way back to where it could. */

import { search } from "./api.js";
import { button, part } from "./dom.js";
import { change, now, onChange, soFar } from "./game.js";
import { learn, winnable } from "./knowledge.js";
import { complain, note } from "./notes.js";
import { choices } from "./settings.js";

/** @import { Game } from "./api.js" */

const CHECK_SECONDS = 10;
const QUIET_MS = 300; // A player in full flow starts no searches.
const TEXTS = { yes: "Can be won", no: "Cannot be won", unknown: "Not known yet" };

let checking = new AbortController();
let timer = 0;

/** @param {string} [doing] */
export function showBadge(doing) {
  const { outcome, goal } = now.view;
  if (outcome !== "playing") learn(soFar(), { verdict: outcome === "won" ? "solved" : "unsolvable", moves: [] });
  const verdict = winnable(soFar());
  const badge = part("badge");
  const text = verdict === "unknown" && doing ? `${TEXTS.unknown}: ${doing}` : TEXTS[verdict];
  badge.hidden = !goal.can_fail || (!choices.badge && verdict !== "no");
  badge.dataset.verdict = verdict;
  if (badge.textContent !== text) badge.textContent = text;
  button("rescue").hidden = verdict !== "no" || now.play.cursor === 0;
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
  learn(game, answer);
  return answer.verdict;
}

/** Nobody asked for this search, so a failure only leaves the badge as it was. */
async function checkNow() {
  if (!button("cancel").hidden) return;
  const verdict = await check(soFar()).catch(() => null);
  showBadge(verdict === "reveal" ? "cards are unseen" : undefined);
}

onChange(() => {
  stopChecking();
  showBadge();
  if (choices.badge && now.view.goal.can_fail) timer = setTimeout(checkNow, QUIET_MS);
});

/** Wins only ever give way to losses along a line, so halving finds the turning point. */
async function rescue() {
  stopChecking();
  note("Looking for the last position that can be won…");
  const { cards, moves } = soFar();
  let [good, bad, sure] = [-1, moves.length, true];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    const verdict = await check({ cards, moves: moves.slice(0, middle) });
    if (verdict === "solved" || verdict === "reveal") good = middle;
    else [bad, sure] = [middle, verdict === "unsolvable"];
  }
  if (good < 0)
    return note(sure ? "This deal could never be won." : "The solver found no win from any earlier position.");
  await change(() => ({ cursor: good, guided: false }));
  note(
    sure
      ? `Move ${bad} lost the game. This is the position before it.`
      : `The last position known to be winnable is after move ${good}.`,
  );
}

button("rescue").onclick = () => rescue().catch(complain);
