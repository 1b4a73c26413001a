from dataclasses import replace

import numpy as np

from solvitaire.capture.vision.card_backs import Strip, count_backs
from solvitaire.capture.vision.consistency import colour_penalties, rank_penalties
from solvitaire.capture.vision.detection import detect
from solvitaire.capture.vision.identification import MIN_MARGIN
from solvitaire.capture.vision.pictures import Box
from solvitaire.rules import Variant
from solvitaire.rules.cards import KING, PACK, SUITS
from solvitaire.rules.dealing import shuffled
from tests.capture.vision.painter import Painting


def test_a_3_that_the_network_takes_for_a_5_is_found_out_by_the_others():
    outlines = detect(Painting(shuffled(Variant.FREECELL, 7)).picture).outlines
    three, *others = sorted(outlines.faces, key=lambda face: -face.ranks[2])
    faces = [replace(three, ranks=np.eye(13)[4]), *others]
    penalties = rank_penalties(outlines.scaled.grey, faces)
    assert penalties[0, 4] - penalties[0, 2] > MIN_MARGIN
    assert all(row[face.ranks.argmax()] < 1 for face, row in zip(others, penalties[1:], strict=True))


def test_a_black_card_that_the_network_takes_for_red_is_found_out_by_its_rank():
    painting = Painting(shuffled(Variant.FREECELL, 7))
    found = detect(painting.picture)
    faces, colour = found.layouts[0].faces, found.outlines.scaled.colour
    cards = [painting.cards[spot] for spot in faces]
    costs = np.array([[9.0 * (card != other) for other in PACK] for card in cards])
    club = next(number for number, card in enumerate(cards) if card.suit == "c")
    costs[club] = np.roll(costs[club], KING)
    penalties = colour_penalties(colour, list(faces.values()), costs)
    assert penalties[club, SUITS.index("d")] > MIN_MARGIN
    assert not any(row[SUITS.index(card.suit)] for card, row in zip(cards, penalties, strict=True))

    black_ranks = np.repeat(colour[..., 1:2], 3, axis=2)
    assert not colour_penalties(black_ranks, list(faces.values()), costs).any()


def test_a_glyph_like_no_other_is_not_taken_for_the_one_rank_that_is_missing():
    outlines = detect(Painting(shuffled(Variant.FREECELL, 7)).picture).outlines
    first, *others = (face for face in outlines.faces if face.ranks.argmax() != KING - 1)
    astray = replace(first, ranks=np.zeros(KING), y=first.y + 12)
    assert not rank_penalties(outlines.scaled.grey, [astray, *others])[0].any()


def test_backs_that_show_no_pattern_are_not_one_each_if_their_heights_differ():
    strips = [Strip(Box(150 * place, 0, 112, height), False) for place, height in enumerate((8, 9, 17, 26))]
    assert count_backs(np.full((100, 700), 250, np.uint8), strips, 6) == [1, 1, None, None]


def test_counts_dark_backs_though_the_white_of_the_face_shows_below_them():
    grey = np.full((100, 700), 89, np.uint8)
    grey[::12] = 62
    for place, count in enumerate((2, 4, 5)):
        grey[12 * count + 1 :, 150 * place : 150 * place + 112] = 240
    strips = [Strip(Box(150 * place, 0, 112, 12 * count), False) for place, count in enumerate((2, 4, 5))]
    assert count_backs(grey, strips, 6) == [2, 4, 5]


def test_a_strip_of_half_the_step_is_in_doubt():
    grey = np.full((100, 700), 250, np.uint8)
    grey[4::18] = grey[5::18] = 40
    strips = [Strip(Box(120 * n, 0, 112, height), is_long=False) for n, height in enumerate((9, 18, 36, 36))]
    assert count_backs(grey, strips, 6) == [None, 1, 2, 2]
