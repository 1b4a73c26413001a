/** Highlights the selected card and the next move. */

import { board, drawElement, elementAt, layout, pointAt, runAt, topOf } from "./board.js";
import { button, svg } from "./dom.js";
import { normalMove, state } from "./game-state.js";

/** @import { Spot } from "./board.js" */
/** @import { Point } from "./board-layout.js" */

const arrow = svg("path", {});
board.append(svg("svg", { id: "arrow", "aria-hidden": "true" }, arrow));

/** Gives the class to these elements and no others. @param {string} name @param {(Element | undefined)[]} elements */
export function highlight(name, elements) {
  for (const element of board.querySelectorAll(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element?.classList.add(name);
}

/** @param {Spot | null} spot */
export const elementsFrom = (spot) => (spot ? runAt(spot).map((sprite) => sprite.element) : []);

/** @param {string | undefined} move */
export function highlightMove(move) {
  const gesture = state.view.gestures.find((other) => move && normalMove(other.move) === normalMove(move));
  const target = gesture?.target ? topOf(gesture.target) : null;
  highlight("from", gesture?.index === -1 ? [drawElement()] : elementsFrom(gesture ?? null));
  highlight("to", target ? [elementAt(target)] : []);
  button("deal").classList.toggle("from", move === "deal");
  const [from, to] = [gesture && pointAt(gesture), target && pointAt(target)];
  arrow.setAttribute("d", from && to ? curve(from, to) : "");
}

/** A bowed arrow from one card to another. @param {Point} from @param {Point} to */
function curve(from, to) {
  const { width } = layout;
  const [x1, y1, x2, y2] = [from.x + width / 2, from.y + width * 0.35, to.x + width / 2, to.y + width * 0.7];
  const bow = x2 < x1 ? 0.15 : -0.15; // Downwards, clear of the ranks.
  const [x, y] = [(x1 + x2) / 2 + (y2 - y1) * bow, (y1 + y2) / 2 - (x2 - x1) * bow];
  /** @param {number} turn */
  const barb = (turn) => {
    const angle = Math.atan2(y - y2, x - x2) + turn;
    return `${x2 + Math.cos(angle) * width * 0.2} ${y2 + Math.sin(angle) * width * 0.2}`;
  };
  return `M${x1} ${y1}Q${x} ${y} ${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
}
