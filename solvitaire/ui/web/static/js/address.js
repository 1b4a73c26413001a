/** Each game's address and entry in the browser's history: it names the deal, and the game that is kept of it. */

import { byId } from "./dom.js";
import { onChange, resume, state } from "./game-state.js";
import { keptGame, keptGames, migrate, unfinishedGames } from "./kept-games.js";
import { showError } from "./messages.js";
import { deal, orderKeys } from "./new-game.js";

const FIRST_GAME = { game: "klondike1" };

/** How many addresses are being opened. Meanwhile the address leads, and the table follows. */
let opening = 0;

/** @param {Record<string, string> | null} order */
const query = (order) => String(new URLSearchParams(Object.entries(order ?? {}).sort()));

function currentAddress() {
  const address = new URL(location.href);
  for (const key of [...orderKeys(), "play"]) address.searchParams.delete(key);
  for (const [key, value] of Object.entries({ ...state.play.order, play: state.play.id })) {
    address.searchParams.set(key, value);
  }
  return address;
}

/** Whether the game that the address names is now on the table. @param {URLSearchParams} parameters */
async function openNamedGame(parameters) {
  const order = Object.fromEntries([...parameters].filter(([key, value]) => orderKeys().includes(key) && value));
  const [id, asked] = [parameters.get("play"), query(order)];
  const candidates = id ? [keptGame(id)] : asked ? unfinishedGames() : keptGames();
  const kept = candidates.find((game) => game && (!asked || query(game.play.order) === asked));
  if (kept) return resume(kept.play);
  if (asked || !id) return deal(() => ({ ...FIRST_GAME, ...order }), id && !keptGame(id) ? { id } : {});
  showError("This browser does not have the game at that address.");
  return false;
}

/** @param {() => unknown} [prepare] */
async function openAddress(prepare) {
  const parameters = new URLSearchParams(location.search);
  opening += 1;
  await prepare?.();
  if (!(await openNamedGame(parameters))) {
    const [problem, [last]] = [byId("message").textContent, keptGames()];
    if ((last && (await resume(last.play))) || (await deal(() => FIRST_GAME))) showError(problem);
  }
  opening -= 1;
  if (state && !opening) history.replaceState(null, "", currentAddress());
}

export const start = () => openAddress(migrate);

addEventListener("popstate", () => openAddress());
onChange((before) => {
  if (!opening && before?.play.id !== state.play.id) history.pushState(null, "", currentAddress());
});
