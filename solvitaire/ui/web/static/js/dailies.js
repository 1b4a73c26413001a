/** The real daily challenges that the server has. */

import { api } from "./api.js";
import { gameOf } from "./names.js";

/** @type {import("./api.js").Schemas["Daily"][]} */
let dailies = [];

/** The oldest first. @param {string} game A game, or any of its variants. */
export async function dailiesOf(game) {
  if (!dailies.length) dailies = await api.dailies();
  return dailies.filter(({ variant }) => gameOf(variant) === gameOf(game));
}

/** `2017-01-06` becomes `6 Jan 2017`. @param {string} date */
export const dayName = (date) => new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
