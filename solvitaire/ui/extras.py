"""What to say when an optional dependency is missing."""


def missing_extra(needed_by: str, extra: str) -> str:
    """`uv tool install` replaces the extras that were installed before, so it is given them all."""
    return (
        f'{needed_by} needs the "{extra}" extra. In Solvitaire\'s folder, run: pip install ".[{extra}]"'
        ' (or, if uv installed it: uv tool install ".[capture,ladder,play]")'
    )
