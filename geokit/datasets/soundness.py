"""Release 0.1's address of `geokit.checker.soundness`."""

from pkgutil import resolve_name
from typing import Any


def __getattr__(name: str) -> Any:
    return getattr(resolve_name("geokit.checker.soundness"), name)
