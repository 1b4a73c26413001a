/** Playing by keyboard, and the shortcuts. */

import { board, elementAt, pileOf, pointAt, spotOf, topOf } from "./board.js";
import { button, isTyping } from "./dom.js";
import { onChange, redo, restart, state, undo } from "./game-state.js";
import { press, select, selected, send, turnStock } from "./move-input.js";
import { nextGame } from "./new-game.js";
import { pause, togglePlay } from "./playback.js";
import { cancel } from "./search-panel.js";
import { dealNextBoard } from "./series.js";
import { hideFailure } from "./status.js";

/** @import { Spot } from "./board.js" */

/** The one card that Tab stops at. @type {Spot} */
let cursor = { pile: "", index: -1 };
let hasFocus = false;

/** @param {Spot} spot @param {boolean} takeFocus */
function setCursor(spot, takeFocus) {
  cursor = spot;
  for (const element of board.querySelectorAll("[tabindex='0']")) element.setAttribute("tabindex", "-1");
  elementAt(spot)?.setAttribute("tabindex", "0");
  if (takeFocus) elementAt(spot)?.focus({ preventScroll: true });
}

const reachable = () => state.view.piles.filter((pile) => pile.kind !== "row" || !pile.face_down);

/** The pile nearest to the cursor among those above it (-1), below it (1) or anywhere (0). @param {number} side */
function nearest(side) {
  const from = pointAt({ ...cursor, index: -1 }) ?? { x: 0, y: 0 };
  const distances = reachable().map(({ id }) => {
    const { x, y } = pointAt({ pile: id, index: -1 }) ?? from;
    return { id, distance: !side || (y - from.y) * side > 0 ? Math.hypot(x - from.x, 3 * (y - from.y)) : Infinity };
  });
  const [best] = distances.sort((one, other) => one.distance - other.distance);
  return best && best.distance < Infinity ? topOf(best.id) : cursor;
}

/** @param {number} step */
function sideways(step) {
  const piles = reachable();
  const next = piles.at((piles.findIndex(({ id }) => id === cursor.pile) + step) % piles.length);
  if (next) setCursor(topOf(next.id), true);
}

/** @param {number} step */
function upOrDown(step) {
  const [pile, index] = [pileOf(cursor.pile), cursor.index + step];
  const within = pile?.kind === "column" && index >= pile.face_down && index < pile.cards.length;
  setCursor(within ? { ...cursor, index } : nearest(step), true);
}

/** @param {string} pile */
function pressPile(pile) {
  if (!pileOf(pile)) return;
  setCursor(topOf(pile), hasFocus);
  press(cursor);
}

onChange(() => {
  const open = state.view.piles.findLast((pile) => pile.in_view && pile.kind === "row") ?? state.view.piles[0];
  setCursor(topOf(pileOf(cursor.pile)?.id ?? open?.id ?? ""), hasFocus);
});

// Only the keyboard's focus follows the cards: a player with a mouse wants no ring on them.
board.addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("pointerdown", () => {
  hasFocus = false;
  if (board.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
});
document.addEventListener("focusin", (event) => {
  const spot = spotOf(event.target);
  hasFocus = spot !== null;
  cursor = spot ?? cursor;
});

/** @type {Record<string, () => unknown>} */
const BOARD_KEYS = {
  arrowleft: () => sideways(-1),
  arrowright: () => sideways(1),
  arrowup: () => upOrDown(-1),
  arrowdown: () => upOrDown(1),
  enter: () => press(cursor),
  " ": () => press(cursor),
};

/** @param {() => unknown} command */
const paused = (command) => () => {
  pause();
  command();
};

/** @type {Record<string, () => unknown>} */
const GLOBAL_KEYS = {
  ...Object.fromEntries([..."1234567890"].map((digit, index) => [digit, () => pressPile(String(index + 1))])),
  w: () => pressPile("waste"),
  f: () => send(selected ?? cursor, "f"),
  c: () => send(selected ?? cursor, "c"),
  d: turnStock,
  b: dealNextBoard,
  "ctrl+z": paused(undo),
  "ctrl+y": paused(redo),
  "ctrl+shift+z": paused(redo),
  r: paused(restart),
  n: paused(nextGame),
  f2: paused(nextGame),
  p: togglePlay,
  h: () => button("hint").click(),
  s: () => button("solve").click(),
  o: () => button("open").click(),
  e: () => button("edit").click(),
  "?": () => button("settings").click(),
  escape: () => {
    hideFailure();
    if (selected) select(null);
    else cancel();
  },
};

document.addEventListener("keydown", (event) => {
  if (!state || isTyping(event) || event.altKey || event.defaultPrevented) return;
  const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const key = held + event.key.toLowerCase();
  const isFreeArrow = key.startsWith("arrow") && !(event.target instanceof HTMLInputElement); // The slider has its own.
  const onBoard = board.contains(document.activeElement) || isFreeArrow;
  const command = (onBoard ? BOARD_KEYS[key] : undefined) ?? GLOBAL_KEYS[key];
  if (!command) return;
  event.preventDefault();
  command();
});
