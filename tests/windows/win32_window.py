"""A Win32 window, laid out like a store app's: a frame, and a child that draws and takes the input.

It runs in the Windows Python. It reads pickled calls of the functions in CALLS from standard input, and
prints each press of a button or a key.
"""

import ctypes
import os
import pickle
import struct
import sys
import threading
from ctypes import byref
from ctypes.wintypes import HDC, HWND, LPARAM, LPCWSTR, LPVOID, MSG, UINT, WPARAM
from queue import SimpleQueue

TITLE = "Solitaire & Casual Games"
WM_PAINT, WM_APP = 0x0F, 0x8000
KEY_MESSAGES = {0x100: "key down", 0x101: "key up"}
BUTTON_MESSAGES = {0x201: "button down", 0x202: "button up"}
WS_CAPTION, WS_VISIBLE, WS_CHILD, WS_POPUP = 0xC00000, 0x10000000, 0x40000000, 0x80000000
SW_MINIMIZE, VK_CONTROL = 6, 0x11

user, gdi = ctypes.WinDLL("user32"), ctypes.WinDLL("gdi32")
user.CreateWindowExW.restype, user.GetDC.restype, user.DefWindowProcW.restype = HWND, HDC, LPARAM
user.DefWindowProcW.argtypes = HWND, UINT, WPARAM, LPARAM
Procedure = ctypes.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)
calls, picture = SimpleQueue(), []


class WindowClass(ctypes.Structure):
    _fields_ = (
        ("style", UINT),
        ("procedure", Procedure),
        ("extra_bytes", ctypes.c_int * 2),
        ("handles", LPVOID * 4),
        ("menu", LPCWSTR),
        ("name", LPCWSTR),
    )


@Procedure
def procedure(window, message, word, long):
    if message == WM_APP:
        name, *arguments = calls.get()
        CALLS[name](*arguments)
        print("done", flush=True)
    elif message in BUTTON_MESSAGES:
        print(BUTTON_MESSAGES[message], long & 0xFFFF, long >> 16, flush=True)
    elif message in KEY_MESSAGES:
        print(KEY_MESSAGES[message], word, "ctrl" * bool(user.GetKeyState(VK_CONTROL) & 0x8000), flush=True)
    elif message == WM_PAINT and picture:
        show(*picture)
    return user.DefWindowProcW(window, message, word, long)


def create(kind, title, style, *place, parent=None):
    user.RegisterClassW(byref(WindowClass(procedure=procedure, name=kind)))
    return HWND(user.CreateWindowExW(0, kind, title, UINT(style), *place, parent, None, None, None))


def show(width, height, pixels):
    picture[:] = width, height, pixels
    header = struct.pack("<IiiHH24x", 40, width, -height, 1, 32)
    surface = HDC(user.GetDC(table))
    gdi.SetDIBitsToDevice(surface, 0, 0, width, height, 0, 0, 0, height, pixels, header, 0)
    user.ReleaseDC(table, surface)


def hang():
    print("done", flush=True)
    threading.Event().wait()


def listen():
    while sys.stdin.buffer.peek():
        calls.put(pickle.load(sys.stdin.buffer))
        user.PostMessageW(frame, WM_APP, 0, 0)
    os._exit(0)


CALLS = {"show": show, "hang": hang, "minimise": lambda: user.ShowWindow(frame, SW_MINIMIZE)}

width, height = map(int, sys.argv[1:])
# Two windows with the game's title that are not the game: a browser, and a frame that is not shown.
create("Browser", TITLE, WS_CAPTION | WS_VISIBLE, width + 100, 50, 300, 200)
frame = create("ApplicationFrameWindow", TITLE, WS_POPUP | WS_VISIBLE, 40, 30, width, height)
create("ApplicationFrameWindow", TITLE, WS_POPUP, 0, 0, 500, 500)
table = create("Windows.UI.Core.CoreWindow", TITLE, WS_CHILD | WS_VISIBLE, 0, 0, width, height, parent=frame)
threading.Thread(target=listen).start()
message = MSG()
while user.GetMessageW(byref(message), None, 0, 0) > 0:
    user.DispatchMessageW(byref(message))
