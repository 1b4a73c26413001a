"""Copies the screen: GDI on Windows, shared memory on X11."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import mss
import numpy as np

from solvitaire.capture.desktop.interface import DesktopError
from solvitaire.capture.vision import Box, Picture


@contextmanager
def copy_errors() -> Iterator[None]:
    """Raises DesktopError for an error of mss, as on a locked screen."""
    try:
        yield
    except (mss.ScreenShotError, OSError) as error:
        raise DesktopError(f"the screen cannot be copied: {error}") from None


def copy_screen(screen: mss.MSS, box: Box) -> Picture:
    with copy_errors():
        shot = screen.grab((box.x, box.y, box.right, box.bottom))
    return cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR)
