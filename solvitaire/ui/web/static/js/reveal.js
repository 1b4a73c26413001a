/** Asks which card turned up where a `??` was, and goes on. */

import { api } from "./api.js";
import { pileOf } from "./board.js";
import { showNote, showQuestion } from "./card-question.js";
import { correctCard } from "./correction.js";
import { byId } from "./dom.js";
import { leadOn } from "./explorer.js";
import { change, currentGame, hasMoved, onChange, state } from "./game-state.js";
import { showMessage } from "./messages.js";
import { pileName, UNKNOWN, withSymbols } from "./names.js";

/** @import { Spot } from "./board.js" */

/** @type {Spot | undefined} */
let asked;

/** The first `??` that can be read now. @returns {Spot | undefined} */
function readable() {
  for (const { id, kind, cards, in_view, face_down } of state.view.piles) {
    const index = cards.indexOf(UNKNOWN, kind === "column" ? face_down : Math.max(0, cards.length - in_view));
    if (index >= 0) return { pile: id, index };
  }
}

/** @param {Spot | undefined} spot With none, hides the question. A new board is entered as a whole instead. */
export function ask(spot) {
  asked = state.view.series?.board_unseen ? undefined : spot;
  const pile = asked && pileOf(asked.pile);
  showQuestion(
    pile && {
      title: `Which card turned up? (${pileName(pile)})`,
      answers: { likely: state.view.unseen, pick: name },
      spot,
      leave: { label: "Later", run: () => ask(undefined) },
    },
  );
}

/** Asks for the next card that can be read, and returns whether there is one. */
export function askReadable() {
  ask(state.view.outcome === "won" ? undefined : readable());
  return asked !== undefined;
}

/** Either this answer or the earlier one is a slip. @param {string} card */
function showClash(card) {
  const shown = withSymbols(card);
  showNote(`${shown} has been named already.`, {
    label: `Correct the earlier ${shown}`,
    run: () => correctCard(card, undefined, () => name(card)),
  });
}

/** @param {string} card */
async function name(card) {
  /** @type {Spot | undefined} */
  let spot;
  const named = await change(async () => {
    spot = asked;
    if (!spot) return null;
    if (state.view.unseen.includes(card)) {
      return { cards: (await api.reveal({ ...currentGame(), ...spot, card })).cards, copied: true };
    }
    showClash(card);
    return null;
  });
  if (!named) return;
  await leadOn();
  const correction = { label: `Not ${withSymbols(card)}? Correct it`, run: () => correctCard(card, spot) };
  showMessage(byId("message").textContent ?? "", correction);
}

// A solution may pass cards that it does not need, so it is not held up for them.
onChange((before) => {
  const { guided, cursor, line } = state.play;
  if (guided && cursor < line.length) ask(undefined);
  else if (hasMoved(before)) askReadable();
});
