/** The bar above the table, the clock, and the messages at the end of a game. */

import { celebrate } from "./board.js";
import { dayName } from "./dailies.js";
import { button, byId, find } from "./dom.js";
import { change, hasMoved, isCopied, isOutOfBoards, onChange, restart, state, undo } from "./game-state.js";
import { announce, showMessage } from "./messages.js";
import { clockTime, counted, goalText, moveName, spokenText } from "./names.js";
import { playThrough } from "./playback.js";
import { dealNextBoard } from "./series.js";
import { variantInfo } from "./variants.js";

/** @param {string} id @param {string | number | null} value */
function showCount(id, value) {
  byId(`${id}-box`).hidden = value === null;
  byId(id).textContent = String(value);
}

function gameName() {
  const { view, play } = state;
  if (play.order?.daily) return `daily of ${dayName(play.order.daily)}`;
  return [play.order?.difficulty, view.name.replace(RegExp(`^${view.variant}-0*(?=\\d+$)`), "#")].join(" ").trim();
}

function showHeader() {
  const { view, play } = state;
  const { done, needed } = view.goal;
  const { title } = variantInfo(view.variant);
  document.title = `${title} - Solvitaire`;
  byId("variant").textContent = title;
  byId("name").textContent = gameName();
  showCount("score", view.score);
  showCount("redeals", view.redeals);
  byId("moves").textContent = view.max_moves === null ? `${play.cursor}` : `${play.cursor} of ${view.max_moves}`;
  byId("goal").textContent = goalText(view.goal);
  Object.assign(find("goal-bar", HTMLProgressElement), { hidden: !needed, max: needed || 1, value: done });
  byId("time").textContent = clockTime(play.seconds);
  button("undo").disabled = play.cursor === 0;
  button("redo").disabled = play.cursor === play.line.length;
}

function showWin() {
  const { view, play } = state;
  byId("won").hidden = view.outcome !== "won";
  byId("won-title").textContent = view.goal.can_fail ? "You won" : "Game over";
  const score = view.score === null ? [] : [`score ${view.score}`];
  byId("won-text").textContent = [counted(play.cursor, "move"), ...score, clockTime(play.seconds)].join(" · ");
}

const isStuck = () => state.view.outcome === "stuck" || isOutOfBoards();

function whyStuck() {
  const { view, play } = state;
  if (isOutOfBoards()) return "This series has no more boards.";
  return play.cursor === view.max_moves
    ? `The limit of ${counted(play.cursor, "move")} is reached.`
    : "No moves are left.";
}

/** While the explorer leads, a dead end is only a step on the way. */
function showFailure() {
  const { view, play } = state;
  byId("failed").hidden = !isStuck() || !view.goal.is_challenge || (play.guided && isCopied());
  byId("failed-text").textContent = `${whyStuck()} ${goalText(view.goal)}.`;
}

export function hideFailure() {
  byId("failed").hidden = true;
}

async function finish() {
  if (await change(() => ({ line: [...state.play.line.slice(0, state.play.cursor), ...state.view.finish] })))
    playThrough(0.08);
}

onChange((before) => {
  showHeader();
  showWin();
  showFailure();
  if (!hasMoved(before)) return;
  const { view, play } = state;
  const last = play.cursor - (before?.play.cursor ?? 0) === 1 ? play.line[play.cursor - 1] : undefined;
  announce(
    view.outcome === "won"
      ? `${byId("won-title").textContent}`
      : last
        ? spokenText(moveName(last))
        : `After move ${play.cursor}`,
  );
  if (view.outcome === "won") celebrate();
  if (isStuck()) showMessage(whyStuck(), { label: "Undo", run: undo });
  else if (view.series?.can_deal && !view.gestures.length && !isCopied())
    showMessage("No moves are left on this board.", { label: "Give it up", run: dealNextBoard });
  else if (last && last !== "deal" && view.series?.board !== before?.view.series?.board)
    showMessage(`Board ${before?.view.series?.board} is cleared.`);
  else if (view.finish.length && !play.guided) showMessage("", { label: "Finish the game", run: finish });
  else showMessage("");
});

button("failed-undo").onclick = undo;
button("failed-restart").onclick = restart;
button("failed-close").onclick = hideFailure;

// The clock runs from the first move to the last, while the page is in view.
setInterval(() => {
  if (!state || document.hidden || state.play.cursor === 0 || state.view.outcome === "won") return;
  state.play.seconds += 1;
  byId("time").textContent = clockTime(state.play.seconds);
}, 1000);
