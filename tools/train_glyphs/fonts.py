"""The fonts that training draws ranks in. DejaVu and Liberation are left out: the tests use those."""

import re
from functools import cache
from pathlib import Path

from tools.train_glyphs.packages import files

FAMILIES = """
    adf-accanthis adf-gillius adf-ikarius adf-tribun adf-universalis adf-verana agave averia-serif-gwf b612
    bebas-neue cabin cantarell cardo century-catalogue clear-sans comfortaa comic-neue crosextra-caladea
    crosextra-carlito dosis dustin ebgaramond firacode freefont-ttf go goudybookletter hack inconsolata
    jetbrains-mono junction jura karla lato league-mono league-spartan lemonada linuxlibertine lmodern
    manrope mononoki ocr-b okolaks oldstandard open-sans opendin oxygen paratype play quattrocento quicksand
    radisnoir roadgeek roboto-slab roboto-unhinted routed-gothic sil-andika sil-charis sora tuffy urw-base35
    vlgothic vollkorn yanone-kaffeesatz
"""
"""Debian's packages, each without its prefix `fonts-`."""

_UNLIKE_CARDS = re.compile(
    r"ital|obli|slant|thin|hair|(extra|ultra).?light|math|symbol|D050|Z003|init|_K|I\.|flubber|wargames|"
    r"junkyard|swift|progenisis|abogado|winks|marked|it_wasn|balker|tamil|flatline|OCRB[EX]",
    re.IGNORECASE,
)


@cache
def families() -> list[list[Path]]:
    """The upright text fonts of each package."""
    found = (files(f"fonts-{family}", "*.[ot]tf") for family in FAMILIES.split())
    return [[path for path in paths if not _UNLIKE_CARDS.search(path.name)] for paths in found]


@cache
def with_suits() -> list[Path]:
    return [
        *files("fonts-freefont-ttf", "FreeSerif.ttf"),
        *files("fonts-freefont-ttf", "FreeMono.ttf"),
        *files("fonts-urw-base35", "NimbusSans-Regular.otf"),
        *files("fonts-symbola", "*.ttf"),
        *files("fonts-vlgothic", "VL-Gothic*.ttf"),
        *files("fonts-go", "Go-Regular.ttf"),
    ]
