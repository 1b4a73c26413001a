"""Writes the Grafana dashboard: `python -m tools.cluster.dashboard`."""

from pathlib import Path
from typing import Any

from grafana_foundation_sdk.builders import common, dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.common import BigValueColorMode, DataSourceRef
from grafana_foundation_sdk.models.dashboard import Threshold, ThresholdsMode

PATH = Path(__file__).parents[2] / "deploy" / "grafana" / "dashboards" / "solvitaire.json"
SOURCE = DataSourceRef(type_val="prometheus", uid="prometheus")

# Every worker reports the same queue, so its figures are taken with max, never summed.
LEFT = "max(solvitaire_unfinished_deals)"


def rate(metric: str, by: str = "") -> str:
    return f"sum{f' by ({by}) ' if by else ''}(rate(solvitaire_{metric}[$__rate_interval]))"


def quantile(share: float, metric: str, by: str) -> str:
    return f"histogram_quantile({share}, {rate(f'{metric}_bucket', f'le, {by}')})"


def figure(title: str, unit: str, query: str, colours: tuple[str, str] = ("text", "text")) -> Any:
    """A single number, in the first colour below one and in the second from there up."""
    steps = [Threshold(color=colours[0]), Threshold(value=1, color=colours[1])]
    return (
        stat.Panel()
        .title(title)
        .datasource(SOURCE)
        .unit(unit)
        .no_value("-")
        .color_mode(BigValueColorMode.VALUE)
        .reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]))
        .thresholds(dashboard.ThresholdsConfig().mode(ThresholdsMode.ABSOLUTE).steps(steps))
        .with_target(prometheus.Dataquery().expr(query).instant().ref_id("A"))
        .span(4)
        .height(4)
    )


def graph(title: str, unit: str, queries: dict[str, str], span: int = 8) -> Any:
    panel = timeseries.Panel().title(title).datasource(SOURCE).unit(unit).min(0).span(span).height(8)
    panel.legend(common.VizLegendOptions().show_legend(True))
    for name, (legend, query) in zip("ABC", queries.items(), strict=False):
        panel.with_target(prometheus.Dataquery().expr(query).legend_format(legend).ref_id(name))
    return panel


def rows() -> dict[str, list[Any]]:
    errors = 'round(sum(increase(solvitaire_deals_total{result="error"}[$__range])))'
    failures = 'deals_total{result=~"undecided|error"}'
    mistakes, move = ("misreads", "recoveries"), "capture_move_seconds"
    faults = ("redeliveries", "refusals", "store_errors")
    done, total = (f"max by (name) (solvitaire_run_{name})" for name in ("results", "deals"))
    return {
        "Is the run moving, and when will it end?": [
            figure("Deals a second", "short", rate("deals_total")),
            figure("Deals left", "locale", LEFT),
            figure("Time left", "dtdurations", f"{LEFT} / (sum(rate(solvitaire_deals_total[2m])) > 0)"),
            figure("Workers", "none", "sum(solvitaire_broker_up) or vector(0)", ("red", "green")),
            figure("Slots busy", "percentunit", "sum(solvitaire_busy_slots) / sum(solvitaire_slots)"),
            figure("Errors", "locale", errors, ("green", "red")),
            graph(
                "Deals a second, by game", "short", {"{{variant}}": rate("deals_total", "variant") + " > 0"}
            ),
            graph("Deals a second, by result", "short", {"{{result}}": rate("deals_total", "result")}),
            graph("Deals waiting", "short", {"{{queue}}": "max by (queue) (solvitaire_queue_depth)"}),
            graph("Progress of each named run", "percentunit", {"{{name}}": f"{done} / {total}"}, 12),
            graph("Deals left in each named run", "short", {"{{name}}": f"{total} - {done}"}, 12),
        ],
        "What is slow?": [
            graph("Median search", "s", {"{{variant}}": quantile(0.5, "solve_seconds", "variant") + " > 0"}),
            graph("Slowest 1%", "s", {"{{variant}}": quantile(0.99, "solve_seconds", "variant") + " > 0"}),
            graph(
                "Wait in the queue, 95%", "s", {"{{queue}}": quantile(0.95, "queue_wait_seconds", "queue")}
            ),
            graph(
                "Moves tried a second", "short", {"{{variant}}": rate("nodes_total", "variant") + " > 0"}, 6
            ),
            graph("Moves saved a second by improving", "short", {"saved": rate("moves_saved_total")}, 6),
            graph("Table memory", "bytes", {"{{instance}}": "solvitaire_table_bytes"}, 6),
            graph("Table fill", "percentunit", {"{{instance}}": "solvitaire_table_fill_ratio"}, 6),
        ],
        "What fails?": [
            graph(
                "Undecided deals and errors, a second",
                "short",
                {"{{variant}} {{result}}": rate(failures, "variant, result") + " > 0"},
            ),
            graph(
                "Faults a second", "short", {name.replace("_", " "): rate(f"{name}_total") for name in faults}
            ),
            graph(
                "Workers in touch with the broker", "bool_yes_no", {"{{instance}}": "solvitaire_broker_up"}
            ),
        ],
        "How do the capture nodes play?": [
            graph(
                "Games an hour", "short", {"{{result}}": "3600 * " + rate("capture_games_total", "result")}
            ),
            graph(
                "Mishaps an hour",
                "short",
                {name: "3600 * " + rate(f"capture_{name}_total") for name in mistakes},
            ),
            graph(
                "Time per move",
                "s",
                {"{{instance}}": " / ".join(rate(f"{move}_{part}", "instance") for part in ("sum", "count"))},
            ),
        ],
    }


def render() -> str:
    board = dashboard.Dashboard("Solvitaire").uid("solvitaire").refresh("10s").time("now-1h", "now")
    for question, panels in rows().items():
        board.with_row(dashboard.Row(question))
        for panel in panels:
            board.with_panel(panel)
    return JSONEncoder(sort_keys=True, indent=2).encode(board.build()) + "\n"


if __name__ == "__main__":
    PATH.write_text(render())
