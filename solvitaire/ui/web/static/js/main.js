/** The entry point: loads the other modules and starts the first game. */

import "./status.js";
import "./pointer.js";
import "./keyboard.js";
import "./card-files.js";
import "./editor.js";
import "./save.js";
import { start } from "./address.js";
import { board, draw } from "./board.js";
import { icon } from "./dom.js";
import { leadOn } from "./explorer.js";
import { state } from "./game-state.js";
import { showError } from "./messages.js";
import { loadSettings } from "./settings.js";
import { highlightNext } from "./solver.js";
import { loadVariants } from "./variants.js";

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.icon) button.prepend(icon(button.dataset.icon));
  if ("close" in button.dataset) button.onclick = () => button.closest("dialog")?.close();
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});

new ResizeObserver(() => {
  if (!state) return;
  draw(false);
  highlightNext();
}).observe(board);

await loadVariants();
const fault = await loadSettings().catch((error) => error);
await start();
if (fault) showError(fault);
if (state?.play.copied) await leadOn(); // A reload may have cut the search for the next plan short.
