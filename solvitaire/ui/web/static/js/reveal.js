/** Asks which card turned up where a `??` was, and goes on. */

import { api } from "./api.js";
import { button, isTyping, part } from "./dom.js";
import { elementAt, pileOf } from "./felt.js";
import { change, hasMoved, now, onChange, resume, soFar } from "./game.js";
import { mark } from "./marks.js";
import { announce, note } from "./notes.js";
import { grid, Typist } from "./picker.js";
import { solve } from "./solver.js";
import { pileName, UNKNOWN, withSymbols } from "./words.js";

/** @import { Spot } from "./felt.js" */

const typist = new Typist();
/** @type {Spot | undefined} */
let asked;

/** The first `??` that can be read now. @returns {Spot | undefined} */
function readable() {
  for (const { id, cards, in_view } of now.view.piles) {
    const index = cards.indexOf(UNKNOWN, Math.max(0, cards.length - in_view));
    if (index >= 0) return { pile: id, index };
  }
}

/** @param {Spot | undefined} spot With none, puts the question away. */
export function ask(spot) {
  const pile = spot && pileOf(spot.pile);
  asked = spot;
  typist.rank = "";
  part("reveal").hidden = !pile;
  mark("asked", [spot && elementAt(spot)]);
  if (!pile) return;
  /** @type {Record<string, number>} */
  const left = {};
  for (const card of now.view.unseen) left[card] = (left[card] ?? 0) + 1;
  const question = `Which card turned up? (${pileName(pile)})`;
  part("reveal-title").textContent = question;
  part("reveal").classList.toggle(
    "high",
    pile.row > 2 || (pile.kind !== "row" && /pyramid|tripeaks/.test(now.view.variant)),
  );
  part("reveal-picker").replaceChildren(...grid(left, answer, true));
  announce(question);
}

/** @param {string} card */
async function answer(card) {
  /** @type {import("./game.js").Play | undefined} */
  let before;
  const named = await change(async () => {
    before = now.play;
    return asked ? { cards: (await api.reveal({ ...soFar(), ...asked, card })).cards } : null;
  });
  if (!named) return;
  const correction = { label: `Not ${withSymbols(card)}? Correct it`, run: () => before && resume(before) };
  const { guided, cursor, line } = now.play;
  if (!asked && guided && cursor === line.length && now.view.outcome === "playing") await solve();
  note(part("note").textContent ?? "", correction);
}

// A solution may pass cards that it does not need, so it is not held up for them.
onChange((before) => {
  const { guided, cursor, line } = now.play;
  if (guided && cursor < line.length) ask(undefined);
  else if (hasMoved(before)) ask(now.view.outcome === "won" ? undefined : readable());
});

button("reveal-later").onclick = () => ask(undefined);
document.addEventListener(
  "keydown",
  (event) => {
    if (!asked || isTyping(event) || typist.read(event, answer)) return;
    if (event.key === "Escape") ask(undefined);
  },
  { capture: true },
);
