/** Opening, dropping and pasting files. */

import { api } from "./api.js";
import { button, byId, find, isTyping } from "./dom.js";
import { editScreenshot } from "./editor.js";
import { entry, putOnTable, showLists } from "./game-lists.js";
import { startGame, state } from "./game-state.js";
import { showDialog, showError, showMessage } from "./messages.js";
import { capitalised } from "./names.js";
import { variantInfo } from "./variants.js";

/** @import { Schemas } from "./api.js" */

const MAX_BYTES = 1_000_000;

const dialog = find("open-dialog", HTMLDialogElement);
const chooser = find("open-files", HTMLInputElement);
const pasted = find("open-text", HTMLTextAreaElement);
const namedGame = find("open-game", HTMLSelectElement);

/** Kept so that naming the game can read them again. @type {File[]} */
let lastFiles = [];

/** Moves that are no solution can be replayed with Redo, but guide nobody. @param {Schemas["OpenedGame"]} game */
async function openGame(game) {
  const { shortfall, assumed, moves } = game;
  if (!(await putOnTable(() => startGame(game, shortfall ? { guided: false } : {})))) return;
  const notes = [
    shortfall && `${capitalised(shortfall)}.${moves.length ? " They are no solution, but Redo plays them." : ""}`,
    assumed && `Assumed that ${assumed}.`,
  ].filter(Boolean);
  if (notes.length) showMessage(notes.join(" "));
}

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

/** @param {File} file */
const isImage = (file) => file.type.startsWith("image/");

/** One deal goes straight on the table; several, or a fault, are shown in the dialog. @param {File[]} files */
async function open(files) {
  if (!files.length) return;
  const image = files.find(isImage);
  if (image) {
    dialog.close();
    return editScreenshot(image);
  }
  lastFiles = files;
  byId("found").replaceChildren();
  try {
    if (files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES)
      throw new Error("The table opens at most 1 MB at a time.");
    const uploads = await Promise.all(files.map(async (file) => ({ name: file.name, text: await readText(file) })));
    const game = /** @type {Schemas["Variant"]} */ (dialog.open && namedGame.value) || null;
    const { games, problems } = await api.open({ files: uploads, game, cards: state.play.cards });
    if (games[0] && games.length === 1 && !problems.length) return await openGame(games[0]);
    byId("found").append(
      ...games.map((found) => entry(found.name, variantInfo(found.variant).title, () => openGame(found))),
    );
    throw new Error(problems.slice(0, 5).join("\n"));
  } catch (error) {
    if (!dialog.open) showOpen();
    showError(error);
  }
}

/** @param {string} text */
const asFile = (text) => (text.trim() ? [new File([text], "pasted")] : []);

function showOpen() {
  namedGame.value = "";
  showDialog(dialog);
  showLists();
}

button("open").onclick = showOpen;
button("open-pasted").onclick = () => open(pasted.value.trim() ? asFile(pasted.value) : lastFiles);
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
document.addEventListener("paste", (event) => {
  if (!isTyping(event) || [...(event.clipboardData?.files ?? [])].some(isImage)) receive(event.clipboardData);
});

/** @param {DataTransfer | null} data */
const receive = (data) => open(data?.files.length ? [...data.files] : asFile(data?.getData("text/plain") ?? ""));
