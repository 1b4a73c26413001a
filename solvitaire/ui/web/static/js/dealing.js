/** New games, the address that names one, and keeping the game over a reload. */

import { api } from "./api.js";
import { button, field, find, onSubmit, part, values } from "./dom.js";
import { change, now, onChange, resume } from "./game.js";
import { complain, note, showDialog } from "./notes.js";

const ORDER_KEYS = ["game", "deal", "difficulty", "goal", "max_moves", "redeals"];
const KEPT = "solvitaire game 1";

const dialog = find("new-dialog", HTMLDialogElement);
const form = find("new-form", HTMLFormElement);

/** Offers the way back to a game that has just been put aside. @param {() => Promise<boolean>} replace */
export async function replacing(replace) {
  const before = now;
  const replaced = await replace();
  if (replaced && before?.play.cursor && before.view.outcome !== "won") {
    note("", { label: "Back to the last game", run: () => resume(before.play) });
  }
  return replaced;
}

/** @param {() => Record<string, string>} choose */
const deal = (choose) =>
  replacing(() =>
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
    const order = now.play.order ?? { game: now.view.variant };
    return order.deal ? { ...order, deal: String(Number(order.deal) + 1) } : order;
  });

/** @param {Record<string, string> | null} order */
const query = (order) => String(new URLSearchParams(Object.entries(order ?? {}).sort()));

function keep() {
  if (!now) return;
  for (const storage of [sessionStorage, localStorage]) storage.setItem(KEPT, JSON.stringify(now.play));
}

onChange((before) => {
  keep();
  if (before?.play.order === now.play.order) return;
  const address = new URL(location.href);
  for (const key of ORDER_KEYS) address.searchParams.delete(key);
  for (const [key, value] of Object.entries(now.play.order ?? {})) address.searchParams.set(key, value);
  history.replaceState(null, "", address);
});
addEventListener("pagehide", keep);

/** Goes on with this tab's game, or the browser's last, unless the address asks for another. */
export async function start() {
  const asked = Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([key, value]) => ORDER_KEYS.includes(key) && value),
  );
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? (query(asked) ? null : localStorage.getItem(KEPT)) ?? "null");
  const wanted = kept && (!query(asked) || query(asked) === query(kept.order));
  if (wanted && (await resume(kept))) return;
  if (await deal(() => ({ game: "klondike1", ...asked }))) return;
  const problem = part("note").textContent; // The address named no game: say why, over a game that can be played.
  if ((kept && (await resume(kept))) || (await deal(() => ({ game: "klondike1" })))) complain(problem);
}

function showApplicableFields() {
  field(form, "deal").disabled = field(form, "difficulty").value !== "";
  field(form, "redeals").disabled = !/klondike|pyramid/.test(field(form, "game").value);
}

button("new").onclick = () => {
  for (const key of ORDER_KEYS) field(form, key).value = (key !== "deal" && now.play.order?.[key]) || "";
  field(form, "game").value = now.view.variant;
  showApplicableFields();
  showDialog(dialog);
};
button("won-next").onclick = nextGame;
form.onchange = showApplicableFields;
onSubmit(form, async () => {
  if (await deal(() => values(form))) dialog.close();
});
