"""Lists of deal numbers, as people type them."""

import re


def parse_ranges(text: str) -> list[range]:
    """Reads `7`, `1-100` or `3,5,8`. Raises ValueError."""
    if unclear := re.search(r"\b\d{1,3},\d{3}\b", text):
        raise ValueError(f"is {unclear[0]} one number or two? Leave out the comma, or put a space after it")
    ranges = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [text]:
        match = re.fullmatch(r"#?(\d{1,30})(?:-(\d{1,30}))?", part)
        if not match:
            raise ValueError(f"{part[:40]!r} is not a number or a range such as 1-100")
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
        if not ranges[-1]:
            raise ValueError(f"the range {part} runs backwards")
    return ranges
