/** Watching a solution: its list of moves, the slider and the buttons. */

import { button, byId, find, icon, make } from "./dom.js";
import { change, goTo, onChange, redo, restart, state, undo } from "./game-state.js";
import { CARD, isRed, moveName, spokenText, withSymbols } from "./names.js";
import { settings } from "./settings.js";

const list = byId("move-list");
const slider = find("slider", HTMLInputElement);

/** A token for the current playback, by which an older one sees that it has been stopped. @type {object | null} */
let run = null;
/** @type {string[]} */
let listed = [];
/** Where the slider was let go, until the table has caught up. @type {number | null} */
let wanted = null;

/** @param {object | null} next */
function setRun(next) {
  if (Boolean(run) !== Boolean(next)) {
    button("play").replaceChildren(icon(next ? "pause" : "play"));
    button("play").ariaLabel = next ? "Pause" : "Play through";
  }
  run = next;
}

export const pause = () => setRun(null);

/** @param {number} [delay] Seconds between moves, if not the setting's. */
export async function playThrough(delay) {
  const own = {};
  setRun(own);
  while (
    run === own &&
    (await goTo((cursor) => cursor + Number(run === own))) &&
    state.play.cursor < state.play.line.length
  ) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * (delay ?? settings.playback_delay)));
  }
  if (run === own) pause();
}

export const togglePlay = () => (run ? pause() : playThrough());

/** @param {string} move @param {number} index */
function entry(move, index) {
  const words = moveName(move)
    .split(CARD)
    .map((text, odd) => (odd % 2 ? make("b", { className: isRed(text) ? "red" : "" }, withSymbols(text)) : text));
  const onclick = () => jump(() => goTo(() => index));
  return make("li", {}, make("button", { tabIndex: -1, ariaLabel: spokenText(moveName(move)), onclick }, ...words));
}

function showLine() {
  const { line, cursor } = state.play;
  if (line !== listed) list.replaceChildren(...line.map(entry));
  listed = line;
  for (const [index, item] of list.querySelectorAll("button").entries()) {
    item.classList.toggle("made", index < cursor);
    item.ariaCurrent = index === cursor ? "step" : null;
  }
  const next = list.children[Math.min(cursor, line.length - 1)];
  if (next instanceof HTMLElement) list.scrollTop = next.offsetTop - (list.clientHeight - next.offsetHeight) / 2;
  byId("playback-title").textContent = `Move ${cursor} of ${line.length}`;
  slider.max = String(line.length);
  slider.valueAsNumber = wanted ?? cursor;
  for (const id of ["first", "back"]) button(id).disabled = cursor === 0;
  for (const id of ["play", "forward", "last"]) button(id).disabled = cursor === line.length;
}

export function showPanel() {
  byId("panel").hidden = ["advice", "playback", "search"].every((id) => byId(id).hidden);
}

onChange((before) => {
  if (before?.play.id !== state.play.id || state.play.advice) pause();
  byId("advice").hidden = !state.play.advice;
  byId("playback").hidden = !state.play.guided || Boolean(state.play.advice);
  showPanel();
  if (state.play.guided) showLine();
});

/** @param {() => unknown} go */
function jump(go) {
  pause();
  go();
}

const JUMPS = {
  undo,
  redo,
  restart,
  back: undo,
  forward: redo,
  first: () => goTo(() => 0),
  last: () => goTo(() => Infinity),
};
for (const [id, go] of Object.entries(JUMPS)) button(id).onclick = () => jump(go);
button("play").onclick = togglePlay;
button("playback-close").onclick = () => jump(() => change(() => ({ guided: false })));

// A quick drag skips the positions that it has already passed.
slider.oninput = () => {
  wanted = slider.valueAsNumber;
  jump(() =>
    goTo((cursor) => {
      const target = wanted ?? cursor;
      wanted = null;
      return target;
    }),
  );
};
