/** Names for cards, piles and moves: in full for screen readers, and short for display. */

export const UNKNOWN = "??";
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const CARD = /\b((?:10|[2-9AJQK])[cdhs])\b/g;

/** @type {Record<string, string>} */
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
/** @type {Record<string, string>} */
const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };
/** @type {Record<string, string>} */
const PLACES = { w: "waste", f: "foundation", c: "cell" };

/** @param {string} variant */
export const gameOf = (variant) => variant.replace(/\d$/, "");
/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
export const suitOf = (card) => card.slice(-1);
/** @param {string} card */
export const isRed = (card) => "dh".includes(suitOf(card));
/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The variation selector U+FE0E keeps phones from drawing the suit as an emoji. @param {string} text */
export const withSymbols = (text) => text.replace(CARD, (card) => `${rankOf(card)}${SYMBOLS[suitOf(card)]}\ufe0e`);

/** @param {string} text */
export const spokenText = (text) =>
  text
    .replace(CARD, (card) => `${NAMES[rankOf(card)] ?? rankOf(card)} of ${NAMES[suitOf(card)]}`)
    .replace(UNKNOWN, "unseen card");

/** @param {import("./api.js").Pile} pile */
export function pileName({ kind, place, row }) {
  if (kind === "row") return `row ${row + 1}, card ${place + 1}`;
  return kind === "stock" || kind === "waste" ? kind : `${kind} ${place + 1}`;
}

/** `9h 3>5` becomes `9h column 3 to column 5`. @param {string} move */
export function moveName(move) {
  if (move === "deal") return "Deal, giving up this board";
  const [, card, source = "", target = ""] = move.match(/^(\S+) (\w+)>([cf]|\d+)/) ?? [];
  /** @param {string} place */
  const name = (place) => PLACES[place] ?? `column ${place}`;
  return card ? `${card} ${name(source)} to ${name(target)}` : capitalised(move.replace(/^(remove \S+) /, "$1 and "));
}

/** The goal, and the progress towards it. @param {import("./api.js").View["goal"]} goal */
export const goalText = ({ sentence, done, needed }) =>
  `${sentence}: ${done.toLocaleString("en")}${needed === null ? "" : ` of ${needed.toLocaleString("en")}`}`;

/** @param {number} seconds */
export function clockTime(seconds) {
  const time = new Date(seconds * 1000).toISOString().slice(14, 19);
  return seconds < 3600 ? time.replace(/^0/, "") : `${Math.floor(seconds / 3600)}:${time}`;
}
