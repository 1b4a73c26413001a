/** Turns clicks, keys and drops into moves, by choosing among the gestures that the server listed. */

import { api } from "./api.js";
import { draw, pileOf, topOf } from "./board.js";
import { question } from "./card-question.js";
import { afterMove, change, currentGame, onChange, state } from "./game-state.js";
import { elementsFrom, highlight } from "./highlights.js";
import { announce, showMessage } from "./messages.js";
import { capitalised, spokenText, UNKNOWN, withSymbols } from "./names.js";
import { pause } from "./playback.js";
import { ask } from "./reveal.js";
import { settings } from "./settings.js";
import { variantInfo } from "./variants.js";

/** @import { Gesture } from "./api.js" */
/** @import { Spot } from "./board.js" */

/** @type {Spot | null} */
export let selected = null;

/** @param {Spot | null} spot */
export function select(spot) {
  selected = spot;
  highlight("selected", elementsFrom(spot));
  if (spot) announce(`${spokenText(cardAt(spot))} picked up`);
}

onChange(() => select(null));

/** @param {Spot} spot */
const cardAt = ({ pile, index }) => pileOf(pile)?.cards[index] ?? "";

/** @param {Spot} spot */
const gesturesOf = ({ pile, index }) =>
  state.view.gestures.filter((move) => move.pile === pile && move.index === index);

/** Whether the card can be picked up, even if it has nowhere to go. @param {Spot} spot */
export function canLift(spot) {
  const pile = pileOf(spot.pile);
  if (!pile || spot.index < pile.face_down || cardAt(spot) === UNKNOWN) return false;
  return pile.kind === "column" || (pile.in_view > 0 && spot.index === pile.cards.length - 1);
}

/** Any foundation will do for a card that is going home. @param {Gesture[]} gestures @param {string} target */
const towards = (gestures, target) =>
  gestures.find((move) => move.target === target) ??
  gestures.find((move) => target.startsWith("f") && move.target?.startsWith("f"));

/** @param {() => Gesture | undefined | void | Promise<Gesture | undefined | void>} choose */
function act(choose) {
  pause();
  return change(async () => {
    const gesture = await choose();
    return gesture ? afterMove(gesture.move) : null;
  });
}

/** Asks the server why the move is illegal, and shows the reason. @param {string} move */
async function explain(move) {
  const { cards, moves } = currentGame();
  await api
    .view({ cards, moves: [...moves, move] })
    .catch((error) => showMessage(capitalised(withSymbols(error.message))));
}

/** @param {Spot} spot */
const isFaceUp = (spot) => spot.index >= (pileOf(spot.pile)?.face_down ?? 0);

/** Says why the card cannot go to the pile. @param {Spot} spot @param {string} target */
function explainPlacing(spot, target) {
  const { rows, plays_to_waste } = variantInfo(state.view.variant);
  if (plays_to_waste) return pileOf(spot.pile)?.kind === "row" ? explain(`take ${cardAt(spot)}`) : undefined;
  if (rows) return isFaceUp(topOf(target)) ? explain(`remove ${cardAt(spot)} ${cardAt(topOf(target))}`) : undefined;
  const route = [spot.pile, target].map((pile) => pile.match(/^(\d+$|[wfc])/)?.[0]);
  if (route.every(Boolean) && route[0] !== route[1] && route[1] !== "w")
    return explain(`${cardAt(spot)} ${route.join(">")}`);
}

export const turnStock = () =>
  act(() => gesturesOf({ pile: "stock", index: -1 })[0] ?? explain(topOf("stock").index < 0 ? "recycle" : "draw"));

/** @param {Spot} spot */
export const turnsStock = ({ pile, index }) => pile === "stock" && index < (pileOf(pile)?.face_down ?? 0);

/** A click, or Enter. @param {Spot} spot @param {boolean} eager Whether to move the card if it has any move. */
export function press(spot, eager = settings.single_click) {
  if (turnsStock(spot)) return turnStock();
  return act(() => {
    if (question?.pickSpot) return void question.pickSpot(spot);
    const held = selected;
    const own = gesturesOf(spot);
    select(null);
    if (cardAt(spot) === UNKNOWN && isFaceUp(spot)) return ask(spot);
    // A click anywhere on a column stands for whichever of its runs fits.
    const fromPile = state.view.gestures.filter((move) => move.pile === held?.pile);
    const placing = held && (towards(gesturesOf(held), spot.pile) ?? towards(fromPile, spot.pile));
    const gesture = placing ?? own.find((move) => eager || move.tap);
    if (gesture || (held?.pile === spot.pile && held.index === spot.index)) return gesture;
    if (pileOf(spot.pile)?.kind === "row" && !canLift(spot)) return showMessage("That card is still covered.");
    if (variantInfo(state.view.variant).plays_to_waste) return explainPlacing(spot, "waste");
    if (canLift(spot)) select(spot);
    return held ? explainPlacing(held, spot.pile) : undefined;
  });
}

/** @param {Spot} spot @param {"f" | "c"} place The foundation or a cell. */
export const send = (spot, place) => act(() => gesturesOf(spot).find((move) => move.target?.startsWith(place)));

/** Puts a dragged card on the first of these piles that takes it, or lets it slide back. @param {Spot} spot @param {string[]} targets */
export async function drop(spot, targets) {
  const moved = await act(() => {
    const gestures = gesturesOf(spot);
    const gesture = targets.map((target) => towards(gestures, target)).find(Boolean);
    return (
      gesture ?? gestures.find((move) => !move.target) ?? (targets[0] ? explainPlacing(spot, targets[0]) : undefined)
    );
  });
  if (!moved) draw(true);
}
