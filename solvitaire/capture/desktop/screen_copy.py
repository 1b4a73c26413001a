"""The plain way to copy the screen: GDI on Windows, shared memory on X11."""

import cv2
import mss
import numpy as np

from solvitaire.capture.desktop.interface import DesktopError
from solvitaire.capture.vision import Box, Picture


def copy_screen(screen: mss.MSS, box: Box) -> Picture:
    try:
        shot = screen.grab((box.x, box.y, box.right, box.bottom))
    except (mss.ScreenShotError, OSError) as error:
        raise DesktopError(f"the screen cannot be copied: {error}") from None
    return cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR)
