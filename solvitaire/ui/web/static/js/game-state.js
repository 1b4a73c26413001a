/** The current game and its undo history. Every change goes through the server, which applies the rules. */

import { api } from "./api.js";
import { showError, showMessage } from "./messages.js";

/** @import { Game, Schemas, View } from "./api.js" */
/**
 * Saved in the browser's storage, so a change of these fields needs a migration.
 * @typedef {object} Play
 * @property {string} id Names it in its address and in the storage.
 * @property {string} cards The card file that the game began with.
 * @property {string[]} line The moves made, then those that redo or a solution would make.
 * @property {number} cursor How many of them are made.
 * @property {boolean} guided Whether the line is shown as a solution.
 * @property {Record<string, string> | null} order The request that dealt it; null if it came from a file or the editor.
 * @property {number} seconds
 * @property {boolean} copied Whether its cards are read off another screen.
 * @property {string} advice What the player has to undo there, until they say that it is done.
 * @property {boolean} undone Whether they have had to undo there since the last restart.
 */
/** @typedef {{play: Play, view: View, named: Schemas["NamedCard"][]}} State Only a copied game has named cards. */

/** Set before anything but `startGame` or `resume` runs. @type {State} */
export let state;

/** @type {((before: State | undefined) => void)[]} */
const listeners = [];
let queue = Promise.resolve(true);
let waiting = 0;

/** @param {(before: State | undefined) => void} listener */
export const onChange = (listener, { first = false } = {}) =>
  first ? listeners.unshift(listener) : listeners.push(listener);

/** The game so far, as the server takes it. */
export const currentGame = (play = state.play) => ({ cards: play.cards, moves: play.line.slice(0, play.cursor) });

/** A move in a form for comparing: without the choice of cell, and with a pair sorted. @param {string} move */
export const normalMove = (move) =>
  move
    .replace(/(>[cf])\d$/, "$1")
    .split(" ")
    .sort()
    .join(" ");

/**
 * Changes are queued, so that quick clicks each act on the position that the one before left.
 * @param {() => Partial<Play> | null | Promise<Partial<Play> | null>} decide
 * @returns {Promise<boolean>} Whether anything changed.
 */
export function change(decide) {
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(async () => {
      const changes = await decide();
      if (!changes) return false;
      const before = state;
      const play = { ...before?.play, ...changes };
      const view = await api.view(currentGame(play));
      state = { play, view, named: isCopied({ play, view }) ? await api.namedCards(currentGame(play)) : [] };
      for (const listener of listeners) listener(before);
      return true;
    })
    .catch((error) => {
      showError(error);
      return false;
    })
    .finally(() => {
      waiting -= 1;
      document.body.ariaBusy = String(waiting > 0);
    });
  return queue;
}

/** Waits for the changes that are under way. */
export const settled = () => change(() => null);

/** @param {Partial<Play> & {cards: string}} fields @returns {Play} */
export const newPlay = (fields) => ({
  id: crypto.randomUUID().slice(0, 8),
  line: [],
  cursor: 0,
  guided: false,
  order: null,
  seconds: 0,
  copied: false,
  advice: "",
  undone: false,
  ...fields,
});

/** The moves are shown as a solution, unless the fields say otherwise. @param {Game} game @param {Partial<Play>} fields */
export const startGame = ({ cards, moves }, fields = {}) =>
  resume(newPlay({ cards, line: moves, guided: moves.length > 0, ...fields }));

/** @param {Play} play */
export const resume = (play) => change(() => play);

/** The change that makes a move. Following the line keeps the rest of it. @param {string} move */
export function afterMove(move) {
  const { line, cursor, guided } = state.play;
  const follows = normalMove(move) === normalMove(line[cursor] ?? "");
  const rest = follows ? line.slice(cursor + 1) : [];
  return { line: [...line.slice(0, cursor), move, ...rest], cursor: cursor + 1, guided: guided && follows, advice: "" };
}

/** @param {(cursor: number) => number} where */
export const goTo = (where) =>
  change(() => {
    const cursor = Math.max(0, Math.min(where(state.play.cursor), state.play.line.length));
    return cursor === state.play.cursor ? null : { cursor, advice: "" };
  });

export const undo = () => goTo((cursor) => cursor - 1);
export const redo = () => goTo((cursor) => cursor + 1);

export async function restart() {
  await settled();
  const before = state.play;
  const restarted = await change(() => ({ cursor: 0, seconds: 0, advice: "", undone: false }));
  if (restarted && before.cursor) showMessage("", { label: "Undo the restart", run: () => resume(before) });
}

/** Whether the table shows this game. @param {Game} game */
export const isCurrent = (game) => JSON.stringify(game) === JSON.stringify(currentGame());

/** Whether the position or the deal has changed. @param {State | undefined} before */
export const hasMoved = (before) => before?.play.id !== state.play.id || !isCurrent(currentGame(before.play));

/** Whether a series that was dealt here has come past its last board. Nobody could name the next. */
export const isOutOfBoards = () => Boolean(state.play.order && state.view.series?.board_unseen);

/** Whether a series that is copied has come to a board that the player must enter. */
export const awaitsBoard = () => Boolean(!state.play.order && state.view.series?.board_unseen);

/** @param {{play: Play, view: View}} game */
export const isCopied = ({ play, view } = state) => play.copied || view.unseen.length > 0;
