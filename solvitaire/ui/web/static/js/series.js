/** A series of boards: where it stands, giving up a board, and asking for the next. */

import { button, byId } from "./dom.js";
import { afterMove, awaitsBoard, change, hasMoved, onChange, state } from "./game-state.js";
import { goalText } from "./names.js";
import { pause } from "./playback.js";

/** Such as `Board 3, deal 2 of 2`. Empty unless the game is a series. */
function seriesText() {
  const { series } = state.view;
  return series ? `Board ${series.board}, deal ${series.deal} of ${series.deals}` : "";
}

export const totalsText = () => `${goalText(state.view.goal)}\n${seriesText()} · score ${state.view.score}`;

export function dealNextBoard() {
  pause();
  return change(() => (state.view.series ? afterMove("deal") : null));
}

onChange((before) => {
  const { series } = state.view;
  Object.assign(byId("series"), { hidden: !series, textContent: seriesText() });
  Object.assign(button("deal"), { hidden: !series, disabled: !series?.can_deal });
  byId("next-board").hidden = !awaitsBoard();
  if (!awaitsBoard()) return;
  byId("next-board-totals").textContent = totalsText();
  button("next-board-enter").textContent = `Enter board ${series?.board}`;
  if (hasMoved(before)) button("next-board-enter").focus();
});

button("deal").onclick = dealNextBoard;
