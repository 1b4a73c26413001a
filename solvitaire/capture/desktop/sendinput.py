"""The records that Windows' SendInput takes. Their fields have fixed sizes, so any system can test them."""

import ctypes
from ctypes import c_int32, c_size_t, c_uint16, c_uint32

from solvitaire.capture.desktop.interface import Point
from solvitaire.capture.vision import Box

_MOUSE, _KEYBOARD = 0, 1
_MOVE, _VIRTUAL_DESK, _ABSOLUTE = 0x0001, 0x4000, 0x8000
_LEFT_DOWN, _LEFT_UP, _RIGHT_DOWN, _RIGHT_UP = 0x02, 0x04, 0x08, 0x10
_KEY_UP = 0x0002
_GRID = 65536
"""Absolute coordinates run from 0 to this, across all the monitors."""


class _Mouse(ctypes.Structure):
    _fields_ = (
        ("dx", c_int32),
        ("dy", c_int32),
        ("data", c_uint32),
        ("flags", c_uint32),
        ("time", c_uint32),
        ("extra", c_size_t),
    )


class _Keyboard(ctypes.Structure):
    _fields_ = (
        ("key", c_uint16),
        ("scan", c_uint16),
        ("flags", c_uint32),
        ("time", c_uint32),
        ("extra", c_size_t),
    )


class _InputUnion(ctypes.Union):
    _fields_ = (("mouse", _Mouse), ("keyboard", _Keyboard))


class Input(ctypes.Structure):
    _fields_ = (("type", c_uint32), ("data", _InputUnion))


def motion(point: Point, screen: Box) -> Input:
    """Aims at the middle of the pixel, so that Windows' rounding cannot miss it."""
    dx = int((point[0] - screen.x + 0.5) * _GRID / screen.width)
    dy = int((point[1] - screen.y + 0.5) * _GRID / screen.height)
    return Input(_MOUSE, _InputUnion(mouse=_Mouse(dx, dy, flags=_MOVE | _ABSOLUTE | _VIRTUAL_DESK)))


def button(*, down: bool, swapped: bool) -> Input:
    """The main button, which is the right one of a left-handed mouse."""
    press, release = (_RIGHT_DOWN, _RIGHT_UP) if swapped else (_LEFT_DOWN, _LEFT_UP)
    return Input(_MOUSE, _InputUnion(mouse=_Mouse(flags=press if down else release)))


def key(virtual: int, scan: int, *, down: bool) -> Input:
    return Input(_KEYBOARD, _InputUnion(keyboard=_Keyboard(virtual, scan, 0 if down else _KEY_UP)))
