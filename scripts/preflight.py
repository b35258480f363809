"""What `make` checks before it installs, so that a limit is named at once and not by pip, minutes later.

    python scripts/preflight.py pins        the pinned versions have wheels for this Python and this machine
    python scripts/preflight.py same VENV   this Python made that environment

It runs on Pythons that are too old for geokit, to tell them so.
"""

import platform
import subprocess
import sys

OLDEST, NEWEST = (3, 11), (3, 14)  # the newest that the pinned torch supports
BROKEN = (3, 14, 1)  # networkx, which torch needs, excludes it
MACOS = 15  # OpenCV's wheels; torch's need 14
MACOS_UNPINNED = 13
GLIBC = (2, 28)
IDENTITY = "import os, platform, sys; print(platform.python_version(), 'in', os.path.realpath(sys.base_prefix))"
UNPINNED = "With Python 3.11 to 3.13, add PINNED=no to take the newest versions that have them"
WITHOUT_VISION = "The rest installs with pip: see docs/install.md"


def obstacle(python, machine, macos="", glibc=""):
    """Why the pinned versions cannot be installed, and what to do instead. None if they can."""
    name = "Python " + ".".join(map(str, python))
    if python < OLDEST or python == BROKEN:
        return f"geokit needs Python 3.11 to 3.14, other than 3.14.1, and this is {name}. Add PYTHON=python3.13, say."
    if python[:2] > NEWEST:
        return f"The pinned versions have no wheels for {name}. Add PYTHON=python3.14, or an earlier one."
    if macos and int(macos.split(".")[0]) < MACOS_UNPINNED:
        return f"ONNX Runtime, which reads pictures, has no wheels for macOS {macos}. {WITHOUT_VISION}."
    if macos and machine != "arm64":
        return f"The pinned versions have no wheels for an Intel Mac, or an Intel Python. {UNPINNED}, without torch."
    if macos and int(macos.split(".")[0]) < MACOS:
        return f"The pinned versions have no wheels for macOS {macos}: they need {MACOS}. {UNPINNED}."
    if glibc and tuple(map(int, glibc.split(".")[:2])) < GLIBC:
        return f"The pinned versions have no wheels for glibc {glibc}: they need 2.28. {WITHOUT_VISION}."
    return None


def identity(python):
    return subprocess.check_output([python, "-c", IDENTITY]).decode().strip()


def mismatch(venv):
    theirs, ours = identity(f"{venv}/bin/python"), identity(sys.executable)
    if theirs == ours:
        return None
    return f"{venv} was made by Python {theirs}, not {ours}. Delete it, or name another folder, as in VENV=.venv-new"


if __name__ == "__main__":
    if sys.argv[1] == "same":
        sys.exit(mismatch(sys.argv[2]))
    sys.exit(obstacle(sys.version_info[:3], platform.machine(), platform.mac_ver()[0], platform.libc_ver()[1]))
