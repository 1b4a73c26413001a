/** The games that this browser keeps, each under its own key, so that tabs never overwrite each other's. */

import { change, newPlay, onChange, resume, state } from "./game-state.js";

/** @import { Play } from "./game-state.js" */
/** @typedef {{play: Play, variant: string, name: string, won: boolean, time: number}} KeptGame */

const PREFIX = "solvitaire play 2 ";
const FIRST_RELEASE_KEY = "solvitaire game 1";
const MAX_GAMES = 200;

/** Whether the change under way came from another tab, and so must not be written back. */
let following = false;

/** @param {string} id @returns {KeptGame | null} */
export const keptGame = (id) => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");

/** The latest first. */
export const keptGames = () =>
  Object.keys(localStorage)
    .flatMap((key) => (key.startsWith(PREFIX) && keptGame(key.slice(PREFIX.length))) || [])
    .sort((one, other) => other.time - one.time);

/** Whether there is more to the game than its address can deal again. @param {Play} play */
export const isBegun = (play) => play.line.length > 0 || !play.order;

export const unfinishedGames = () => keptGames().filter(({ play, won }) => isBegun(play) && !won);

function keep() {
  if (!state) return;
  const { play, view } = state;
  const kept = { play, variant: view.variant, name: view.name, won: view.outcome === "won", time: Date.now() };
  localStorage.setItem(PREFIX + play.id, JSON.stringify(kept));
}

/** Drops the deals that were never begun and, past the limit, the oldest games, those that were won first. */
function prune() {
  const others = keptGames().filter(({ play }) => play.id !== state.play.id);
  const begun = others.filter(({ play }) => isBegun(play)).sort((one, other) => Number(one.won) - Number(other.won));
  const staying = new Set(begun.slice(0, MAX_GAMES - 1));
  for (const game of others) if (!staying.has(game)) localStorage.removeItem(PREFIX + game.play.id);
}

/** Release 0.1 kept a single game, under another key. */
export async function migrate() {
  const old = JSON.parse(localStorage.getItem(FIRST_RELEASE_KEY) ?? "null");
  if (old && (await resume(newPlay(old)))) localStorage.removeItem(FIRST_RELEASE_KEY);
}

/** Takes over what another tab has done in this game. */
const follow = () =>
  change(() => {
    const kept = keptGame(state.play.id);
    following = kept !== null;
    return kept?.play ?? null;
  });

onChange((before) => {
  if (before?.play.id !== state.play.id) prune();
  if (!following) keep();
  following = false;
});
addEventListener("pagehide", keep); // For the clock.
addEventListener("pageshow", (event) => event.persisted && follow());
addEventListener("storage", (event) => state && event.key === PREFIX + state.play.id && follow());
