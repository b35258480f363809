"""Downloading FormalGeo7K's problems from a fixed commit of a repository that holds them unpacked."""

import hashlib
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from geokit import limits
from geokit.datasets.fetch import download, move_in
from geokit.datasets.formalgeo import PROBLEMS, SIZE, formalgeo_folder
from geokit.files.geometry3k import DatasetError
from geokit.storage import DAMAGE, write_whole

__all__ = ["fetch_formalgeo"]

ARCHIVES = "https://github.com/orensultan/FormalGeo/archive"
ARCHIVE = "de7cc426b932e371248a642a73902c414e93e7b6.zip"
# GitHub packs an archive on demand, and its bytes may change. So the hash is of the problems in it.
DIGEST = "4b1cece94b590ae2f90024e9e9f2c537e86bc841773f3bc3995f58c7872e9219"
_CHECKED = ("problem_id", "source", "construction_cdl", "text_cdl", "image_cdl", "goal_cdl", "problem_answer")
_MEMBER = re.compile(r"([^/]+/)?formalgeo7k_v1/problems/[0-9]+\.json")


def fetch_formalgeo(folder: str | Path | None = None, *, mirror: str | Path | None = None, force: bool = False) -> Path:
    """Put the problems in the folder (by default `formalgeo_folder()`), and return that. Raises DatasetError.

    `mirror` is a web address or a folder that has the archive under its own name, the archive itself, an unpacked
    `formalgeo7k_v1` folder, or one that was fetched. Nothing enters the folder until every problem has been checked.
    """
    target = Path(folder or formalgeo_folder()).expanduser().resolve()
    if (target / PROBLEMS).exists() and not force:
        return target
    if target.exists() and not target.is_dir():
        raise DatasetError(f"{target} is a file: name a folder for the data")
    origin = str(mirror or ARCHIVES)
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetching-", dir=target) as staging:  # on its disk, so that moving in is a rename
        if origin.startswith(("http://", "https://")):
            archive = Path(staging, ARCHIVE)
            download(f"{origin.rstrip('/')}/{ARCHIVE}", archive, zipfile.is_zipfile)
            problems = _checked(_in_archive(archive), f"the download from {origin}")
        else:
            problems = _checked(_on_disk(Path(origin).expanduser()), origin)
        unpacked = Path(staging, "unpacked")
        write_whole(unpacked / PROBLEMS, "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in problems))
        move_in(unpacked, target)
    return target


def digest(problems: list[dict[str, Any]]) -> str:
    """Of the fields that geokit reads, however the files are laid out."""
    fields = [[problem[name] for name in _CHECKED] for problem in problems]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


def _on_disk(path: Path) -> Iterator[bytes]:
    if not path.is_dir():
        yield from _in_archive(path)
    elif (path / ARCHIVE).is_file():
        yield from _in_archive(path / ARCHIVE)
    elif (path / PROBLEMS).is_file():
        yield from (path / PROBLEMS).read_bytes().splitlines()
    else:
        yield from map(Path.read_bytes, path.glob("problems/[0-9]*.json"))


def _in_archive(path: Path) -> Iterator[bytes]:
    with zipfile.ZipFile(path) as archive:
        for name in filter(_MEMBER.fullmatch, archive.namelist()):
            with archive.open(name) as member:
                yield member.read(limits.PROBLEM_CHARACTERS)


def _checked(files: Iterator[bytes], origin: str) -> list[dict[str, Any]]:
    """The problems in the order of their ids."""
    try:
        problems = sorted(map(json.loads, files), key=lambda problem: problem["problem_id"])
        found = digest(problems)
    except (OSError, zipfile.BadZipFile, zlib.error, *DAMAGE) as error:
        raise DatasetError(f"cannot read {origin} ({error}): fetch it again, or name another --mirror") from error
    if len(problems) != SIZE:
        raise DatasetError(f"{origin} has {len(problems)} of the {SIZE} files formalgeo7k_v1/problems/N.json")
    if found != DIGEST:
        raise DatasetError(f"the problems in {origin} do not have the expected hash: get {ARCHIVES}/{ARCHIVE}")
    return problems
