/** The settings: four from the user's settings file, and two that only this browser keeps. */

import { api } from "./api.js";
import { button, field, find, onSubmit } from "./dom.js";
import { change } from "./game-state.js";
import { showDialog, showError } from "./messages.js";

const STORAGE_KEY = "solvitaire choices 1";

const dialog = find("settings-dialog", HTMLDialogElement);
const form = find("settings-form", HTMLFormElement);

/** These defaults apply only while the settings file cannot be read. */
export const settings = { improve_seconds: 0, playback_delay: 0.4, single_click: false, no_pause: false };

/** @returns {{badge: boolean, credit: boolean}} */
const stored = () => ({ badge: true, credit: false, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") });

/** For this visit: the address can override what is stored. */
export const browserSettings = stored();
if (new URLSearchParams(location.search).get("badge") === "off") browserSettings.badge = false;

/** @param {number} seconds @param {number} improve @returns {Omit<import("./api.js").Schemas["SearchRequest"], "cards" | "moves">} */
export const searchOptions = (seconds, improve) => ({
  time_limit: seconds,
  improve,
  strategy: browserSettings.credit ? "credit" : "auto",
});

export async function loadSettings() {
  Object.assign(settings, await api.settings());
}

button("settings").onclick = async () => {
  const fault = await loadSettings().catch((error) => error); // The console may have changed them.
  for (const [name, value] of Object.entries({ ...settings, ...browserSettings })) {
    Object.assign(field(form, name) ?? {}, typeof value === "boolean" ? { checked: value } : { value });
  }
  showDialog(dialog);
  if (fault) showError(fault);
};

onSubmit(form, async () => {
  const changes = Object.fromEntries(
    Object.entries(browserSettings).flatMap(([name, was]) => (field(form, name).checked === was ? [] : [[name, !was]])),
  );
  Object.assign(browserSettings, changes);
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...stored(), ...changes }));
  const saved = await api.changeSettings({
    improve_seconds: field(form, "improve_seconds").valueAsNumber,
    playback_delay: field(form, "playback_delay").valueAsNumber,
    single_click: field(form, "single_click").checked,
    no_pause: field(form, "no_pause").checked,
  });
  Object.assign(settings, saved);
  await change(() => ({}));
  dialog.close();
});
