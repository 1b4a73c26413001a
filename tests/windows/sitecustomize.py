"""Runs at the start of the Windows Python. Wine 8 refuses these options, which the Redis client would set."""

import socket

for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
    vars(socket).pop(option, None)
