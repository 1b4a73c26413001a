/** Dealing new games, naming the deal in the URL, and restoring the game after a reload. */

import { api } from "./api.js";
import { button, byId, field, find, onSubmit, values } from "./dom.js";
import { change, onChange, resume, state } from "./game-state.js";
import { showDialog, showError, showMessage } from "./messages.js";
import { showOptionFields, variantInfo, variants } from "./variants.js";

const STORAGE_KEY = "solvitaire game 1";

const dialog = find("new-dialog", HTMLDialogElement);
const form = find("new-form", HTMLFormElement);

/** @param {string} variant */
const rulesOf = (variant) => variantInfo(variant).options.filter((option) => option.is_rule);
const requestKeys = () => ["game", "deal", "difficulty", ...rulesOf(variants[0]?.id ?? "").map(({ name }) => name)];

/** Replaces the game, and offers a button that brings the old one back. @param {() => Promise<boolean>} replace */
export async function replaceGame(replace) {
  const before = state;
  const replaced = await replace();
  if (replaced && before?.play.cursor && before.view.outcome !== "won") {
    showMessage("", { label: "Back to the last game", run: () => resume(before.play) });
  }
  return replaced;
}

/** @param {() => Record<string, string>} choose */
const deal = (choose) =>
  replaceGame(() =>
    change(async () => {
      const order = choose();
      const { cards, variant, number } = await api.deal(order);
      const numbered = { ...order, game: variant, ...(number === null ? {} : { deal: String(number) }) };
      return { cards, line: [], cursor: 0, guided: false, order: numbered, seconds: 0 };
    }),
  );

/** The same game and challenge, with the next number or another deal of that difficulty. */
export const nextGame = () =>
  deal(() => {
    const order = state.play.order ?? { game: state.view.variant };
    return order.deal ? { ...order, deal: String(Number(order.deal) + 1) } : order;
  });

/** @param {Record<string, string> | null} order */
const query = (order) => String(new URLSearchParams(Object.entries(order ?? {}).sort()));

function saveToStorage() {
  if (!state) return;
  for (const storage of [sessionStorage, localStorage]) storage.setItem(STORAGE_KEY, JSON.stringify(state.play));
}

onChange((before) => {
  saveToStorage();
  if (before?.play.order === state.play.order) return;
  const address = new URL(location.href);
  for (const key of requestKeys()) address.searchParams.delete(key);
  for (const [key, value] of Object.entries(state.play.order ?? {})) address.searchParams.set(key, value);
  history.replaceState(null, "", address);
});
addEventListener("pagehide", saveToStorage);

/** Resumes this tab's game, or the browser's last, unless the address asks for another. */
export async function start() {
  const asked = Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([key, value]) => requestKeys().includes(key) && value),
  );
  const saved = JSON.parse(
    sessionStorage.getItem(STORAGE_KEY) ?? (query(asked) ? null : localStorage.getItem(STORAGE_KEY)) ?? "null",
  );
  const wanted = saved && (!query(asked) || query(asked) === query(saved.order));
  if (wanted && (await resume(saved))) return;
  if (await deal(() => ({ game: "klondike1", ...asked }))) return;
  const problem = byId("message").textContent; // The address named no game: start another, then show the error.
  if ((saved && (await resume(saved))) || (await deal(() => ({ game: "klondike1" })))) showError(problem);
}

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
button("won-next").onclick = nextGame;
field(form, "game").onchange = field(form, "difficulty").onchange = () => showFields(values(form));
onSubmit(form, async () => {
  if (await deal(() => values(form))) dialog.close();
});
