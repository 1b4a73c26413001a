/** The server's routes. Their types are generated from its own description of them. */

/** @typedef {import("../../node_modules/api").components["schemas"]} Schemas */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["View"]} View */
/** @typedef {Schemas["PileView"]} Pile */
/** @typedef {Schemas["Gesture"]} Gesture */
/** @typedef {Schemas["Progress"]} Progress */
/** @typedef {Schemas["Answer"]} Answer */
/** @typedef {Schemas["Board"]} Board */

const GONE = "The table's server does not answer. Start it again with: solvitaire play";

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
async function request(method, path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(
    (error) => {
      throw signal?.aborted ? error : new Error(GONE);
    },
  );
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(problem.detail);
}

/** @param {string} method @param {string} path @param {unknown} [body] */
const call = async (method, path, body) => (await request(method, path, body)).json();

export const api = {
  /** @type {(order: Record<string, string>) => Promise<Schemas["Dealt"]>} */
  deal: (order) => call("POST", "deal", order),
  /** @type {(game: Game) => Promise<View>} */
  view: (game) => call("POST", "view", game),
  /** @type {(sighting: Schemas["Sighting"]) => Promise<Game>} */
  reveal: (sighting) => call("POST", "reveal", sighting),
  /** @type {(uploads: Schemas["Uploads"]) => Promise<Schemas["Opened"]>} */
  open: (uploads) => call("POST", "open", uploads),
  /** @type {(game: Game) => Promise<Schemas["Files"]>} */
  files: (game) => call("POST", "files", game),
  /** @type {(variant: string, skip: number) => Promise<Schemas["Listing"]>} */
  shelf: (variant, skip) => call("GET", `games?skip=${skip}${variant && `&variant=${variant}`}`),
  /** @type {(entry: Schemas["Entry"]) => Promise<Game>} */
  stored: (entry) => call("GET", `games/${entry.variant}/${entry.id}`),
  /** @type {(game: Game) => Promise<Schemas["Stored"]>} */
  store: (game) => call("POST", "games", game),
  /** @type {(variant: string) => Promise<Board>} */
  blankBoard: (variant) => call("GET", `boards/${variant}`),
  /** @type {(game: Game) => Promise<Board>} */
  board: (game) => call("POST", "boards", game),
  /** @type {(board: Board) => Promise<Schemas["Review"]>} */
  review: (board) => call("POST", "boards/review", board),
  /** @type {() => Promise<Required<Schemas["Settings"]>>} */
  settings: () => call("GET", "settings"),
  /** @type {(changes: Schemas["Settings"]) => Promise<Required<Schemas["Settings"]>>} */
  changeSettings: (changes) => call("PATCH", "settings", changes),
  /** @type {(id: string) => Promise<void>} */
  stop: (id) => call("DELETE", `searches/${id}`),
};

/**
 * Runs a search to its answer. Aborting the signal hangs up, which ends it.
 * @param {Schemas["Question"]} question @param {AbortSignal} signal @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function search(question, signal, onProgress) {
  const response = await request("POST", "searches", question, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {Progress | Answer} */
      const report = JSON.parse(line);
      if (report.phase === "done") return report;
      onProgress(report);
    }
  }
  throw new Error(GONE);
}
