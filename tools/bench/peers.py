"""Time to a verdict, and length of solutions, on the reference deals and one core."""

from statistics import mean

from solvitaire import Variant
from tools.bench.timing import corpus, fc_solve, show, solve

YARDSTICK_DEALS = 4000
RECORDED = {
    Variant.KLONDIKE3: ("lonelybot", 39.1),
    Variant.KLONDIKE1: ("lonelybot", 11.8),
    Variant.SPIDER1: ("coolo/spider", 15.313),
    Variant.SPIDER2: ("coolo/spider", 24.452),
    Variant.SPIDER4: ("coolo/spider", 152.0),
    Variant.PYRAMID: ("solitaire-player", 71.696),
    Variant.TRIPEAKS: ("solitaire-player", 54.935),
}
"""Each peer's time for the set, as a multiple of fc-solve's for its first 4,000 games on the same machine."""
DEALS = dict.fromkeys((Variant.SPIDER1, Variant.SPIDER2, Variant.SPIDER4), 100) | {
    Variant.KLONDIKE3: 1000,
    Variant.KLONDIKE1: 500,
    Variant.FREECELL: 1000,
    Variant.PYRAMID: 200,
    Variant.TRIPEAKS: 500,
}
SECONDS_TO_IMPROVE = dict.fromkeys((Variant.KLONDIKE3, Variant.KLONDIKE1, Variant.SPIDER4), 2) | {
    Variant.FREECELL: 0.3,
    Variant.SPIDER1: 1,
    Variant.SPIDER2: 1,
    Variant.PYRAMID: 5,
    Variant.TRIPEAKS: 5,
}


def decide() -> None:
    show(
        "Set",
        "Deals",
        "Search, s",
        "Outside it, ms a deal",
        "Undecided",
        "Mean moves",
        "Peer",
        "Times as fast",
    )
    for variant in Variant:
        deals, answers = corpus(variant)
        deals = deals[: DEALS[variant]]
        _, start = (solve(deals[:1], "--jobs", 1, "--time-limit", 0.001) for _ in ("compile", "time"))
        run = solve(deals, "--jobs", 1, "--time-limit", 10)
        assert all(row["result"] in ("undecided", answers[row["name"]].verdict) for row in run.rows)
        if variant in RECORDED:
            peer, seconds = RECORDED[variant][0], RECORDED[variant][1] * fc_solve(YARDSTICK_DEALS)
        else:
            peer, seconds = "fc-solve", fc_solve(len(deals))
        outside = (run.cpu - start.cpu - run.searching) / len(deals)
        figures = f"{run.searching:.2f}", f"{1000 * outside:.1f}", run.verdicts["undecided"]
        show(variant, len(deals), *figures, f"{run.mean_moves:.1f}", peer, f"{seconds / run.searching:.1f}")


def shorten() -> None:
    show("Set", "Seconds a deal", "Mean moves", "Best known", "Proved shortest, of 40")
    for variant in Variant:
        deals, answers = corpus(variant)
        best = {name: answer.best_moves for name, answer in answers.items() if answer.best_moves}
        deals = [deal for deal in deals if deal.name in best][:40]
        run = solve(deals, "--jobs", 1, "--improve", SECONDS_TO_IMPROVE[variant])
        known = mean(best[deal.name] for deal in deals)
        proved = sum(row["optimal"] for row in run.rows)
        show(variant, SECONDS_TO_IMPROVE[variant], f"{run.mean_moves:.2f}", f"{known:.2f}", proved)


def credit() -> None:
    show("Set", "Decided by credit search in 2 s, of the first 60")
    for variant in Variant:
        if variant is not Variant.SPIDER4:
            run = solve(corpus(variant)[0][:60], "--strategy", "credit", "--time-limit", 2)
            show(variant, len(run.rows) - run.verdicts["undecided"])
