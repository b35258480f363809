"""JGEX-AG-231 and IMO-AG-30: true statements from Trinh et al. ("Solving olympiad geometry without human
demonstrations", 2024).

The data is not part of geokit. `geokit fetch jgex` downloads it.
"""

import os
from pathlib import Path

from platformdirs import user_cache_path

from geokit.datasets.fetch import Source, fetch_sources
from geokit.files import load_problems
from geokit.files.geometry3k import DatasetError
from geokit.problem import Problem, ProblemError

__all__ = ["SETS", "alphageometry_folder", "fetch_alphageometry", "load_alphageometry"]

_COMMIT = "google-deepmind/alphageometry/6777cb586cbb46beed28db12dc72c69770b68337"
SETS = {
    "jgex": Source(f"{_COMMIT}/jgex_ag_231.txt", "46933161705efcefd898fd630500c3f5501f100d"),
    "imo": Source(f"{_COMMIT}/imo_ag_30.txt", "cec40d6124ffd4a862a786e63f4533953a45f595"),
}
PARTS = {"": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}


def alphageometry_folder() -> Path:
    """Where both sets are kept: the folder that GEOKIT_ALPHAGEOMETRY names, else one in the user's cache."""
    if chosen := os.environ.get("GEOKIT_ALPHAGEOMETRY"):
        return Path(chosen).expanduser()
    return user_cache_path("geokit", appauthor=False) / "alphageometry"


def fetch_alphageometry(
    folder: str | Path | None = None, *, mirror: str | Path | None = None, force: bool = False
) -> Path:
    """Put both sets in the folder (by default `alphageometry_folder()`), and return that. Raises DatasetError."""
    return fetch_sources(list(SETS.values()), folder or alphageometry_folder(), mirror, force)


def load_alphageometry(name: str, *, every: int = 1, folder: str | Path | None = None) -> list[Problem]:
    """The set "jgex" or "imo", or its odd or even problems, as in "jgex:odd". Raises DatasetError."""
    which, _, part = name.partition(":")
    if which not in SETS or part not in PARTS:
        raise ValueError(f"unknown set {name!r}: choose from {', '.join(SETS)}, and perhaps add :odd or :even")
    path = Path(folder or alphageometry_folder()) / SETS[which].name
    if not path.is_file():
        raise DatasetError(f"there is no {path}: run `geokit fetch {which}`, or set GEOKIT_ALPHAGEOMETRY")
    try:
        return load_problems(path)[PARTS[part]][::every]
    except ProblemError as error:
        raise DatasetError(f"{path} is damaged ({error}): run `geokit fetch {which} --force`") from error
