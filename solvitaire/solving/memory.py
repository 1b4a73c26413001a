"""How much memory the tables may take."""

from functools import cache
from pathlib import Path

import psutil

CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
PROGRAM_SIZE = 768 << 20
"""Address space that a process needs for Python, numba and the compiler, before any table."""
SMALLEST_DEFAULT = 16 << 20


@cache
def default_memory() -> int:
    """A quarter of what is available: on the machine, in the container, and under `ulimit -v` and `-d`."""
    available = min([psutil.virtual_memory().available, *_container_limits(), *_room_in_process()])
    return max(available // 4, SMALLEST_DEFAULT)


def _container_limits() -> list[int]:
    limits = [path.read_text().strip() for path in CONTAINER_LIMITS if path.exists()]
    return [int(limit) for limit in limits if limit != "max"]


def _room_in_process() -> list[int]:
    """These limits count a table in full as soon as it is reserved, however little of it is used."""
    if not hasattr(psutil, "RLIMIT_AS"):
        return []
    process = psutil.Process()
    limits = [process.rlimit(kind)[0] for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA)]
    used = max(process.memory_info().vms, PROGRAM_SIZE)
    return [limit - used for limit in limits if limit != psutil.RLIM_INFINITY]
