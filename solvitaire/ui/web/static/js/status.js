/** The bar above the table, the clock, and what is said when a game ends. */

import { button, find, part } from "./dom.js";
import { cheer } from "./felt.js";
import { change, hasMoved, now, onChange, undo } from "./game.js";
import { announce, note } from "./notes.js";
import { playThrough } from "./player.js";
import { clockTime, counted, moveName, sentence, spoken, VARIANTS, withSymbols } from "./words.js";

/** @param {string} id @param {string | number | null} value */
function showCount(id, value) {
  part(`${id}-box`).hidden = value === null;
  part(id).textContent = String(value);
}

function showHeader() {
  const { view, play } = now;
  const { text, done, needed } = view.goal;
  const title = VARIANTS[view.variant] ?? "";
  document.title = `${title} - Solvitaire`;
  part("variant").textContent = title;
  part("name").textContent = [play.order?.difficulty, view.name.replace(RegExp(`^${view.variant}-0*(?=\\d+$)`), "#")]
    .join(" ")
    .trim();
  showCount("score", view.score);
  showCount("redeals", view.redeals);
  part("moves").textContent = view.max_moves === null ? `${play.cursor}` : `${play.cursor} of ${view.max_moves}`;
  const progress = needed === null ? done : `${done} of ${needed}`;
  part("goal").textContent = `${sentence(withSymbols(text))}: ${progress}`;
  Object.assign(find("goal-bar", HTMLProgressElement), { hidden: !needed, max: needed || 1, value: done });
  part("time").textContent = clockTime(play.seconds);
  button("undo").disabled = play.cursor === 0;
  button("redo").disabled = play.cursor === play.line.length;
}

function showWin() {
  const { view, play } = now;
  part("won").hidden = view.outcome !== "won";
  part("won-title").textContent = view.goal.can_fail ? "You won" : "Game over";
  const score = view.score === null ? [] : [`score ${view.score}`];
  part("won-text").textContent = [counted(play.cursor, "move"), ...score, clockTime(play.seconds)].join(" · ");
}

async function finish() {
  if (await change(() => ({ line: [...now.play.line.slice(0, now.play.cursor), ...now.view.finish] })))
    playThrough(0.08);
}

onChange((before) => {
  showHeader();
  showWin();
  if (!hasMoved(before)) return;
  const { view, play } = now;
  const last = play.cursor - (before?.play.cursor ?? 0) === 1 ? play.line[play.cursor - 1] : undefined;
  announce(
    view.outcome === "won"
      ? `${part("won-title").textContent}`
      : last
        ? spoken(moveName(last))
        : `After move ${play.cursor}`,
  );
  if (view.outcome === "won") cheer();
  if (view.outcome === "stuck") note("No moves are left.", { label: "Undo", run: undo });
  else if (view.finish.length && !play.guided) note("", { label: "Finish the game", run: finish });
  else note("");
});

// The clock runs from the first move to the last, while the page is in view.
setInterval(() => {
  if (!now || document.hidden || now.play.cursor === 0 || now.view.outcome === "won") return;
  now.play.seconds += 1;
  part("time").textContent = clockTime(now.play.seconds);
}, 1000);
