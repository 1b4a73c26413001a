"""Pictures, and rectangles on them."""

from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

Array = NDArray[Any]
Picture = Array
"""Rows of pixels, each three bytes: blue, green, red. A fourth is ignored."""

MAX_PIXELS = 64_000_000
_FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "GIF", "TIFF")


class BadPicture(ValueError):
    """The picture gives no position; the message says why."""


class NoGame(BadPicture):
    """The picture shows no game, or not the one that was asked for."""


class Box(NamedTuple):
    """A rectangle, in pixels from the top left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def of(self, picture: Array) -> Array:
        """The part of the picture that lies in this box."""
        return picture[max(self.y, 0) : max(self.bottom, 0), max(self.x, 0) : max(self.right, 0)]


def load_picture(path: Path | BinaryIO) -> Picture:
    """Raises BadPicture."""
    too_large = BadPicture(f"the picture has more than {MAX_PIXELS:,} pixels")
    try:
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadPicture(f"this is not a picture; the formats are {', '.join(_FORMATS)}") from None
    except (OSError, SyntaxError) as error:  # Pillow reports some damage as a SyntaxError.
        raise BadPicture(getattr(error, "strerror", None) or f"the picture is damaged: {error}") from None


def save_picture(path: Path, picture: Picture) -> None:
    """Writes a PNG. Raises OSError."""
    path.write_bytes(as_png(picture))


def as_png(picture: Picture) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def resized(picture: Array, scale: float) -> Array:
    """Averages when it shrinks, so that thin lines survive."""
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)


def cut(picture: Picture, box: Box) -> Picture:
    """A copy of the box's pixels, even where it runs off the picture."""
    centre = box.x + (box.width - 1) / 2, box.y + (box.height - 1) / 2
    return cv2.getRectSubPix(picture, (box.width, box.height), centre)


def runs(flags: Array) -> tuple[Array, Array]:
    """Run-length encoding: where each run of true values starts, and its length."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes[::2], changes[1::2] - changes[::2]
