/** The server's routes. Their types are generated from its OpenAPI description. */

/** @typedef {import("../../node_modules/api").components["schemas"]} Schemas */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["View"]} View */
/** @typedef {Schemas["PileView"]} Pile */
/** @typedef {Schemas["Gesture"]} Gesture */
/** @typedef {Schemas["Progress"]} Progress */
/** @typedef {Schemas["SearchResult"]} SearchResult */
/** @typedef {Schemas["PlanResult"]} PlanResult */
/** @typedef {Schemas["Board"]} Board */

const SERVER_DOWN = "The table's server does not answer. Start it again with: solvitaire play";

/** @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
async function request(method, path, body, signal) {
  const content =
    body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, { method, signal, ...content }).catch((error) => {
    throw signal?.aborted ? error : new Error(SERVER_DOWN);
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(problem.detail);
}

/** @param {string} method @param {string} path @param {unknown} [body] */
const call = async (method, path, body) => (await request(method, path, body)).json();

export const api = {
  /** @type {() => Promise<Schemas["VariantInfo"][]>} */
  variants: () => call("GET", "variants"),
  /** @type {() => Promise<Schemas["Daily"][]>} */
  dailies: () => call("GET", "dailies"),
  /** @type {(body: Record<string, string>) => Promise<Schemas["NewGame"]>} */
  deal: (body) => call("POST", "deal", body),
  /** @type {(game: Game) => Promise<View>} */
  view: (game) => call("POST", "view", game),
  /** @type {(body: Schemas["RevealRequest"]) => Promise<Game>} */
  reveal: (body) => call("POST", "reveal", body),
  /** @type {(body: Schemas["NextBoardRequest"]) => Promise<Game>} */
  nextBoard: (body) => call("POST", "next-board", body),
  /** @type {(game: Game) => Promise<Schemas["NamedCard"][]>} */
  namedCards: (game) => call("POST", "named-cards", game),
  /** @type {(body: Schemas["CorrectionRequest"]) => Promise<Game>} */
  correct: (body) => call("POST", "corrections", body),
  /** @type {(uploads: Schemas["Uploads"]) => Promise<Schemas["OpenedFiles"]>} */
  open: (uploads) => call("POST", "open", uploads),
  /** @type {(game: Game) => Promise<Schemas["Files"]>} */
  files: (game) => call("POST", "files", game),
  /** @type {(variant: string, skip: number) => Promise<Schemas["SavedGamePage"]>} */
  savedGames: (variant, skip) => call("GET", `games?skip=${skip}${variant && `&variant=${variant}`}`),
  /** @type {(entry: Schemas["SavedGame"]) => Promise<Game>} */
  stored: (entry) => call("GET", `games/${entry.variant}/${entry.id}`),
  /** @type {(entry: Schemas["SavedGame"]) => Promise<Game>} */
  unfinished: (entry) => call("GET", `games/${entry.variant}/${entry.id}/unfinished`),
  /** @type {(game: Game) => Promise<Schemas["Stored"]>} */
  store: (game) => call("POST", "games", game),
  /** @type {(variant: string) => Promise<Board>} */
  blankBoard: (variant) => call("GET", `boards/${variant}`),
  /** @type {(game: Game) => Promise<Board>} */
  board: (game) => call("POST", "boards", game),
  /** @type {(board: Board) => Promise<Schemas["BoardReview"]>} */
  review: (board) => call("POST", "boards/review", board),
  /** @type {(image: Blob, variant: string) => Promise<Schemas["ReadBoard"]>} */
  screenshot: (image, variant) => call("POST", `screenshots?variant=${variant}`, image),
  /** @type {() => Promise<Required<Schemas["Settings"]>>} */
  settings: () => call("GET", "settings"),
  /** @type {(changes: Schemas["Settings"]) => Promise<Required<Schemas["Settings"]>>} */
  changeSettings: (changes) => call("PATCH", "settings", changes),
  /** @type {(id: string) => Promise<void>} */
  stop: (id) => call("DELETE", `searches/${id}`),
};

/**
 * Runs a search to its answer. Aborting the signal closes the connection, which ends the search.
 * @param {string} path @param {unknown} body @param {AbortSignal} signal @param {(progress: Progress) => void} onProgress
 */
async function stream(path, body, signal, onProgress) {
  const response = await request("POST", path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const report = JSON.parse(line);
      if (report.phase === "done") return report;
      onProgress(report);
    }
  }
  throw new Error(SERVER_DOWN);
}

/** @template Q, A @typedef {(body: Q, signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<A>} Search */

/** @type {Search<Schemas["SearchRequest"], SearchResult>} */
export const search = (...parts) => stream("searches", ...parts);
/** @type {Search<Schemas["PlanRequest"], PlanResult>} */
export const plan = (...parts) => stream("plans", ...parts);
