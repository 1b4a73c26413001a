"""The tables of a results file, and how a row is written in them. docs/stores.md describes them to users.

Stored files depend on all of this. A change needs a new FORMAT, and a migration from the old one.
"""

from typing import Any

from solvitaire.formats.cards import clean_name
from solvitaire.formats.text import one_line
from solvitaire.rules import ALL_VARIANTS
from solvitaire.rules.limits import Limits
from solvitaire.rules.move_codes import CARDS_BY_CODE
from solvitaire.rules.results import Verdict
from solvitaire.store.row import Row

APPLICATION_ID = int.from_bytes(b"Solv")
FORMAT = 1

LIMIT_COLUMNS = {
    "time_limit": "time_limit",
    "node_limit": "nodes",
    "memory_limit": "memory",
    "improve": "improve",
    "improve_nodes": "improve_nodes",
    "strategy": "strategy",
    "seed": "seed",
    "threads": "threads",
}
"""With the field of `Limits` that each holds."""
SEARCH_COLUMNS = ("solver", *LIMIT_COLUMNS)
DEAL_COLUMNS = ("id", "name", "game", "options", "number", "cards")
RESULT_COLUMNS = (
    *("result", "optimal", "score", "value", "nodes", "seconds"),
    *("moves_saved", "message", "search", "line"),
)

CREATE = (
    """CREATE TABLE searches (
    search INTEGER PRIMARY KEY,
    solver TEXT NOT NULL,
    time_limit REAL,
    node_limit INTEGER,
    memory_limit INTEGER,
    improve REAL,
    improve_nodes INTEGER,
    strategy TEXT,
    seed INTEGER,
    threads INTEGER
)""",
    f"CREATE INDEX searches_by_limits ON searches ({', '.join(SEARCH_COLUMNS)})",
    """CREATE TABLE deals (
    place INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    number INTEGER,
    cards BLOB,
    result TEXT NOT NULL,
    optimal INTEGER NOT NULL,
    score INTEGER NOT NULL,
    value INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    seconds REAL NOT NULL,
    moves_saved INTEGER NOT NULL,
    message TEXT NOT NULL,
    search INTEGER NOT NULL REFERENCES searches,
    line BLOB NOT NULL
)""",
    f"""CREATE VIEW results AS
SELECT id, name, game, options, number, result, length(line) / 2 AS moves, optimal, score, value,
    nodes, seconds, moves_saved, message, {", ".join(SEARCH_COLUMNS)}
FROM deals LEFT JOIN searches USING (search)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

VARIANTS = {str(variant): variant for variant in ALL_VARIANTS}
VERDICTS = {verdict.value: verdict for verdict in Verdict}
_GAME_NAMES = {variant: name for name, variant in VARIANTS.items()}
_RESULT_NAMES = {verdict: name for name, verdict in VERDICTS.items()}
_TYPES = (str, str, str, int, int, int, float, int, str, bytes)

FIRST_CARD_BYTE = 128
_CARD_WORDS = {FIRST_CARD_BYTE + code: f" {card}" for code, card in CARDS_BY_CODE.items() if card}
_CARD_BYTES = {word[1:]: chr(byte) for byte, word in _CARD_WORDS.items()}

Search = tuple[str, Limits | None]
"""A solver and its limits, which many results share."""


def search_values(solver: str, limits: Limits | None) -> tuple[object, ...]:
    return one_line(solver), *(getattr(limits, name, None) for name in LIMIT_COLUMNS.values())


def read_search(solver: Any, *values: Any) -> Search:
    """Limits that are damaged count as unknown."""
    known = Limits(**dict(zip(LIMIT_COLUMNS.values(), values, strict=True)))
    numbers = (known.time_limit, known.nodes or 0, known.memory or 0)
    sound = isinstance(known.strategy, str) and all(isinstance(number, int | float) for number in numbers)
    return str(solver), known if sound else None


def row_values(row: Row, search: int) -> tuple[object, ...]:
    """For DEAL_COLUMNS and RESULT_COLUMNS. sqlite3 binds these types faster than enums, bools and bytes."""
    return (
        row.id,
        clean_name(row.name),
        _GAME_NAMES[row.variant],
        row.options,
        row.number,
        pack_cards(row.cards) if row.number is None else None,
        _RESULT_NAMES[row.verdict],
        int(row.optimal),
        row.score,
        row.value,
        row.nodes,
        int(row.seconds * 1e6 + 0.5) / 1e6,  # As a solution file rounds it; `round` is slow.
        row.moves_saved,
        row.message and one_line(row.message),
        search,
        bytearray(row.line),
    )


def read_row(values: tuple[Any, ...], searches: dict[int, Search], file: str) -> Row:
    """The reverse of `row_values`. Raises ValueError if the values are not such as it gives."""
    id, name, game, options, number, cards, result, optimal, score, value = values[:10]
    nodes, seconds, saved, message, search, line = values[10:]
    typed = (id, name, options, score, value, nodes, seconds, saved, message, line)
    has_cards = type(cards) is bytes if number is None else type(number) is int
    if tuple(map(type, typed)) != _TYPES or not has_cards or len(line) % 2 or not 0 <= seconds < 1e12:
        raise ValueError("a column holds the wrong kind of value")
    if game not in VARIANTS or result not in VERDICTS or search not in searches:
        raise ValueError("its game, result or search is unknown")
    row = Row(id, name, VARIANTS[game], unpack_cards(cards) if number is None else "", options, number)
    row.verdict, row.line, row.optimal, row.score = VERDICTS[result], line, bool(optimal), score
    row.value, row.nodes, row.seconds, row.moves_saved, row.message = value, nodes, seconds, saved, message
    (row.solver, row.limits), row.stored, row.file = searches[search], True, file
    return row


def pack_cards(text: str) -> bytearray:
    """A canonical text is ASCII. Each card in it, with the space before it, becomes one byte above 127."""
    words = text.replace("\n", " \n").split(" ")
    packed = "".join([_CARD_BYTES.get(word) or f" {word}" for word in words])
    return bytearray(packed[1:].replace(" \n", "\n"), "latin-1")


def unpack_cards(packed: bytes) -> str:
    return packed.decode("latin-1").translate(_CARD_WORDS)
