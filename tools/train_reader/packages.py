"""Unpacks Debian packages under build/, which needs no root and leaves the system's fonts alone."""

import subprocess
import tempfile
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"


def files(package: str, pattern: str) -> list[Path]:
    """The package's files whose paths end in this pattern. It is downloaded at the first call."""
    folder = BUILD / "packages" / package
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=temporary, check=True)
            unpacked = Path(temporary, "files")
            subprocess.run(["dpkg", "--extract", *Path(temporary).glob("*.deb"), unpacked], check=True)
            unpacked.rename(folder)
    return sorted(path for path in folder.rglob(pattern) if not path.is_symlink())
