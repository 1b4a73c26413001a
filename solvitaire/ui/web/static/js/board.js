/** Draws the position, and maps between cards, their elements and their coordinates. */

import { layOut } from "./board-layout.js";
import { watermark } from "./card-faces.js";
import { match } from "./card-sprites.js";
import { byId, icon, make } from "./dom.js";
import { onChange, state } from "./game-state.js";
import { counted, pileName, spokenText } from "./names.js";
import { variantInfo } from "./variants.js";

/** @import { Pile } from "./api.js" */
/** @import { Layout, Point } from "./board-layout.js" */
/** @import { Sprite } from "./card-sprites.js" */
/** @import { State } from "./game-state.js" */
/** @typedef {{pile: string, index: number}} Spot A card, or with index -1 the place under a pile. */

export const board = byId("board");
/** @type {Layout} */
export let layout;

/** A face-up stock is played from, so a button beside it draws. */
const drawButton = make("button", { id: "draw", tabIndex: -1 });
/** @type {Map<string, Sprite[]>} */
let sprites = new Map();
/** @type {Map<string, {group: HTMLElement, place: HTMLElement}>} */
const pileElements = new Map();
let variant = "";

/** @param {string} id */
export const pileOf = (id) => state.view.piles.find((pile) => pile.id === id);

/** @param {string} pile @returns {Spot} */
export const topOf = (pile) => ({ pile, index: (pileOf(pile)?.cards.length ?? 0) - 1 });

/** The card's sprite and those on top of it. @param {Spot} spot */
export const runAt = ({ pile, index }) => (index < 0 ? [] : (sprites.get(pile)?.slice(index) ?? []));

/** @param {Spot} spot */
export const elementAt = (spot) => runAt(spot)[0]?.element ?? pileElements.get(spot.pile)?.place;

/** What is clicked to turn the stock. */
export const drawElement = () => (drawButton.isConnected ? drawButton : elementAt(topOf("stock")));

/** @param {Spot} spot @returns {Point | undefined} */
export function pointAt({ pile, index }) {
  const origin = layout.origins.get(pile);
  return origin?.cards[index] ?? origin;
}

/** @param {EventTarget | null} target @returns {Spot | null} */
export function spotOf(target) {
  const element = target instanceof Element ? target.closest("[data-pile]") : null;
  if (!(element instanceof HTMLElement)) return null;
  return { pile: element.dataset.pile ?? "", index: Number(element.dataset.index) };
}

/** @param {boolean} smoothly */
export function draw(smoothly) {
  const { view } = state;
  if (variant !== view.variant) clear();
  variant = view.variant;
  layout = layOut(view, board.clientWidth, board.clientHeight);
  board.style.setProperty("--w", `${layout.width}px`);
  const matched = match(sprites, view.piles);
  sprites = matched.sprites;
  for (const sprite of matched.spare) sprite.leave(board, smoothly);
  for (const [id, { group }] of pileElements) group.hidden = !sprites.has(id);
  for (const pile of view.piles) drawPile(pile, smoothly);
  if (variantInfo(variant).stock_face_up) placeDrawButton();
}

/** @param {State | undefined} before */
const isSameBoard = (before) =>
  before?.play.cards === state.play.cards && before.view.series?.board === state.view.series?.board;

// Runs first, because other listeners highlight the cards that it lays out. A new board is not animated.
onChange((before) => draw(isSameBoard(before)), { first: true });

export function celebrate() {
  for (const [order, pile] of [...sprites.values()].entries()) pile.at(-1)?.celebrate(200 + 70 * order);
}

function clear() {
  for (const { group } of pileElements.values()) group.remove();
  drawButton.remove();
  pileElements.clear();
  sprites.clear();
}

/** @param {Pile} pile */
function elementsOf(pile) {
  let elements = pileElements.get(pile.id);
  if (!elements) {
    const place = make("div", { className: "place", role: "button", tabIndex: -1, hidden: pile.kind === "row" });
    Object.assign(place.dataset, { pile: pile.id, index: -1 });
    elements = { group: make("div", { role: "group" }, place), place };
    pileElements.set(pile.id, elements);
    board.append(elements.group);
  }
  return elements;
}

/** @param {Pile} pile @param {boolean} smoothly */
function drawPile(pile, smoothly) {
  const { group, place } = elementsOf(pile);
  const origin = layout.origins.get(pile.id);
  if (!origin) return;
  const name = pileName(pile);
  group.ariaLabel = `${name}, ${counted(pile.cards.length, "card")}${pile.face_down ? `, ${pile.face_down} face down` : ""}`;
  drawPlace(pile, place, origin);
  for (const [index, sprite] of (sprites.get(pile.id) ?? []).entries()) {
    const { element } = sprite;
    const [point = origin, next] = origin.cards.slice(index);
    const [faceUp, buried] = [index >= pile.face_down, next?.x === point.x && next.y === point.y];
    if (group.children[index + 1] !== element) group.insertBefore(element, group.children[index + 1] ?? null);
    Object.assign(element.dataset, { pile: pile.id, index });
    element.ariaLabel = `${faceUp ? spokenText(sprite.card) : "face-down card"}, ${name}`;
    element.ariaHidden = String(buried || (!faceUp && next !== undefined));
    element.classList.toggle("buried", buried);
    element.classList.toggle(
      "movable",
      state.view.gestures.some((move) => move.pile === pile.id && move.index === index),
    );
    sprite.show(faceUp, layout.largePrint, smoothly);
    sprite.moveTo(point, 1 + pile.row + index, smoothly);
  }
}

/** @param {Pile} pile @param {HTMLElement} place @param {Point} origin */
function drawPlace(pile, place, origin) {
  const recycles = pile.kind === "stock" && canRecycle() && !variantInfo(variant).stock_face_up;
  place.style.translate = `${origin.x}px ${origin.y}px`;
  place.ariaLabel = recycles ? "recycle the waste" : `${pileName(pile)}, empty`;
  place.ariaHidden = String(pile.cards.length > 0);
  place.replaceChildren(pile.suit ? watermark(pile.suit) : recycles ? icon("restart") : "");
}

const canRecycle = () => state.view.gestures.some(({ move }) => move === "recycle");

function placeDrawButton() {
  const [stock, waste] = [layout.origins.get("stock"), layout.origins.get("waste")];
  if (!stock || !waste) return;
  Object.assign(drawButton.dataset, { pile: "stock", index: -1 });
  drawButton.style.translate = `${(stock.x + waste.x) / 2 + layout.width * 0.22}px ${stock.y + layout.width * 0.39}px`;
  drawButton.ariaLabel = canRecycle() ? "recycle the waste" : "draw";
  drawButton.replaceChildren(icon(canRecycle() ? "restart" : "forward"));
  if (!drawButton.isConnected) board.append(drawButton);
}
