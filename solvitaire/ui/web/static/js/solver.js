/** Hint, and solve from here. */

import { api, search } from "./api.js";
import { showBadge, stopChecking } from "./badge.js";
import { clearBars, showBars } from "./bars.js";
import { button, part } from "./dom.js";
import { change, hasMoved, now, onChange, soFar } from "./game.js";
import { learn, wayOn } from "./knowledge.js";
import { markMove } from "./marks.js";
import { announce, note } from "./notes.js";
import { pause, playThrough, showPanel } from "./player.js";
import { choices, settings } from "./settings.js";
import { counted, moveName, sentence, spoken, withSymbols } from "./words.js";

/** @import { Answer, Progress } from "./api.js" */

const TIME_LIMIT = 60;
const BEST_HINT_SECONDS = 3; // Under "best score" and "most" a search takes all the time that it is given.
const PANEL_DELAY_MS = 250; // A quick answer should not shake the table by opening the panel.

/** @type {{hangUp: AbortController, latest?: Progress} | null} */
let running = null;
/** @type {string | undefined} */
let hinted;

/** Marks the hint, or the solution's next move. */
export const markNext = () => markMove(hinted ?? (now.play.guided ? now.play.line[now.play.cursor] : undefined));

/** Ends the search, keeping a solution if it has one. */
export function cancel() {
  if (running?.latest?.best_length != null) api.stop(running.latest.id);
  else if (running) {
    hangUp();
    note("The search was cancelled.");
  }
}

function hangUp() {
  running?.hangUp.abort();
  running = null;
  button("cancel").hidden = true;
  part("search").hidden = true;
  showPanel();
}

/** @param {Progress} progress @param {number} allowed */
function showProgress(progress, allowed) {
  const { phase, best_length: best } = progress;
  const titles = { starting: "Starting…", compiling: "Compiling…", searching: "Searching…" };
  part("search-title").textContent = best === null ? titles[phase] : `Improving on ${counted(best, "move")}…`;
  button("cancel").textContent = best === null ? "Cancel" : "Use this";
  part("compiling").hidden = phase !== "compiling";
  showBars(progress, allowed);
}

/** Searches from the position on the table. A move meanwhile hangs up. @param {number} seconds @param {number} improve */
async function ask(seconds, improve) {
  await change(() => null);
  hangUp();
  stopChecking();
  pause();
  note("");
  clearBars();
  const game = soFar();
  /** @type {NonNullable<typeof running>} */
  const own = { hangUp: new AbortController() };
  running = own;
  button("cancel").hidden = false;
  const timer = setTimeout(() => {
    if (running === own) part("search").hidden = part("panel").hidden = false;
  }, PANEL_DELAY_MS);
  try {
    /** @type {import("./api.js").Schemas["Question"]} */
    const question = { ...game, time_limit: seconds, improve, strategy: choices.credit ? "credit" : "auto" };
    const answer = await search(question, own.hangUp.signal, (progress) => {
      own.latest = progress;
      showProgress(progress, seconds + improve);
    });
    learn(game, answer);
    showBadge();
    if (!answer.moves.length) note(whyNoMoves(answer));
    return answer;
  } finally {
    clearTimeout(timer);
    if (running === own) hangUp();
  }
}

/** @param {Answer} answer */
function whyNoMoves({ verdict, message }) {
  if (verdict === "solved") return "No move would do better than this.";
  if (verdict === "reveal") return "Name the unseen card first.";
  if (verdict === "unsolvable") return "There is no way to win from here.";
  return verdict === "error" ? sentence(message) : `The solver gave up${message && `: ${message}`}.`;
}

/** @param {Answer} answer */
function summary({ verdict, moves, optimal, score, seconds }) {
  const length = counted(moves.length, "move");
  if (verdict === "reveal") return `The known cards do not reach the goal. A new card shows after ${length}.`;
  const best = now.view.goal.needed === null;
  const proof = optimal ? (best ? ", the best possible" : ", the fewest possible") : "";
  return `Solved in ${length}${best ? ` with a score of ${score}` : ""}${proof} (${seconds.toFixed(2)} s).`;
}

export async function solve() {
  const answer = await ask(TIME_LIMIT, settings.improve_seconds);
  if (!answer.moves.length) return;
  hinted = undefined;
  if (!(await change(() => ({ line: [...soFar().moves, ...answer.moves], guided: true })))) return;
  note(summary(answer));
  if (settings.no_pause) playThrough();
}

async function hint() {
  await change(() => null);
  const best = now.view.goal.needed === null;
  // The badge's wins take no care of the score.
  const known = now.play.guided ? now.play.line[now.play.cursor] : undefined;
  const move =
    known ?? (best ? undefined : wayOn(soFar())?.[0]) ?? (await ask(best ? BEST_HINT_SECONDS : TIME_LIMIT, 0)).moves[0];
  if (!move) return;
  hinted = move;
  markNext();
  note(`Hint: ${withSymbols(moveName(move))}`);
  announce(spoken(moveName(move)));
}

onChange((before) => {
  if (hasMoved(before)) {
    hinted = undefined;
    hangUp();
  }
  for (const id of ["hint", "solve"]) button(id).disabled = now.view.outcome === "won";
  markNext();
});

button("hint").onclick = hint;
button("solve").onclick = solve;
button("cancel").onclick = cancel;
