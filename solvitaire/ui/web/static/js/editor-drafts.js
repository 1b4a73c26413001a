/** The editor's boards, which this browser keeps: one for each game, a series' next, and the one that was last replaced. */

import { gameOf } from "./names.js";

/** @import { Board, Schemas } from "./api.js" */
/**
 * @typedef {object} Draft
 * @property {Board} board
 * @property {Schemas["DoubtfulCard"][]} doubts
 * @property {string[]} notes
 * @property {string} [seriesBoard] Which board of which game it is, if it is not a new game.
 */

const PREFIX = "solvitaire draft 1 ";

/** @param {string} key @param {string} [seriesBoard] */
function load(key, seriesBoard) {
  /** @type {Draft | null} */
  const draft = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  return draft?.seriesBoard === seriesBoard ? draft : null;
}
/** @param {string} key @param {Draft} draft */
const save = (key, draft) => localStorage.setItem(PREFIX + key, JSON.stringify(draft));

/** The variants of a game have one layout, so they share their cards. @param {string} variant @param {string} [seriesBoard] */
export const draftFor = (variant, seriesBoard) => load(seriesBoard ? "next" : gameOf(variant), seriesBoard);
export const lastDraft = () => load("last");
/** @param {string} [seriesBoard] */
export const replacedDraft = (seriesBoard) => load("replaced", seriesBoard);

/** @param {Draft} draft */
export function keepDraft(draft) {
  for (const key of draft.seriesBoard ? ["next"] : [gameOf(draft.board.variant), "last"]) save(key, draft);
}

/** Call it before a board is replaced as a whole. @param {string} variant @param {string} [seriesBoard] */
export function setAside(variant, seriesBoard) {
  const draft = draftFor(variant, seriesBoard);
  if (draft?.board.lines.some(({ cards }) => cards.some((card) => card !== "??"))) save("replaced", draft);
}
