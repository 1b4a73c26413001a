/** The one search that the player has asked for: its panel, its bars and its Cancel button. */

import { api } from "./api.js";
import { button, byId } from "./dom.js";
import { hasMoved, onChange, state } from "./game-state.js";
import { showMessage } from "./messages.js";
import { counted } from "./names.js";
import { pause, showPanel } from "./playback.js";
import { clearBars, showBars } from "./search-bars.js";

/** @import { Progress } from "./api.js" */

export const TIME_LIMIT = 60;
const PANEL_DELAY_MS = 250; // A quick answer should not shake the table by opening the panel.

/** @type {{controller: AbortController, again: () => unknown, latest?: Progress} | null} */
let running = null;

export const isSearching = () => running !== null;

/** Ends the search, keeping a solution if it has one. */
export function cancel() {
  if (running?.latest?.best_length != null) api.stop(running.latest.id);
  else if (running) {
    abort();
    showMessage("The search was cancelled.");
  }
}

function abort() {
  running?.controller.abort();
  running = null;
  button("cancel").hidden = true;
  byId("search").hidden = true;
  showPanel();
}

/** @param {Progress} progress @param {number} allowed */
function showProgress(progress, allowed) {
  const { phase, best_length: best } = progress;
  const titles = { starting: "Starting…", compiling: "Compiling…", searching: "Searching…" };
  byId("search-title").textContent = best === null ? titles[phase] : `Improving on ${counted(best, "move")}…`;
  button("cancel").textContent = best === null ? "Cancel" : "Use this";
  byId("compiling").hidden = phase !== "compiling";
  showBars(progress, allowed);
}

/**
 * Runs a search in place of any other. A move meanwhile aborts it, and offers to call `again`.
 * @template T
 * @param {(signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<T>} run
 * @param {{seconds: number, again: () => unknown, usable: boolean}} options
 *   `usable` says whether a solution that is found on the way would answer the player.
 */
export async function inPanel(run, { seconds, again, usable }) {
  abort();
  pause();
  showMessage("");
  clearBars();
  /** @type {NonNullable<typeof running>} */
  const own = { controller: new AbortController(), again };
  running = own;
  button("cancel").hidden = false;
  const timer = setTimeout(() => {
    if (running === own) byId("search").hidden = byId("panel").hidden = false;
  }, PANEL_DELAY_MS);
  try {
    return await run(own.controller.signal, (progress) => {
      own.latest = usable ? progress : { ...progress, best_length: null };
      showProgress(own.latest, seconds);
    });
  } finally {
    clearTimeout(timer);
    if (running === own) abort();
  }
}

/** @param {() => unknown} again */
export const showOvertaken = (again) =>
  showMessage("The position changed, so the search was ended.", { label: "Search again", run: again });

onChange((before) => {
  if (!running || !hasMoved(before)) return;
  if (before?.play.id === state.play.id) showOvertaken(running.again);
  abort();
});

button("cancel").onclick = cancel;
