/** What searches have proved about the game on the table, so that nothing is searched for twice. */

import { essence } from "./game.js";

/** @import { Answer, Game } from "./api.js" */

const KEPT_LINES = 200;

/** Lines from the start: those that win, and those that end where no win is left. */
let facts = { cards: "", wins: /** @type {string[][]} */ ([]), losses: /** @type {string[][]} */ ([]) };

/** @param {string} cards */
function about(cards) {
  if (facts.cards !== cards) facts = { cards, wins: [], losses: [] };
  return facts;
}

/** @param {string[]} line @param {string[]} start */
const beginsWith = (line, start) =>
  start.length <= line.length &&
  start.every((move, index) => move === line[index] || essence(move) === essence(line[index] ?? ""));

/** @param {Game} game @param {Pick<Answer, "verdict" | "moves">} answer */
export function learn({ cards, moves }, answer) {
  const { wins, losses } = about(cards);
  if (answer.verdict === "solved") wins.unshift([...moves, ...answer.moves]);
  if (answer.verdict === "unsolvable") losses.unshift(moves);
  for (const lines of [wins, losses]) lines.splice(KEPT_LINES);
}

/** The rest of a known win. @param {Game} game */
export const wayOn = ({ cards, moves }) =>
  about(cards)
    .wins.find((line) => beginsWith(line, moves))
    ?.slice(moves.length);

/** A position on the way to a win can be won, and one that follows from a lost one cannot. @param {Game} game */
export function winnable(game) {
  if (wayOn(game)) return "yes";
  return about(game.cards).losses.some((line) => beginsWith(game.moves, line)) ? "no" : "unknown";
}
