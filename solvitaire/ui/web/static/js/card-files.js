/** Opening, dropping, pasting and saving files, and browsing the games folder. */

import { api } from "./api.js";
import { button, byId, find, isTyping, make } from "./dom.js";
import { currentGame, startGame, state } from "./game-state.js";
import { showDialog, showError, showMessage } from "./messages.js";
import { replaceGame } from "./new-game.js";
import { variantInfo } from "./variants.js";

/** @import { Game, Schemas } from "./api.js" */

const MAX_BYTES = 1_000_000;

const dialog = find("open-dialog", HTMLDialogElement);
const chooser = find("open-files", HTMLInputElement);
const pasted = find("open-text", HTMLTextAreaElement);
const namedGame = find("open-game", HTMLSelectElement);
const savedVariant = find("saved-variant", HTMLSelectElement);

/** Kept so that naming the game can read them again. @type {File[]} */
let lastFiles = [];

/** @param {Game & {assumed?: string}} game */
async function putOnTable(game) {
  if (!(await replaceGame(() => startGame(game)))) return;
  dialog.close();
  if (game.assumed) showMessage(`Assumed that ${game.assumed}.`);
}

/** @param {string} name @param {string} detail @param {() => unknown} onclick */
const entry = (name, detail, onclick) =>
  make("li", {}, make("button", { onclick }, make("span", {}, name), make("span", { className: "quiet" }, detail)));

/**
 * Unlike `file.text()`, a FileReader reads UTF-16 by its byte-order mark.
 * @param {File} file @returns {Promise<string>}
 */
const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/** One deal goes straight on the table; several, or a fault, are shown in the dialog. @param {File[]} files */
async function open(files) {
  if (!files.length) return;
  lastFiles = files;
  byId("found").replaceChildren();
  try {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES)
      throw new Error("The table opens at most 1 MB at a time.");
    const uploads = await Promise.all(files.map(async (file) => ({ name: file.name, text: await readText(file) })));
    const game = /** @type {Schemas["Variant"]} */ (dialog.open && namedGame.value) || null;
    const { games, problems } = await api.open({ files: uploads, game, cards: state.play.cards });
    if (games[0] && games.length === 1 && !problems.length) return await putOnTable(games[0]);
    byId("found").append(
      ...games.map((found) => entry(found.name, variantInfo(found.variant).title, () => putOnTable(found))),
    );
    throw new Error(problems.slice(0, 5).join("\n").replaceAll("use --game", "choose the game above"));
  } catch (error) {
    if (!dialog.open) showOpen();
    showError(error);
  }
}

/** @param {string} text */
const asFile = (text) => (text.trim() ? [new File([text], "pasted")] : []);

/** @param {number} skip */
async function listSaved(skip) {
  const { entries, more } = await api.savedGames(savedVariant.value, skip);
  const items = entries.map((stored) =>
    entry(stored.name, `${variantInfo(stored.variant).title} · ${stored.summary}`, async () =>
      putOnTable(await api.stored(stored)),
    ),
  );
  if (skip) byId("saved-games").append(...items);
  else
    byId("saved-games").replaceChildren(
      ...(items.length ? items : [make("li", { className: "quiet" }, "No games are stored yet.")]),
    );
  button("saved-more").hidden = !more;
}

function showOpen() {
  namedGame.value = "";
  showDialog(dialog);
  listSaved(0);
}

button("open").onclick = showOpen;
button("open-pasted").onclick = () => open(pasted.value.trim() ? asFile(pasted.value) : lastFiles);
button("saved-more").onclick = () => listSaved(byId("saved-games").children.length);
savedVariant.onchange = () => listSaved(0);
namedGame.onchange = () => open(lastFiles);
dialog.onclose = () => {
  lastFiles = [];
};
chooser.onchange = () => {
  open([...(chooser.files ?? [])]);
  chooser.value = "";
};

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});
document.addEventListener("paste", (event) => isTyping(event) || receive(event.clipboardData));

/** @param {DataTransfer | null} data */
const receive = (data) => open(data?.files.length ? [...data.files] : asFile(data?.getData("text/plain") ?? ""));

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: `${name}.txt` }).click();
  URL.revokeObjectURL(href);
}

button("save").onclick = async () => {
  const whole = { cards: state.play.cards, moves: state.play.line };
  const [{ id, cards, solution }, { position }] = await Promise.all([api.files(whole), api.files(currentGame())]);
  button("save-cards").onclick = () => download(`cards${id}`, cards);
  button("save-solution").onclick = () => download(`solution_cards${id}`, solution ?? "");
  button("save-position").onclick = () => download(`cards${id}-move${state.play.cursor}`, position);
  button("save-store").onclick = async () => {
    byId("save-message").textContent = `Kept as ${(await api.store(whole)).file}`;
  };
  button("save-solution").disabled = !solution;
  byId("save-message").textContent = solution ? "" : "There is no solution to save until the game is won or solved.";
  showDialog(find("save-dialog", HTMLDialogElement));
};
