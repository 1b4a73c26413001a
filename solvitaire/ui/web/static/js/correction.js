/** Putting right a card that was misnamed, at any time in the game. */

import { api } from "./api.js";
import { pileOf } from "./board.js";
import { showNote, showQuestion } from "./card-question.js";
import { button, byId } from "./dom.js";
import { advise, leadOn, positionAfter } from "./explorer.js";
import { awaitsBoard, change, currentGame, isCopied, onChange, settled, state } from "./game-state.js";
import { showMessage } from "./messages.js";
import { capitalised, pileName, UNKNOWN, withSymbols } from "./names.js";
import { pause } from "./playback.js";
import { askReadable } from "./reveal.js";

/** @import { Spot } from "./board.js" */
/** @typedef {import("./api.js").Schemas["NamedCard"]} NamedCard */

const leave = { label: "Cancel", run: () => askReadable() };

/** @param {string} card */
const copiesOf = (card) => state.named.filter((other) => other.card === card);

/** @param {NamedCard[]} cards @param {Spot} [spot] */
const lyingAt = (cards, spot) =>
  spot && cards.find((card) => card.spot?.pile === spot.pile && card.spot.index === spot.index);

/** @param {NamedCard} copy */
function whereabouts({ dealt_to, spot }) {
  const pile = spot && pileOf(spot.pile);
  const now = pile && (pile.kind === "stock" ? "in the stock" : `card ${spot.index + 1} of ${pileName(pile)}`);
  return `${capitalised(now ?? "cleared")}${now === dealt_to ? "" : `; dealt as ${dealt_to}`}`;
}

/** Asks only if there are several. @param {string} title @param {NamedCard[]} copies @param {(copy: NamedCard) => unknown} pick */
function askWhichCopy(title, copies, pick) {
  if (copies[0] && copies.length === 1) return void pick(copies[0]);
  showQuestion({
    title: withSymbols(title),
    answers: copies.map((copy) => ({ label: whereabouts(copy), run: () => pick(copy) })),
    pickSpot: (spot) => {
      const copy = lyingAt(copies, spot);
      if (copy) pick(copy);
    },
    leave,
  });
}

/** @param {string} card @param {Spot} [spot] @param {() => unknown} [goOn] Called if all the moves still stand. */
export function correctCard(card, spot, goOn = leadOn) {
  pause();
  const copies = copiesOf(card);
  if (!copies.length) return showNote(`${withSymbols(card)} has not been named.`);
  const clicked = lyingAt(copies, spot);
  askWhichCopy(`Which ${card} is wrong?`, clicked ? [clicked] : copies, (wrong) => askRightCard(wrong, goOn));
}

function askWrongCard() {
  pause();
  showQuestion({
    title: "Which card is wrong? You can also click it on the table.",
    answers: { likely: state.named.map(({ card }) => card), pick: correctCard },
    pickSpot: (spot) => {
      const pile = pileOf(spot.pile);
      const card = pile?.cards[spot.index];
      if (card && card !== UNKNOWN && spot.index >= pile.face_down) correctCard(card, spot);
    },
    leave,
  });
}

/** @param {NamedCard} wrong @param {() => unknown} goOn */
function askRightCard(wrong, goOn) {
  // Until the next board is entered, the cards are those of the one before.
  const unseen = awaitsBoard() ? state.view.unseen.filter((card) => !copiesOf(card).length) : state.view.unseen;
  /** @param {string} right */
  function pick(right) {
    if (right === wrong.card) return leave.run();
    if (unseen.includes(right) || !copiesOf(right).length) return correct(wrong, right, undefined, goOn);
    const title = `Every ${right} has been named. Which is really the ${wrong.card}?`;
    askWhichCopy(title, copiesOf(right), (other) => correct(wrong, right, other, goOn));
  }
  const title = `Which card is the ${withSymbols(wrong.card)} really?`;
  showQuestion({ title, answers: { likely: unseen, pick }, spot: wrong.spot ?? undefined, leave });
}

/** @param {NamedCard} wrong @param {string} right @param {NamedCard | undefined} other The card to swap with. @param {() => unknown} goOn */
async function correct({ card, place }, right, other, goOn) {
  const corrected = await change(async () => {
    const { cards, moves } = await api.correct({ ...currentGame(), place, right, other_place: other?.place });
    const play = { cards, line: moves, cursor: moves.length, copied: true };
    if (moves.length === state.play.cursor) return play;
    const advice = `The right card does not allow the later moves. Go back to ${positionAfter(moves)}, as on this table.`;
    return { ...play, ...advise(advice) };
  });
  if (!corrected) return askWrongCard();
  if (!state.play.advice) await goOn();
  const done = other ? `${card} and ${right} have changed places.` : `${card} is now ${right}.`;
  showMessage(`${withSymbols(done)} ${byId("message").textContent}`);
}

onChange(() => {
  button("correct").hidden = !isCopied();
});
// A move that is still under way would close the question.
button("correct").onclick = () => settled().then(askWrongCard);
