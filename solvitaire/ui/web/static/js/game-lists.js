/** The Open dialog's lists: this browser's unfinished games, and the games folder. */

import { api } from "./api.js";
import { button, byId, find, make } from "./dom.js";
import { resume, startGame, state } from "./game-state.js";
import { unfinishedGames } from "./kept-games.js";
import { counted } from "./names.js";
import { replaceGame } from "./new-game.js";
import { variantInfo } from "./variants.js";

/** @import { Schemas } from "./api.js" */

const savedVariant = find("saved-variant", HTMLSelectElement);

/** Games stored meanwhile push the others down the folder's list, so a page can repeat some. */
let listing = { fetched: 0, shown: new Set() };

/** @param {() => Promise<boolean>} replace */
export async function putOnTable(replace) {
  const replaced = await replaceGame(replace);
  if (replaced) find("open-dialog", HTMLDialogElement).close();
  return replaced;
}

/** @param {string} name @param {string} detail @param {() => unknown} onclick */
export const entry = (name, detail, onclick) =>
  make("li", {}, make("button", { onclick }, make("span", {}, name), make("span", { className: "quiet" }, detail)));

/** @param {Schemas["SavedGame"]} stored */
function entriesOf(stored) {
  const { title } = variantInfo(stored.variant);
  const goOn = async () => {
    const game = await api.unfinished(stored);
    return startGame(game, { cursor: game.moves.length, guided: false });
  };
  return [
    ...(stored.unfinished ? [entry(stored.name, `${title} · unfinished game`, () => putOnTable(goOn))] : []),
    entry(stored.name, `${title} · ${stored.summary}`, () =>
      putOnTable(async () => startGame(await api.stored(stored))),
    ),
  ];
}

async function listMore() {
  const [own, skip] = [listing, listing.fetched];
  const { entries, more } = await api.savedGames(savedVariant.value, skip);
  if (own !== listing) return;
  own.fetched = skip + entries.length;
  for (const stored of entries.filter(({ id }) => !own.shown.has(id))) {
    own.shown.add(stored.id);
    byId("saved-games").append(...entriesOf(stored));
  }
  if (!own.shown.size) byId("saved-games").append(make("li", { className: "quiet" }, "No games are stored yet."));
  button("saved-more").hidden = !more;
}

export function showLists() {
  const others = unfinishedGames().filter(({ play }) => play.id !== state.play.id);
  byId("unfinished").hidden = !others.length;
  byId("unfinished-games").replaceChildren(
    ...others.map(({ play, name, variant }) =>
      entry(name || "No name", `${variantInfo(variant).title} · ${counted(play.cursor, "move")}`, () =>
        putOnTable(() => resume(play)),
      ),
    ),
  );
  listing = { fetched: 0, shown: new Set() };
  byId("saved-games").replaceChildren();
  listMore();
}

button("saved-more").onclick = listMore;
savedVariant.onchange = showLists;
