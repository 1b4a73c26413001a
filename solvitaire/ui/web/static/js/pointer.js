/** Mouse, pen and touch. */

import { draw, felt, layout, pointAt, runAt, spotOf, topOf } from "./felt.js";
import { now, onChange } from "./game.js";
import { canLift, drop, press, select, selected, send } from "./hand.js";
import { HEIGHT } from "./layout.js";
import { pause } from "./player.js";

/** @import { Spot } from "./felt.js" */

const DOUBLE_CLICK_MS = 400;

/** @type {{spot: Spot, down: PointerEvent, card: Element | undefined, dragging: boolean} | null} */
let grip = null;
let lastClick = { pile: "", index: -1, time: 0 };

/** @param {PointerEvent} event @param {PointerEvent} down */
const travel = (event, down) => ({ x: event.clientX - down.clientX, y: event.clientY - down.clientY });

felt.addEventListener("pointerdown", (event) => {
  const spot = spotOf(event.target);
  if (event.button !== 0 || !event.isPrimary) return;
  if (!spot) return select(null);
  pause();
  grip = { spot, down: event, card: runAt(spot)[0]?.element, dragging: false };
  felt.setPointerCapture(event.pointerId);
});

felt.addEventListener("pointermove", (event) => {
  if (grip?.down.pointerId !== event.pointerId) return;
  const { spot } = grip;
  const by = travel(event, grip.down);
  grip.dragging ||= Math.hypot(by.x, by.y) > Math.max(6, layout.width * 0.08) && canLift(spot);
  if (!grip.dragging) return;
  for (const [depth, sprite] of runAt(spot).entries()) {
    const home = pointAt({ ...spot, index: spot.index + depth });
    if (home) sprite.hold({ x: home.x + by.x, y: home.y + by.y }, depth);
  }
});

felt.addEventListener("pointerup", (event) => {
  if (grip?.down.pointerId !== event.pointerId) return;
  const { spot, dragging, down } = grip;
  const targets = dragging ? pilesUnder(spot, travel(event, down)) : [];
  grip = null;
  if (!dragging) return click(spot, event.timeStamp);
  select(null);
  drop(spot, targets);
});

felt.addEventListener("pointercancel", () => {
  grip = null;
  draw(true);
});

felt.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  const spot = spotOf(event.target);
  if (spot && !grip) send(spot, "f");
});

// Screen readers and voice control click with no pointer.
felt.addEventListener("click", (event) => {
  const spot = spotOf(event.target);
  if (spot && event.detail === 0) press(spot);
});

// An answer from the server may land between press and release, and take the card elsewhere.
onChange(() => {
  if (grip?.card && grip.spot.pile !== "stock" && runAt(grip.spot)[0]?.element !== grip.card) grip = null;
});

/** A second click on the card in the hand makes its best move. @param {Spot} spot @param {number} time */
function click(spot, time) {
  const again = [lastClick, selected].every((other) => other?.pile === spot.pile && other.index === spot.index);
  press(spot, again && time - lastClick.time < DOUBLE_CLICK_MS ? true : undefined);
  lastClick = { ...spot, time };
}

/** The piles that the dragged card overlaps, the most overlapped first. @param {Spot} spot @param {{x: number, y: number}} by */
function pilesUnder(spot, by) {
  const home = pointAt(spot);
  if (!home) return [];
  const [x, y, width, height] = [home.x + by.x, home.y + by.y, layout.width, layout.width * HEIGHT];
  const overlaps = now.view.piles.map(({ id, kind }) => {
    const seat = (kind === "column" ? layout.seats.get(id) : pointAt(topOf(id))) ?? home;
    const bottom = kind === "column" ? felt.clientHeight : seat.y + height;
    const down = Math.min(y + height, bottom) - Math.max(y, seat.y);
    return { id, area: Math.max(0, width - Math.abs(x - seat.x)) * Math.max(0, down) };
  });
  const sorted = overlaps.filter(({ area }) => area > 0).sort((one, other) => other.area - one.area);
  // A card that lies mostly where it came from has been put back.
  return sorted[0]?.id === spot.pile ? [] : sorted.map(({ id }) => id);
}
