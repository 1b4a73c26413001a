/** Putting right a card that was misnamed, at any time in the game. */

import { api } from "./api.js";
import { pileOf } from "./board.js";
import { showNote, showQuestion } from "./card-question.js";
import { button, byId } from "./dom.js";
import { advise, leadOn, positionAfter } from "./explorer.js";
import { change, currentGame, isCopied, onChange, state } from "./game-state.js";
import { showMessage } from "./messages.js";
import { CARD, UNKNOWN, withSymbols } from "./names.js";
import { pause } from "./playback.js";
import { askReadable } from "./reveal.js";

/** @import { Spot } from "./board.js" */

const leave = { label: "Cancel", run: () => askReadable() };

const namedCards = () => state.play.cards.replace(/^(name|goal):.*/gm, "").match(CARD) ?? [];

function askWrongCard() {
  pause();
  showQuestion({
    title: "Which card is wrong? You can also click it on the table.",
    likely: namedCards(),
    pick: (card) =>
      namedCards().some((named) => named === card)
        ? askRightCard(card)
        : showNote(`${withSymbols(card)} has not been named.`),
    pickSpot: (spot) => {
      const pile = pileOf(spot.pile);
      const card = pile?.cards[spot.index];
      if (card && card !== UNKNOWN && spot.index >= pile.face_down) askRightCard(card, spot);
    },
    leave,
  });
}

/** @param {string} wrong @param {Spot} [spot] @param {() => unknown} [goOn] Called if all the moves still stand. */
export function askRightCard(wrong, spot, goOn = leadOn) {
  pause();
  showQuestion({
    title: `Which card is the ${withSymbols(wrong)} really?`,
    likely: state.view.unseen,
    pick: (right) => (right === wrong ? leave.run() : correct({ wrong, right, ...spot }, goOn)),
    spot: spot && pileOf(spot.pile)?.cards[spot.index] === wrong ? spot : undefined,
    leave,
  });
}

/** @param {{wrong: string, right: string} & Partial<Spot>} correction @param {() => unknown} goOn */
async function correct(correction, goOn) {
  const { wrong, right } = correction;
  const swaps = !state.view.unseen.includes(right) && namedCards().some((named) => named === right);
  const corrected = await change(async () => {
    const { cards, moves } = await api.correct({ ...currentGame(), ...correction });
    const play = { cards, line: moves, cursor: moves.length, copied: true };
    if (moves.length === state.play.cursor) return play;
    const advice = `The right card does not allow the later moves. Go back to ${positionAfter(moves)}, as on this table.`;
    return { ...play, ...advise(advice) };
  });
  if (!corrected) return askWrongCard();
  if (!state.play.advice) await goOn();
  const done = swaps ? `${wrong} and ${right} have changed places.` : `${wrong} is now ${right}.`;
  showMessage(`${withSymbols(done)} ${byId("message").textContent}`);
}

onChange(() => {
  button("correct").hidden = !isCopied();
});
button("correct").onclick = askWrongCard;
