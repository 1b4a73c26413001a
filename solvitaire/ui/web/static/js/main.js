/** Puts the page together. */

import "./status.js";
import "./pointer.js";
import "./keys.js";
import "./files.js";
import "./editor.js";
import { start } from "./dealing.js";
import { icon } from "./dom.js";
import { draw, felt } from "./felt.js";
import { now } from "./game.js";
import { complain } from "./notes.js";
import { loadSettings } from "./settings.js";
import { markNext } from "./solver.js";
import { VARIANTS } from "./words.js";

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.icon) button.prepend(icon(button.dataset.icon));
  if ("close" in button.dataset) button.onclick = () => button.closest("dialog")?.close();
}
for (const select of document.querySelectorAll("select.variants")) {
  select.append(...Object.entries(VARIANTS).map(([value, name]) => new Option(name, value)));
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});

new ResizeObserver(() => {
  if (!now) return;
  draw(false);
  markNext();
}).observe(felt);

const fault = await loadSettings().catch((error) => error);
await start();
if (fault) complain(fault);
