/** Choosing a card, from a grid or by typing its name. */

import { make } from "./dom.js";
import { isRed, RANKS, spokenText, suitOf, UNKNOWN, withSymbols } from "./names.js";

/** A card as a small button. @param {string} card @param {() => unknown} onclick */
export function chip(card, onclick) {
  const className = `chip ${card === UNKNOWN ? "unknown" : isRed(card) ? "red" : ""}`;
  return make("button", { type: "button", className, ariaLabel: spokenText(card), onclick }, withSymbols(card));
}

/**
 * A row for each suit, with the cards that are used up dimmed.
 * @param {Record<string, number>} left @param {(card: string) => unknown} pick
 */
export function grid(left, pick) {
  const suits = [..."shcd"].filter((suit) => Object.keys(left).some((card) => suitOf(card) === suit));
  return suits.flatMap((suit) =>
    RANKS.map((rank) => {
      const count = left[rank + suit] ?? 0;
      const element = chip(rank + suit, () => pick(rank + suit));
      element.classList.toggle("used", count <= 0);
      element.tabIndex = -1; // Typing is quicker than 52 tab stops.
      if (count > 1) element.append(make("sub", {}, String(count)));
      return element;
    }),
  );
}

/** Reads `7h`, `Ts` or `10s` key by key. */
export class CardKeyReader {
  rank = "";

  /** Returns whether the key was part of a card's name. @param {KeyboardEvent} event @param {(card: string) => unknown} pick */
  read(event, pick) {
    const key = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (/^[T10]$/.test(key)) this.rank = "10";
    else if (RANKS.includes(key)) this.rank = key;
    else if (/^[CDHS]$/.test(key) && this.rank) {
      const card = this.rank + key.toLowerCase();
      this.rank = "";
      pick(card);
    } else return false;
    event.preventDefault();
    return true;
  }
}
