/** A series of boards: where it stands, and giving up a board for the next. */

import { button, byId } from "./dom.js";
import { afterMove, change, onChange, state } from "./game-state.js";
import { pause } from "./playback.js";

/** Such as `Board 3, deal 2 of 2`. Empty unless the game is a series. */
export function seriesText() {
  const { series } = state.view;
  return series ? `Board ${series.board}, deal ${series.deal} of ${series.deals}` : "";
}

export function dealNextBoard() {
  pause();
  return change(() => (state.view.series ? afterMove("deal") : null));
}

onChange(() => {
  const { series } = state.view;
  Object.assign(byId("series"), { hidden: !series, textContent: seriesText() });
  Object.assign(button("deal"), { hidden: !series, disabled: !series?.can_deal });
});

button("deal").onclick = dealNextBoard;
