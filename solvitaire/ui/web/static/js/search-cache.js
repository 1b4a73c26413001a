/** What searches have proved about the current deal, so that nothing is searched for twice. */

import { normalMove } from "./game-state.js";

/** @import { SearchResult, Game } from "./api.js" */

const MAX_LINES = 200;

/** Lines from the start: those that win, and those that end where no win is left. */
let cache = { cards: "", wins: /** @type {string[][]} */ ([]), losses: /** @type {string[][]} */ ([]) };

/** @param {string} cards */
function cacheFor(cards) {
  if (cache.cards !== cards) cache = { cards, wins: [], losses: [] };
  return cache;
}

/** @param {string[]} line @param {string[]} start */
const beginsWith = (line, start) =>
  start.length <= line.length &&
  start.every((move, index) => move === line[index] || normalMove(move) === normalMove(line[index] ?? ""));

/** @param {Game} game @param {Pick<SearchResult, "verdict" | "moves">} answer */
export function remember({ cards, moves }, answer) {
  const { wins, losses } = cacheFor(cards);
  if (answer.verdict === "solved") wins.unshift([...moves, ...answer.moves]);
  if (answer.verdict === "unsolvable") losses.unshift(moves);
  for (const lines of [wins, losses]) lines.splice(MAX_LINES);
}

/** The rest of a known win. @param {Game} game */
export const knownWin = ({ cards, moves }) =>
  cacheFor(cards)
    .wins.find((line) => beginsWith(line, moves))
    ?.slice(moves.length);

/** After how many of the game's moves a win is still known; -1 if none is known at all. @param {Game} game */
export function lastKnownWin({ cards, moves }) {
  const shared = cacheFor(cards).wins.map((line) => {
    const parting = moves.findIndex((move, index) => normalMove(move) !== normalMove(line[index] ?? ""));
    return parting < 0 ? moves.length : parting;
  });
  return Math.max(-1, ...shared);
}

/** A position on the way to a win can be won, and one that follows from a lost one cannot. @param {Game} game */
export function winnable(game) {
  if (knownWin(game)) return "yes";
  return cacheFor(game.cards).losses.some((line) => beginsWith(game.moves, line)) ? "no" : "unknown";
}
