"""The fonts that training draws ranks in. DejaVu and Liberation are left out: the tests use those."""

import re
from functools import cache
from pathlib import Path

from tools.train_reader.packages import files

FAMILIES = """
    adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-libris adf-mekanus adf-oldania
    adf-romande adf-solothurn adf-tribun adf-universalis adf-verana agave allerta anonymous-pro arapey
    averia-serif-gwf b612 bebas-neue beteckna cabin cantarell cardo century-catalogue cherrybomb clear-sans
    cmu comfortaa comic-neue compagnon courier-prime crosextra-caladea crosextra-carlito dosis dotgothic16
    dustin ebgaramond elstob eurofurence fantasque-sans fanwood firacode freefont-ttf gfs-artemisia
    gfs-didot gfs-neohellenic go goudybookletter hack hermit inconsolata inter jetbrains-mono junction
    junicode jura karla klaudia-berenika lato league-mono league-spartan leckerli-one lemonada lindenhill
    linuxlibertine lmodern lobstertwo manrope monofur mononoki national-park ocr-b okolaks oldstandard
    open-sans opendin opendyslexic oxygen paratype play prociono quattrocento quicksand radisnoir reggae
    roadgeek roboto-slab roboto-unhinted rocknroll routed-gothic sil-andika sil-charis sil-gentium sora
    texgyre tiresias tlwg-purisa-ttf tlwg-typist-ttf tuffy uralic urw-base35 vlgothic vollkorn
    yanone-kaffeesatz yrsa-rasa yusei-magic
"""
"""Debian's packages, each without its prefix `fonts-`."""

_UNLIKE_CARDS = re.compile(
    r"ital|obli|slant|thin|hair|(extra|ultra).?light|math|symbol|D050|Z003|init|_K|I\.|flubber|wargames|"
    r"junkyard|swift|progenisis|abogado|winks|marked|it_wasn|balker|tamil|flatline|OCRB[EFX]|unifur|chanui",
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


@cache
def with_ornaments() -> Path:
    return files("fonts-symbola", "*.ttf")[0]


@cache
def with_emoji() -> Path:
    return files("fonts-noto-color-emoji", "*.ttf")[0]
