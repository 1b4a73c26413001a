/** Where every card lies, as in Microsoft Solitaire Collection. Lengths are in card widths until the end. */

import { gameOf } from "./names.js";

/** @import { Pile, View } from "./api.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {cards: Point[]}} PileOrigin The coordinates of a pile and of each of its cards. */
/** @typedef {{width: number, largePrint: boolean, origins: Map<string, PileOrigin>}} Layout */

export const HEIGHT = 4 / 3;
const MARGIN = 0.15;
const COLUMN_TOP = MARGIN + HEIGHT + 0.28;
const TIGHT_PITCH = 1.06;
const STAGGER = 0.39; // How far FreeCell's cells and foundations stand apart from the middle, if there is room.
const WIDEST_ROW_STEP = 0.95;
const LARGE_PRINT_BELOW = 60; // Pixels.
const SIDEWAYS_BELOW = 400; // Pixels of height.
/** How much of a covered card shows, normally and at the least. */
const STEPS = { down: 0.135, leastDown: 0.07, up: 0.42, leastUp: 0.235 };
const LARGE_STEPS = { ...STEPS, up: 0.56, leastUp: 0.4 };

/** Cards across, the distance between them, the height needed, and the step from row to row. */
const SHAPES = {
  klondike: { across: 7, pitch: 1.28, tall: 6.9, step: 0 },
  spider: { across: 10, pitch: 1.22, tall: 7.2, step: 0 },
  freecell: { across: 8, pitch: 1.4, tall: 6.7, step: 0 },
  pyramid: { across: 7, pitch: 1.12, tall: 6.5, step: 0.55 },
  tripeaks: { across: 10, pitch: 1.1, tall: 5.7, step: 0.7 },
};
/** Spider on a phone held sideways: the stock and the foundations stand beside the columns, not above them. */
const SIDEWAYS_SPIDER = { across: 11, pitch: 1.22, tall: 4.6, step: 0 };
const PEAK_PLACES = [
  [1.5, 4.5, 7.5],
  [1, 2, 4, 5, 7, 8],
];

/** @typedef {keyof typeof SHAPES} GameName */
/** @typedef {{game: GameName, pitch: number, tall: number, steps: typeof STEPS, step: number, stockTop: number, beside: boolean}} Geometry */

/** @param {View} view @param {number} pixelsWide @param {number} pixelsTall @returns {Layout} */
export function layOut(view, pixelsWide, pixelsTall) {
  const name = gameOf(view.variant);
  // A game with no shape of its own is drawn like Spider, which has room for ten columns.
  const game = /** @type {GameName} */ (name in SHAPES ? name : "spider");
  /** @param {typeof SIDEWAYS_SPIDER} shape */
  const widthIn = ({ across, tall }) => Math.min(pixelsTall / tall, pixelsWide / (across * TIGHT_PITCH + 0.1));
  const largePrint = widthIn(SHAPES[game]) < LARGE_PRINT_BELOW;
  const beside = game === "spider" && pixelsTall < SIDEWAYS_BELOW && widthIn(SIDEWAYS_SPIDER) > widthIn(SHAPES.spider);
  const shape = beside ? SIDEWAYS_SPIDER : SHAPES[game];
  const { across, pitch: widest, tall, step } = shape;
  const usual = widthIn(shape);
  const steps = largePrint ? LARGE_STEPS : STEPS;
  // The cards shrink only for a column that would be unreadable otherwise.
  const longest = Math.max(...view.piles.map((pile) => leastLength(pile, steps)));
  const width = Math.max(8, Math.floor(Math.min(usual, pixelsTall / (columnTop(beside) + longest + MARGIN))));
  /** @param {number} edges */
  const fitting = (edges) => Math.min(widest, (pixelsWide / width - 1.16 - edges) / (across - 1));
  const pitch = game === "freecell" ? Math.max(fitting(2 * STAGGER), Math.min(fitting(0), TIGHT_PITCH)) : fitting(0);
  const left = (pixelsWide / width - (across - 1) * pitch - 1) / 2;
  // On an upright phone the spare height spreads the rows, so that cards are easier to touch.
  const spare = pixelsTall / width - tall;
  const stretch = step && largePrint ? Math.max(0, Math.min(WIDEST_ROW_STEP - step, spare / 7)) : 0;
  const stockTop = tall + 6 * stretch - HEIGHT - MARGIN;
  const geometry = { game, pitch, tall: pixelsTall / width, steps, step: step + stretch, stockTop, beside };
  const top = step ? (spare - 6 * stretch) / 3 : 0;
  const stagger = Math.max(0, Math.min(STAGGER, left - MARGIN));
  /** @param {Point} point */
  const inPixels = ({ x, y }) => ({ x: Math.round((left + x) * width), y: Math.round((top + y) * width) });
  const origins = new Map();
  for (const pile of view.piles) {
    const { x, y } = placeOf(pile, geometry, stagger);
    const cards = spread(pile, geometry).map((offset) => inPixels({ x: x + offset.x, y: y + offset.y }));
    origins.set(pile.id, { ...inPixels({ x, y }), cards });
  }
  return { width, largePrint, origins };
}

/** @param {boolean} beside */
const columnTop = (beside) => (beside ? MARGIN : COLUMN_TOP);

/** @param {Pile} pile @param {typeof STEPS} steps */
function leastLength({ kind, cards, face_down }, steps) {
  return kind === "column" ? face_down * steps.leastDown + (cards.length - face_down - 1) * steps.leastUp + HEIGHT : 0;
}

/** @param {Pile} pile @param {Geometry} geometry @param {number} stagger How far FreeCell's top row stands out. @returns {Point} */
function placeOf({ kind, place, row }, { game, pitch, step, stockTop, beside }, stagger) {
  if (beside && kind === "column") return { x: (place + 1) * pitch, y: MARGIN };
  if (beside) return { x: 0, y: kind === "stock" ? MARGIN : SIDEWAYS_SPIDER.tall - HEIGHT - 1 };
  const { across } = SHAPES[game];
  const middle = ((across - 1) * pitch) / 2;
  switch (kind) {
    case "column":
      return { x: place * pitch, y: COLUMN_TOP };
    case "cell":
      return { x: place * pitch - stagger, y: MARGIN };
    case "foundation": {
      const first = across - (game === "spider" ? 8 : 4);
      return { x: (first + place) * pitch + (game === "freecell" ? stagger : 0), y: MARGIN };
    }
    case "row": {
      const slot = game === "pyramid" ? place + (6 - row) / 2 : (PEAK_PLACES[row]?.[place] ?? place + (3 - row) / 2);
      return { x: slot * pitch, y: MARGIN + row * step };
    }
    case "stock":
      return step ? { x: middle - (game === "pyramid" ? 0.9 : 0.7), y: stockTop } : { x: 0, y: MARGIN };
    case "waste":
      return step ? { x: middle + (game === "pyramid" ? 0.9 : 0.7), y: stockTop } : { x: pitch, y: MARGIN };
  }
}

/** Each card's distance from its pile's place. @param {Pile} pile @param {Geometry} geometry @returns {Point[]} */
function spread(pile, geometry) {
  const count = pile.cards.length;
  /** @param {(index: number) => number} x */
  const sideways = (x) => pile.cards.map((_, index) => ({ x: x(index), y: 0 }));
  if (pile.kind === "column") return cascade(pile, geometry);
  if (pile.kind === "waste") {
    const [first, step] = [Math.max(0, count - pile.in_view), geometry.steps === STEPS ? 0.27 : 0.54];
    return sideways((index) => Math.max(0, index - first) * step);
  }
  if (pile.kind === "stock" && geometry.beside)
    return pile.cards.map((_, index) => ({ x: 0, y: Math.floor(index / 10) * 0.16 }));
  if (pile.kind === "stock" && geometry.game === "spider") return sideways((index) => Math.floor(index / 10) * 0.16);
  if (pile.kind === "stock" && geometry.game === "tripeaks") return sideways((index) => (index - count + 1) * 0.1);
  return sideways(() => 0);
}

/** In a long column, the face-down cards are squeezed first. @param {Pile} pile @param {Geometry} geometry */
function cascade({ cards, face_down: hidden }, { tall, steps, beside }) {
  const [space, covered] = [tall - columnTop(beside) - HEIGHT - MARGIN, cards.length - hidden - 1];
  const down = Math.max(steps.leastDown, Math.min(steps.down, (space - covered * steps.up) / Math.max(hidden, 1)));
  const up = Math.min(steps.up, (space - hidden * down) / Math.max(covered, 1));
  return cards.map((_, index) => ({ x: 0, y: Math.min(index, hidden) * down + Math.max(0, index - hidden) * up }));
}
