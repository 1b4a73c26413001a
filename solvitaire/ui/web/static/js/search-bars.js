/** The four progress bars of a running search. */

import { byId } from "./dom.js";

/** @import { Progress } from "./api.js" */

const NODES_DIGITS = 9; // Moves tried are drawn by their number of digits: a full bar is a billion.

/** The deepest line and the greatest credit so far, which set the scale of their bars. */
let most = { depth: 1, credit: 1 };
let lastDepth = 0;

/** @param {string} name @param {string} text @param {number[]} shares Of the bar's length, one for each colour. */
function show(name, text, ...shares) {
  const bar = byId(`bar-${name}`);
  bar.querySelector(".value")?.replaceChildren(text);
  for (const [index, piece] of bar.querySelectorAll("i").entries()) {
    piece.style.width = `${100 * Math.max(0, Math.min(1, shares[index] ?? 0))}%`;
  }
}

export function clearBars() {
  most = { depth: 1, credit: 1 };
  lastDepth = 0;
  for (const name of ["time", "nodes", "depth", "credit"]) show(name, "");
}

/** @param {Progress} progress @param {number} allowed Seconds. */
export function showBars({ seconds, nodes, depth, backed_out, base_credit, credit_left, progress, line }, allowed) {
  show("time", `${seconds.toFixed(1)} of ${allowed} s`, seconds / allowed);
  show("nodes", nodes.toLocaleString("en"), Math.log10(nodes + 1) / NODES_DIGITS);

  const kept = Math.max(0, Math.min(depth, lastDepth - backed_out));
  const [back, fresh] = [lastDepth - kept, depth - kept];
  most = { depth: Math.max(most.depth, depth + back), credit: Math.max(most.credit, base_credit) };
  show("depth", `${depth}: ${back} back, ${fresh} new`, ...[kept, back, fresh].map((moves) => moves / most.depth));
  lastDepth = depth;

  byId("bar-credit-name").textContent = base_credit ? "Credit" : "Progress";
  if (base_credit) {
    show(
      "credit",
      `${credit_left} left of ${base_credit}`,
      credit_left / most.credit,
      (base_credit - credit_left) / most.credit,
    );
  } else show("credit", `${line} ${Math.round(100 * progress)}%`, progress);
}
