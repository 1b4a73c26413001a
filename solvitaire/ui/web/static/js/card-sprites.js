/** The cards as elements. Each keeps its element from position to position, so that it can be seen to move. */

import { face } from "./card-faces.js";
import { make } from "./dom.js";
import { isRed, UNKNOWN } from "./names.js";

/** @import { Pile } from "./api.js" */
/** @import { Point } from "./board-layout.js" */

const MOVE_MS = 170;
const IN_FLIGHT = 500; // Above every card at rest.
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Sprite {
  element = make("div", { className: "card", role: "button", tabIndex: -1 });
  /** @type {Point | null} */
  at = null;
  #look = "";

  /** @param {string} card */
  constructor(card) {
    this.card = card;
  }

  /** @param {boolean} faceUp @param {boolean} largePrint @param {boolean} smoothly */
  show(faceUp, largePrint, smoothly) {
    const look = faceUp ? `${this.card} ${largePrint}` : "down";
    if (look === this.#look) return;
    if (smoothly && this.#look) this.#animate({ scale: ["0.1 1", "1 1"] }, MOVE_MS);
    this.#look = look;
    this.element.replaceChildren(...(faceUp ? [face(this.card, largePrint)] : []));
    this.element.classList.toggle("down", !faceUp);
    this.element.classList.toggle("red", faceUp && isRed(this.card));
    this.element.classList.toggle("unknown", faceUp && this.card === UNKNOWN);
  }

  /** @param {Point} to @param {number} layer @param {boolean} smoothly */
  moveTo(to, layer, smoothly) {
    const { at, element } = this;
    const translate = `${to.x}px ${to.y}px`;
    const flies = element.classList.contains("held") || this.changedPile;
    if (smoothly && at && (at.x !== to.x || at.y !== to.y)) {
      const zIndex = layer + (flies ? IN_FLIGHT : 0);
      const path = { translate: [`${at.x}px ${at.y}px`, translate], zIndex: [zIndex, zIndex] };
      // A card in flight lets clicks through to the pile that it is leaving.
      this.#animate(this.changedPile ? { ...path, pointerEvents: ["none", "none"] } : path, MOVE_MS);
    }
    Object.assign(element.style, { translate, zIndex: layer });
    element.classList.remove("held");
    this.at = to;
    this.changedPile = false;
  }

  /** Follows the pointer. @param {Point} to @param {number} layer */
  hold(to, layer) {
    for (const animation of this.element.getAnimations()) animation.cancel();
    this.moveTo(to, 2 * IN_FLIGHT + layer, false);
    this.element.classList.add("held");
  }

  /** @param {HTMLElement} board Holds it while it fades. @param {boolean} smoothly */
  leave(board, smoothly) {
    const { element } = this;
    const fading = smoothly && this.#animate({ opacity: [1, 0], scale: [1, 1.2] }, MOVE_MS);
    if (!fading) return element.remove();
    element.inert = true;
    element.removeAttribute("data-pile");
    board.append(element);
    fading.onfinish = () => element.remove();
  }

  /** The animation for a win. @param {number} delay */
  celebrate(delay) {
    this.#animate({ rotate: ["0deg", "-8deg", "8deg", "0deg"], scale: [1, 1.15, 1.15, 1] }, 600, delay);
  }

  /** @param {PropertyIndexedKeyframes} keyframes @param {number} duration */
  #animate(keyframes, duration, delay = 0) {
    return reducedMotion.matches ? null : this.element.animate(keyframes, { duration, delay, easing: "ease-out" });
  }
}

/**
 * Assigns the old sprites to the new piles. Cards that stayed keep theirs; others take a spare one of that card.
 * @param {Map<string, Sprite[]>} old @param {Pile[]} piles
 */
export function match(old, piles) {
  /** @type {Map<string, Sprite[]>} */
  const sprites = new Map();
  for (const { id, cards } of piles) {
    const before = old.get(id) ?? [];
    const firstChange = cards.findIndex((card, index) => before[index]?.card !== card);
    sprites.set(id, before.splice(0, firstChange < 0 ? cards.length : firstChange));
  }
  const spare = [...old.values()].flat();
  for (const { id, cards } of piles) {
    const pile = sprites.get(id) ?? [];
    for (const card of cards.slice(pile.length)) {
      const found = spare.findIndex((sprite) => sprite.card === card);
      const sprite = (found < 0 ? null : spare.splice(found, 1)[0]) ?? new Sprite(card);
      sprite.changedPile = true;
      pile.push(sprite);
    }
  }
  return { sprites, spare };
}
