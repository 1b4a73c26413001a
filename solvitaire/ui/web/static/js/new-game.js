/** Dealing new games. */

import { api } from "./api.js";
import { button, byId, field, find, onSubmit, values } from "./dom.js";
import { change, newPlay, resume, state } from "./game-state.js";
import { isBegun, keptGame } from "./kept-games.js";
import { showDialog, showMessage } from "./messages.js";
import { showOptionFields, variantInfo, variants } from "./variants.js";

const dialog = find("new-dialog", HTMLDialogElement);
const form = find("new-form", HTMLFormElement);

/** @param {string} variant */
const rulesOf = (variant) => variantInfo(variant).options.filter((option) => option.is_rule);
export const orderKeys = () => [
  "game",
  "deal",
  "difficulty",
  ...rulesOf(variants[0]?.id ?? "").map(({ name }) => name),
];

/** The last game that was replaced before it was won. */
let abandoned = "";

/** Replaces the game, and offers a button that brings the old one back. @param {() => Promise<boolean>} replace */
export async function replaceGame(replace) {
  const before = state;
  if (!(await replace())) return false;
  if (isBegun(before.play)) abandoned = before.view.outcome === "won" ? "" : before.play.id;
  const id = abandoned;
  if (id && id !== state.play.id) {
    showMessage("", { label: "Back to the last game", run: () => resume(keptGame(id)?.play ?? state.play) });
  }
  return true;
}

/** @param {() => Record<string, string>} choose Gives the order. @param {{id?: string}} fields */
export const deal = (choose, fields = {}) =>
  change(async () => {
    const order = choose();
    const { cards, variant, deal_number } = await api.deal(order);
    return newPlay({ cards, order: { ...order, game: variant, deal: String(deal_number) }, ...fields });
  });

/** The same game and challenge, with the next number or another deal of that difficulty. */
function nextOrder() {
  const { deal: number, ...order } = state.play.order ?? { game: state.view.variant, deal: "" };
  return number && !("difficulty" in order) ? { ...order, deal: String(Number(number) + 1) } : order;
}

export const nextGame = () => replaceGame(() => deal(nextOrder));

/** @param {Record<string, string>} options */
function showFields(options) {
  field(form, "deal").disabled = field(form, "difficulty").value !== "";
  showOptionFields(byId("new-options"), rulesOf(field(form, "game").value), options);
}

button("new").onclick = () => {
  field(form, "game").value = state.view.variant;
  field(form, "difficulty").value = state.play.order?.difficulty ?? "";
  field(form, "deal").value = "";
  showFields(state.play.order ?? {});
  showDialog(dialog);
};
button("won-next").onclick = button("failed-next").onclick = nextGame;
field(form, "game").onchange = field(form, "difficulty").onchange = () => showFields(values(form));
onSubmit(form, async () => {
  if (await replaceGame(() => deal(() => values(form)))) dialog.close();
});
