/** Card faces, on a card of 120 by 160. */

import { art, svg } from "./dom.js";
import { rankOf, suitOf, UNKNOWN } from "./names.js";

/** For each rank, the heights of its pairs of pips and of its middle pips, from -1 at the top to 1. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  10: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size, turn = 0) => art(suit, `translate(${x} ${y}) rotate(${turn}) scale(${size / 20})`);

/** @param {string} text @param {number} x @param {number} y @param {number} size */
function lettering(text, x, y, size) {
  /** @type {Record<string, string | number>} */
  const narrowed = text === "10" ? { textLength: size * 0.96, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, "text-anchor": "middle", ...narrowed }, text);
}

/** @param {Node[]} parts */
const upsideDown = (...parts) => svg("g", { transform: "rotate(180 60 80)" }, ...parts);

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 60, 80, 52)];
  const [pairs, singles] = PIPS[rank] ?? [];
  if (!pairs || !singles) {
    const half = () => art(rank, "translate(60 80)");
    const frame = { x: 29, y: 12, width: 62, height: 136, rx: 3, fill: "#fffaf0", stroke: "#d9c48c" };
    return [svg("rect", frame), half(), upsideDown(half())];
  }
  /** @param {number} x @param {number} height */
  const at = (x, height) => pip(suit, x, 80 + 44 * height, 23, height > 0 ? 180 : 0);
  return [...pairs.flatMap((height) => [at(42, height), at(78, height)]), ...singles.map((height) => at(60, height))];
}

/**
 * The suit stands at the top right too, where the tightest column still shows it.
 * @param {string} card @param {boolean} largePrint For small cards.
 */
export function face(card, largePrint) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const canvas = svg("svg", { viewBox: "0 0 120 160", "aria-hidden": "true" });
  const corner = () => [lettering(rank, 16, 23.5, 25), pip(suit, 16, 38.5, 16.5)];
  if (card === UNKNOWN) canvas.append(lettering("?", 16, 25, 28), lettering("?", 60, 110, 84));
  else if (largePrint) {
    canvas.append(lettering(rank, 30, 45, 53), pip(suit, 92, 26, 38), pip(suit, 50, 110, 70));
  } else canvas.append(...corner(), upsideDown(...corner()), pip(suit, 105, 15, 17), ...middle(rank, suit));
  return canvas;
}

/** The mark on a foundation that is kept for one suit. @param {string} suit */
export const watermark = (suit) => svg("svg", { viewBox: "0 0 120 160", "aria-hidden": "true" }, pip(suit, 60, 80, 64));
