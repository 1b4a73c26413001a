/** The Save dialog. Each button saves the game as it is when the button is pressed. */

import { api } from "./api.js";
import { button, byId, find, make } from "./dom.js";
import { currentGame, onChange, settled, state } from "./game-state.js";
import { showDialog } from "./messages.js";
import { pause } from "./playback.js";

const dialog = find("save-dialog", HTMLDialogElement);

/** The game with the moves that are still to come, if they are a solution. */
const withSolution = () => (state.play.guided ? { cards: state.play.cards, moves: state.play.line } : currentGame());

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: `${name}.txt` }).click();
  URL.revokeObjectURL(href);
}

async function showChoices() {
  const { solution } = await api.files(withSolution());
  button("save-solution").disabled = !solution;
  byId("save-message").textContent = solution ? "" : "There is no solution to save until the game is won or solved.";
}

/** @type {Record<string, () => Promise<void>>} */
const ACTIONS = {
  async save() {
    await showChoices();
    showDialog(dialog);
  },
  async "save-cards"() {
    const { id, cards } = await api.files(currentGame());
    download(`cards${id}`, cards);
  },
  async "save-solution"() {
    const { id, solution } = await api.files(withSolution());
    download(`solution_cards${id}`, solution ?? "");
  },
  async "save-position"() {
    const game = currentGame();
    const { id, position } = await api.files(game);
    download(`cards${id}-move${game.moves.length}`, position);
  },
  async "save-store"() {
    const [whole, shown] = [withSolution(), currentGame()];
    const files = new Set([(await api.store(whole)).file]);
    if (shown.moves.length && shown.moves.length < whole.moves.length) files.add((await api.store(shown)).file);
    byId("save-message").textContent = `Kept as ${[...files].join("\nand ")}`;
  },
};

for (const [id, action] of Object.entries(ACTIONS)) {
  button(id).onclick = async () => {
    pause();
    await settled();
    await action();
  };
}
onChange(() => dialog.open && showChoices());
