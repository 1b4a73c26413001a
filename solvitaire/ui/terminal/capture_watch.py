"""`solvitaire capture watch`, once its flags are read."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from solvitaire.capture.playing.components import open_service
from solvitaire.capture.screenshot_folder import new_screenshots
from solvitaire.capture.status import Status
from solvitaire.cluster import BrokerError
from solvitaire.formats.cards import parse_deal
from solvitaire.formats.text import BadFile
from solvitaire.rules import Deal, Variant
from solvitaire.settings import BadSettings, load_settings
from solvitaire.store.one_deal import keep
from solvitaire.ui.terminal.capture_node import search_limits
from solvitaire.ui.terminal.capture_screenshots import card_file
from solvitaire.ui.terminal.deal_views import OneDeal
from solvitaire.ui.terminal.errors import Failure, opened_store


def watch_folder(
    folder: Path, rules: dict[str, str], game: Variant | str | None, out: Path, url: str | None, **flags: Any
) -> None:
    """Solves each new screenshot, until Ctrl-C."""
    status = Status(notify=partial(click.echo, err=True), game="screenshots")
    with opened_store(out) as store, ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            limits = replace(search_limits(**flags), improve=load_settings().improve_seconds)
            service, images = open_service(url, status, stack), new_screenshots(folder)
            status.notify(f"Watching {folder} for new screenshots. Ctrl-C ends it.")
            for deal in filter(None, (_read(image, game, rules) for image in images)):
                with OneDeal(deal) as view:
                    result = service.solve(deal, limits, status.begin_search(limits))
                    status.now("waiting")
                    view.show(view.render([keep(deal, result, store, limits)]))
                click.echo()
        except (BrokerError, BadSettings) as error:
            raise Failure(str(error)) from None
        except OSError as error:
            raise Failure(f"cannot read {folder}: {error.strerror or error}") from None


def _read(image: Path, game: Variant | str | None, rules: dict[str, str]) -> Deal | None:
    """Prints what was assumed, or why there is no deal."""
    try:
        deal = parse_deal(text := card_file(image, game), overrides=rules)
        click.echo("".join(line for line in text.splitlines(True) if line[0] == "#"), nl=False, err=True)
        return deal
    except click.ClickException as error:
        error.show()
    except BadFile as error:
        Failure(f"{image}: {error}").show()
    return None
