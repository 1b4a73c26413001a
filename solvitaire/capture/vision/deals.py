"""Builds a whole deal from the cards that show. The rest of the pack goes in as `??`."""

from contextlib import suppress
from typing import Any

from solvitaire.capture.vision.layout import Area, ScreenLayout, Spot
from solvitaire.rules import Card, Deal, InvalidDeal, Variant
from solvitaire.rules.cards import KING, UNKNOWN
from solvitaire.rules.spec import game_spec


def build_deal(variant: Variant, layout: ScreenLayout, names: dict[Spot, Card]) -> tuple[Deal, list[str]]:
    """The deal, and notes on what had to be assumed. Raises InvalidDeal."""
    rules = variant.spec.layout
    cards = dict(sorted((names | dict.fromkeys(layout.backs, UNKNOWN)).items()))

    def pile(area: Area, number: int | None = None) -> tuple[Card, ...]:
        return tuple(
            card for spot, card in cards.items() if spot.area == area and number in (None, spot.pile)
        )

    numbers = range(len(rules.columns))
    fields: dict[str, Any] = {
        "variant": variant,
        "columns": tuple(pile("column", number) for number in numbers),
        "face_down": tuple(sum(spot.pile == number for spot in layout.backs) for number in numbers),
        "rows": tuple(
            tuple(cards.get(Spot("row", row, place)) for place in range(width))
            for row, width in enumerate(rules.rows)
        ),
        "stock": pile("stock"),
        "waste": pile("waste"),
        "cells": pile("cell"),
        "foundation": pile("foundation") if variant.has("foundation") else (),
    }
    shown = sum(spot.area != "foundation" for spot in cards) + sum(top.rank for top in fields["foundation"])
    unseen = len(variant.pack) - shown
    match variant.game:
        case "klondike":
            return _klondike(fields, unseen, layout.has_stock)
        case "spider":
            return _spider(fields, unseen, layout)
        case "pyramid":
            return _pyramid(fields, layout.has_stock)
        case "tripeaks":
            return _tripeaks(fields, layout.has_stock)
    return Deal(**fields), []


def _with_unseen(fields: dict[str, Any], count: int, has_stock: bool) -> Deal:
    unseen = (UNKNOWN,) * count
    change = {"stock": fields["stock"] + unseen} if has_stock else {"waste": unseen + fields["waste"]}
    return Deal(**fields | change)


def _klondike(fields: dict[str, Any], unseen: int, has_stock: bool) -> tuple[Deal, list[str]]:
    if has_stock and unseen == 0:
        raise InvalidDeal("the stock is not empty, yet the whole pack is elsewhere")
    if unseen > 0 and not has_stock and not fields["waste"]:
        raise InvalidDeal(f"the stock and the waste are empty, yet the pack is {unseen} short")
    split = "the picture does not tell which unseen cards lie under the waste: all are listed as stock"
    return _with_unseen(fields, unseen, has_stock), [split] * bool(has_stock and fields["waste"])


def _spider(fields: dict[str, Any], unseen: int, layout: ScreenLayout) -> tuple[Deal, list[str]]:
    """The stock is a multiple of 10 and finished suits one of 13, so only one split of `unseen` fits."""
    rules = game_spec("spider").layout
    for stock in range(0, rules.stock + 1, len(rules.columns)):
        if stock <= unseen and (unseen - stock) % KING == 0 and (stock or not layout.has_stock):
            note = f"{unseen - stock} missing cards are assumed to be finished suits, though none shows"
            is_assumed = stock < unseen and not layout.places["foundation"]
            return _with_unseen(fields, stock, has_stock=True), [note] * is_assumed
    raise InvalidDeal(f"the columns lack {unseen} cards, which no stock and finished suits make up")


def _pyramid(fields: dict[str, Any], has_stock: bool) -> tuple[Deal, list[str]]:
    begun = fields["waste"] or any(None in row for row in fields["rows"])
    notes = ["the picture does not tell the cards or redeals left in stock and waste: these are the most"]
    shown = len(fields["stock"] + fields["waste"])
    most = game_spec("pyramid").layout.stock - shown if has_stock or shown else 0
    for count in range(most, 0, -1):
        with suppress(InvalidDeal):  # Cards leave as kings and pairs, which rules some counts out.
            return _with_unseen(fields, count, has_stock), notes * bool(begun)
    return Deal(**fields), notes


def _tripeaks(fields: dict[str, Any], has_stock: bool) -> tuple[Deal, list[str]]:
    most = game_spec("tripeaks").layout.stock
    note = f"the picture does not tell how many cards the stock has left: {most} is the most"
    return _with_unseen(fields, most * has_stock, has_stock), [note] * has_stock
