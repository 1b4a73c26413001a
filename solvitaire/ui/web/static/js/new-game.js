/** Dealing new games. */

import { api } from "./api.js";
import { dailiesOf, dayName } from "./dailies.js";
import { button, byId, field, find, onSubmit, values } from "./dom.js";
import { change, newPlay, resume, state } from "./game-state.js";
import { isBegun, keptGame } from "./kept-games.js";
import { showDialog, showMessage } from "./messages.js";
import { gameOf } from "./names.js";
import { showOptionFields, variantInfo, variants } from "./variants.js";

const dialog = find("new-dialog", HTMLDialogElement);
const form = find("new-form", HTMLFormElement);

/** @param {string} variant */
const rulesOf = (variant) => variantInfo(variant).options.filter((option) => option.is_rule);
export const orderKeys = () => [
  "game",
  "deal",
  "difficulty",
  "daily",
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

/** @typedef {Record<string, string>} Order */

/** @param {() => Order | Promise<Order>} choose @param {{id?: string}} fields */
export const deal = (choose, fields = {}) =>
  change(async () => {
    const order = await choose();
    const { cards, variant, deal_number } = await api.deal(order);
    const dealt = deal_number === null ? { game: gameOf(variant) } : { game: variant, deal: String(deal_number) };
    return newPlay({ cards, order: /** @type {Order} */ ({ ...order, ...dealt }), ...fields });
  });

/** The next daily, or the same challenge with the next number or another deal of that difficulty. */
async function nextOrder() {
  const today = state.play.order?.daily;
  if (today) {
    const dates = (await dailiesOf(state.view.variant)).map(({ date }) => date);
    return { game: state.view.variant, daily: dates[(dates.indexOf(today) + 1) % dates.length] ?? today };
  }
  const { deal: number, ...order } = state.play.order ?? { game: state.view.variant, deal: "" };
  return number && !("difficulty" in order) ? { ...order, deal: String(Number(number) + 1) } : order;
}

export const nextGame = () => replaceGame(() => deal(nextOrder));

async function listDailies() {
  const dailies = await dailiesOf(field(form, "game").value);
  const chosen = field(form, "daily").value;
  field(form, "daily").replaceChildren(
    new Option("None", ""),
    ...dailies.map(({ date, goal }) => new Option(`${dayName(date)}: ${goal}`, date, false, date === chosen)),
  );
}

/** A daily has its own cards and rules, and a graded deal its own number. */
function disableUnusedFields() {
  const isDaily = field(form, "daily").value !== "";
  find("own-deal", HTMLFieldSetElement).disabled = isDaily;
  field(form, "deal").disabled = field(form, "difficulty").value !== "";
}

/** @param {Order} options */
function showFields(options) {
  disableUnusedFields();
  listDailies();
  showOptionFields(byId("new-options"), rulesOf(field(form, "game").value), options);
}

button("new").onclick = () => {
  field(form, "game").value = state.view.variant;
  field(form, "difficulty").value = state.play.order?.difficulty ?? "";
  field(form, "deal").value = field(form, "daily").value = "";
  showFields(state.play.order ?? {});
  showDialog(dialog);
};
button("won-next").onclick = button("failed-next").onclick = nextGame;
field(form, "game").onchange = () => showFields(values(form));
field(form, "daily").onchange = field(form, "difficulty").onchange = disableUnusedFields;
onSubmit(form, async () => {
  if (await replaceGame(() => deal(() => values(form)))) dialog.close();
});
