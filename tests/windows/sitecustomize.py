"""Runs at each start of the Windows Python, and makes up for two ways in which Wine is not Windows."""

import mimetypes
import socket

# Wine 8 refuses these options, which the Redis client would set.
for option in ("TCP_KEEPIDLE", "TCP_KEEPINTVL", "TCP_KEEPCNT"):
    vars(socket).pop(option, None)

# Python would find Linux's /etc/mime.types, which overrules the registry.
mimetypes.knownfiles.clear()
