"""Copying the screen on Windows: by desktop duplication where that works, and else by GDI."""

from collections.abc import Callable
from typing import Any

from solvitaire.capture.vision import Box, Picture


class Duplication:
    """`create` is dxcam's, with its import: either fails on some laptops with two graphics cards."""

    def __init__(self, create: Callable[[], Any] | None, by_gdi: Callable[[Box], Picture]) -> None:
        self._create, self._by_gdi = create, by_gdi
        self._camera: Any = None
        self.method = "GDI"

    def grab(self, box: Box) -> Picture:
        try:
            picture = self._duplicate(box)
        except Exception as error:  # dxcam passes on whatever COM and the display driver raise.
            picture, self._create, self._camera = None, None, None
            self.method = f"GDI, since desktop duplication failed: {error!r}"
        return self._by_gdi(box) if picture is None else picture

    def _duplicate(self, box: Box) -> Picture | None:
        if not self._create:
            return None
        camera = self._camera = self._camera or self._create()
        if min(box.x, box.y) < 0 or box.right > camera.width or box.bottom > camera.height:
            self.method = "GDI, since the window is not on the main monitor"
            return None
        self.method = "desktop duplication"
        picture = camera.grab(region=(box.x, box.y, box.right, box.bottom), new_frame_only=False)
        # Its first frames can be black, and so are all of them with some drivers.
        return picture if picture is not None and picture.any() else None
