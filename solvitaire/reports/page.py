"""A report as one HTML page, which runs no script and loads nothing."""

from dataclasses import dataclass, field

from jinja2 import Environment, PackageLoader, StrictUndefined

from solvitaire.batch.formatting import counted, duration, percent
from solvitaire.formats.text import one_line
from solvitaire.reports.histograms import lengths_plot, times_plot
from solvitaire.reports.summary import Group

MAX_NAMED = 1000


@dataclass
class Damage:
    """The entries that a report had to leave out."""

    count: int = 0
    named: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.count += 1
        if self.count <= MAX_NAMED:
            self.named.append(text)


def as_html(source: str, groups: list[Group], damage: Damage) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "counted": counted,
        "duration": duration,
        "percent": percent,
        "one_line": one_line,
        "number": "{:,}".format,
        "lengths_plot": lengths_plot,
        "times_plot": times_plot,
    }
    return environment.get_template("page.html").render(source=source, groups=groups, damage=damage)
