"""Numbers as spreadsheets write them: 0.125, 12,5 %, 1 234, 1,234.5, 1.2E-05."""

import re
from contextlib import suppress

from babel import Locale
from babel.numbers import get_group_symbol, parse_decimal

from solvitaire.ladder.inputs import LadderError

_LOCALE_BY_DECIMAL_MARK = {".": Locale("en"), ",": Locale("de")}
_NUMBER = re.compile(r"([+-]?)([\d.,][\d.,\s'’]*)([eE][+-]?\d+)?")


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes sense of it. A percent sign is ignored."""
    if not (match := _NUMBER.fullmatch(cell.strip("%").strip().replace("−", "-"))):
        return {}
    (sign, digits, exponent), values = match.groups(""), {}
    for mark, locale in _LOCALE_BY_DECIMAL_MARK.items():
        grouped = re.sub(r"[\s'’]", get_group_symbol(locale), digits)
        with suppress(ValueError, ArithmeticError):
            values[mark] = float(f"{sign}{parse_decimal(grouped, locale, strict=True):f}{exponent}")
    if len(values) == 2 and set(cell) & set("%eE"):  # 12.345% and 1.200E+03 have no thousands.
        return {mark: value for mark, value in values.items() if value == min(values.values())}
    return values


def whole_number(cell: str) -> int | None:
    """A count. Of the two readings of 1,000, that is the thousand."""
    values = [value for value in readings(cell).values() if value >= 0 and value.is_integer()]
    return int(max(values)) if values and "%" not in cell else None


def read_column(cells: dict[int, str], counts_people: bool, delimiter: str) -> list[float]:
    """The amounts in a column, given by line. One decimal mark, and one unit, must fit them all."""
    options = {line: readings(cell) for line, cell in cells.items()}
    marks = {".", ","}
    percent = any("%" in cell for cell in cells.values())
    for line, values in options.items():
        where = f"line {line}: {cells[line]!r}"
        if not values or not all(0 <= value < 1e100 for value in values.values()):
            raise LadderError(f"{where} is not a share or a number of players")
        if percent and "%" not in cells[line] and any(values.values()):
            raise LadderError(f"{where} has no percent sign, but other rows have; write them all alike")
        marks &= values.keys()
        if not marks:
            raise LadderError(f"{where} has another decimal mark than the rows above; write them all alike")
    unclear = [line for line, values in options.items() if len({values[mark] for mark in marks}) > 1]
    if not unclear:
        mark = marks.pop()
    elif delimiter == "," and "." in cells[unclear[0]]:
        mark = "."
    elif counts_people:
        mark = "." if "," in cells[unclear[0]] else ","
    else:
        raise LadderError(
            f"line {unclear[0]}: {cells[unclear[0]]!r} may have a decimal mark or a thousands separator; "
            'head the column "players" if it counts them, or else add percent signs or a decimal place'
        )
    return [values[mark] for values in options.values()]
