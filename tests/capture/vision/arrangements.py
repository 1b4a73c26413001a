"""Random places for the piles, of the kinds that other programs use, as `Painting` takes them."""


def across(x, step, count=4, y=0):
    return [(x + number * step, y) for number in range(count)]


def down(x, step=1.5, count=4, y=1.64):
    return [(x, y + number * step) for number in range(count)]


def arrangement(game, style, rng):
    """The style needs a margin of two cards."""
    pitch, fan, top = style.pitch, style.fan_step, style.height + 0.3
    gap, drop = rng.uniform(1.05, pitch), style.height + rng.uniform(0.08, 0.3)
    left, shift = -rng.uniform(1.25, 1.8), rng.uniform(0, 0.6)
    right = {"klondike": 6, "freecell": 7, "spider": 9}.get(game, 6) * pitch
    choices = {
        "klondike": [
            {
                "stock": [(right, 0)],
                "waste": across(right - 1.1 - 2 * fan, fan),
                "foundation": across(0, gap),
            },
            {
                "stock": [(-shift, 0)],
                "waste": across(gap - shift, fan),
                "foundation": across(right + shift - 3 * gap, gap),
            },
            {
                "stock": [(right - left, top)],
                "waste": down(right - left, style.step, y=top + drop),
                "foundation": down(left, drop, y=top),
            },
        ],
        "freecell": [
            {"cell": across(right + shift - 3 * gap, gap), "foundation": across(-shift, gap)},
            {"cell": across(-shift, gap), "foundation": across(right + shift - 3 * gap, gap)},
            {"cell": down(left, drop, y=top), "foundation": down(right - left, drop, y=top)},
        ],
        "spider": [{"stock": across(right - 0.6, 0.15, 5)}, {"stock": down(left, 0.15, 5, top)}],
        "pyramid": [
            {"stock": [(left, 0)], "waste": [(left, drop)]},
            {"stock": [(-shift, 0)], "waste": [(gap - shift, 0)], "foundation": [(right + shift, 0)]},
            {"stock": [(right - gap + shift, 0)], "waste": [(right + shift, 0)]},
        ],
        "tripeaks": [{}],
    }
    return rng.choice(choices[game])
