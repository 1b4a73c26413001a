/** The editor's boards, which this browser keeps: one for each game, and the one that was last replaced. */

import { gameOf } from "./names.js";

/** @import { Board, Schemas } from "./api.js" */
/** @typedef {{board: Board, doubts: Schemas["DoubtfulCard"][], notes: string[]}} Draft */

const PREFIX = "solvitaire draft 1 ";

/** @param {string} key @returns {Draft | null} */
const load = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
/** @param {string} key @param {Draft} draft */
const save = (key, draft) => localStorage.setItem(PREFIX + key, JSON.stringify(draft));

/** The variants of a game have one layout, so they share their cards. @param {string} variant */
export const draftOf = (variant) => load(gameOf(variant));
export const lastDraft = () => load("last");
export const replacedDraft = () => load("replaced");

/** @param {Draft} draft */
export function keepDraft(draft) {
  for (const key of [gameOf(draft.board.variant), "last"]) save(key, draft);
}

/** Call it before a board of this game is replaced as a whole. @param {string} variant */
export function setAside(variant) {
  const draft = draftOf(variant);
  if (draft?.board.lines.some(({ cards }) => cards.some((card) => card !== "??"))) save("replaced", draft);
}
