/** Mouse, pen and touch. */

import { board, draw, layout, pointAt, runAt, spotOf, topOf } from "./board.js";
import { HEIGHT } from "./board-layout.js";
import { onChange, state } from "./game-state.js";
import { canLift, drop, press, select, send, turnsStock } from "./move-input.js";
import { pause } from "./playback.js";

/** @import { Spot } from "./board.js" */

const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 8;
const STOCK = { pile: "stock", index: -1 };

/** @type {{spot: Spot, down: PointerEvent, card: Element | undefined, dragging: boolean} | null} */
let drag = null;
/** @type {{event: PointerEvent, moved: Promise<boolean>} | null} */
let lastClick = null;

/** @param {PointerEvent} event @param {PointerEvent} down */
const travel = (event, down) => ({ x: event.clientX - down.clientX, y: event.clientY - down.clientY });

board.addEventListener("pointerdown", (event) => {
  const spot = spotOf(event.target);
  if (event.button !== 0 || !event.isPrimary) return;
  if (!spot) return select(null);
  pause();
  // The stock's top card may have been drawn by the time that the button is released.
  drag = { spot: turnsStock(spot) ? STOCK : spot, down: event, card: runAt(spot)[0]?.element, dragging: false };
  board.setPointerCapture(event.pointerId);
});

board.addEventListener("pointermove", (event) => {
  if (drag?.down.pointerId !== event.pointerId) return;
  const { spot } = drag;
  const by = travel(event, drag.down);
  drag.dragging ||= Math.hypot(by.x, by.y) > Math.max(6, layout.width * 0.08) && canLift(spot);
  if (!drag.dragging) return;
  for (const [depth, sprite] of runAt(spot).entries()) {
    const home = pointAt({ ...spot, index: spot.index + depth });
    if (home) sprite.hold({ x: home.x + by.x, y: home.y + by.y }, depth);
  }
});

board.addEventListener("pointerup", (event) => {
  if (drag?.down.pointerId !== event.pointerId) return;
  const { spot, dragging, down } = drag;
  const targets = dragging ? pilesUnder(spot, travel(event, down)) : [];
  drag = null;
  if (!dragging) return click(spot, event);
  select(null);
  drop(spot, targets);
});

board.addEventListener("pointercancel", () => {
  drag = null;
  draw(true);
});

board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  const spot = spotOf(event.target);
  if (spot && !drag) send(spot, "f");
});

// Screen readers and voice control click with no pointer.
board.addEventListener("click", (event) => {
  const spot = spotOf(event.target);
  if (spot && event.detail === 0) press(spot);
});

// An answer from the server may land between press and release, and take the card elsewhere.
onChange(() => {
  if (drag?.card && drag.spot.pile !== "stock" && runAt(drag.spot)[0]?.element !== drag.card) drag = null;
});

/**
 * A double click makes one move: the first click's, or else the card's best. Only the stock counts every click.
 * @param {Spot} spot @param {PointerEvent} event
 */
async function click(spot, event) {
  const first = lastClick;
  lastClick = null;
  if (spot === STOCK) press(spot);
  else if (!first || !isDoubleClick(first.event, event)) lastClick = { event, moved: press(spot) };
  else if (!(await first.moved)) press(spot, true);
}

/** @param {PointerEvent} first @param {PointerEvent} second */
function isDoubleClick(first, second) {
  const { x, y } = travel(second, first);
  const reach = second.pointerType === "touch" ? 2 * DOUBLE_CLICK_PIXELS : DOUBLE_CLICK_PIXELS;
  return second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS && Math.hypot(x, y) < reach;
}

/** The piles that the dragged card overlaps, the most overlapped first. @param {Spot} spot @param {{x: number, y: number}} by */
function pilesUnder(spot, by) {
  const home = pointAt(spot);
  if (!home) return [];
  const [x, y, width, height] = [home.x + by.x, home.y + by.y, layout.width, layout.width * HEIGHT];
  const overlaps = state.view.piles.map(({ id, kind }) => {
    const origin = (kind === "column" ? layout.origins.get(id) : pointAt(topOf(id))) ?? home;
    const bottom = kind === "column" ? board.clientHeight : origin.y + height;
    const down = Math.min(y + height, bottom) - Math.max(y, origin.y);
    return { id, area: Math.max(0, width - Math.abs(x - origin.x)) * Math.max(0, down) };
  });
  const sorted = overlaps.filter(({ area }) => area > 0).sort((one, other) => other.area - one.area);
  // A card that lies mostly where it came from has been put back.
  return sorted[0]?.id === spot.pile ? [] : sorted.map(({ id }) => id);
}
