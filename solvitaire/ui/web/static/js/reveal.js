/** Asks which card turned up where a `??` was, and goes on. */

import { api } from "./api.js";
import { elementAt, pileOf } from "./board.js";
import { CardKeyReader, grid } from "./card-picker.js";
import { button, byId, isTyping } from "./dom.js";
import { change, currentGame, hasMoved, onChange, resume, state } from "./game-state.js";
import { highlight } from "./highlights.js";
import { announce, showMessage } from "./messages.js";
import { pileName, UNKNOWN, withSymbols } from "./names.js";
import { solve } from "./solver.js";
import { variantInfo } from "./variants.js";

/** @import { Spot } from "./board.js" */

const cardReader = new CardKeyReader();
/** @type {Spot | undefined} */
let asked;

/** The first `??` that can be read now. @returns {Spot | undefined} */
function readable() {
  for (const { id, cards, in_view } of state.view.piles) {
    const index = cards.indexOf(UNKNOWN, Math.max(0, cards.length - in_view));
    if (index >= 0) return { pile: id, index };
  }
}

/** @param {Spot | undefined} spot With none, hides the question. */
export function ask(spot) {
  const pile = spot && pileOf(spot.pile);
  asked = spot;
  cardReader.rank = "";
  byId("reveal").hidden = !pile;
  highlight("asked", [spot && elementAt(spot)]);
  if (!pile) return;
  /** @type {Record<string, number>} */
  const left = {};
  for (const card of state.view.unseen) left[card] = (left[card] ?? 0) + 1;
  const question = `Which card turned up? (${pileName(pile)})`;
  byId("reveal-title").textContent = question;
  byId("reveal").classList.toggle(
    "high",
    pile.row > 2 || (pile.kind !== "row" && variantInfo(state.view.variant).rows > 0),
  );
  byId("reveal-picker").replaceChildren(...grid(left, answer, true));
  announce(question);
}

/** @param {string} card */
async function answer(card) {
  /** @type {import("./game-state.js").Play | undefined} */
  let before;
  const named = await change(async () => {
    before = state.play;
    return asked ? { cards: (await api.reveal({ ...currentGame(), ...asked, card })).cards } : null;
  });
  if (!named) return;
  const correction = { label: `Not ${withSymbols(card)}? Correct it`, run: () => before && resume(before) };
  const { guided, cursor, line } = state.play;
  if (!asked && guided && cursor === line.length && state.view.outcome === "playing") await solve();
  showMessage(byId("message").textContent ?? "", correction);
}

// A solution may pass cards that it does not need, so it is not held up for them.
onChange((before) => {
  const { guided, cursor, line } = state.play;
  if (guided && cursor < line.length) ask(undefined);
  else if (hasMoved(before)) ask(state.view.outcome === "won" ? undefined : readable());
});

button("reveal-later").onclick = () => ask(undefined);
document.addEventListener(
  "keydown",
  (event) => {
    if (!asked || isTyping(event) || cardReader.read(event, answer)) return;
    if (event.key === "Escape") ask(undefined);
  },
  { capture: true },
);
