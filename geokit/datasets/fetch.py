"""Downloading Geometry3K from its authors' repositories, checked against known hashes."""

import hashlib
import shutil
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import urlopen

from tqdm.auto import tqdm

from geokit.datasets.geometry3k import DIAGRAM_LABELS, DatasetError, data_folder

__all__ = ["fetch"]

HOST = "https://raw.githubusercontent.com"
PAUSES = (1.0, 3.0, 9.0)  # seconds before each retry
TIMEOUT = 30
LONGEST_WAIT = 300  # seconds; a server that asks for more is left for the user to come back to
WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)  # besides the server's own errors


class Source(NamedTuple):
    path: str  # repository, commit and path, as under HOST
    blob: str  # git's hash of the content

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def entry(self) -> str:
        """What it becomes in the data folder: an archive unpacks to a folder of its own name."""
        return self.name.removesuffix(".zip")


_INTER_GPS = "lupantech/InterGPS/99e6b5293c7bb4a5eaf2a370e6b213c79ab33ebb/data/geometry3k"
_GEODRL = "acl2023anonymous/GeoDRL/91dd9219c84eb4bf0c8a2e749a3b4e0c1f119d02"
_PGDP = "mingliangzhang2018/PGDP/ca7f2f6a97388bd82c43938ea65988b283d581b8"
SOURCES = (
    Source(f"{_INTER_GPS}/train.zip", "13cd1f121923595efb04ab160185ab8255e8bd25"),
    Source(f"{_INTER_GPS}/val.zip", "ba4b957be793c5356591de55f6d7d710f94d9d7b"),
    Source(f"{_INTER_GPS}/test.zip", "cdf74f8d16e3450839553c70ef345f43e42ef7c5"),
    Source(f"{_INTER_GPS}/symbols.zip", "48a7d7a4c6237ff064fd0e85db59f90d33c31c57"),
    Source(f"{_GEODRL}/data/geometry3k/logic_forms.zip", "867720ea2db5501597b13c36ffa9fd1b535043b1"),
    Source(f"{_GEODRL}/parser/diagram_parser/{DIAGRAM_LABELS['pgdp']}", "14afaac2ab45454ceace2cdf18e79bada6117e23"),
    Source(f"{_PGDP}/InterGPS/diagram_parser/{DIAGRAM_LABELS['text']}", "fbbe7e8ba20f56d9b025aa3fe0af4cb1ec886d34"),
)


def fetch(
    folder: str | Path | None = None, *, mirror: str | Path | None = None, symbols: bool = False, force: bool = False
) -> Path:
    """Put Geometry3K in the folder (by default `data_folder()`), and return that. Raises DatasetError.

    `mirror` is a web address or a folder that has the files under their own names. Nothing enters the
    folder until everything has been checked and unpacked, and a second attempt reuses what the first got.
    """
    sources = [source for source in SOURCES if symbols or source.entry != "symbols"]
    return fetch_sources(sources, folder or data_folder(), mirror, force)


def fetch_sources(sources: list[Source], folder: str | Path, mirror: str | Path | None, force: bool) -> Path:
    target = Path(folder).expanduser().resolve()
    wanted = [source for source in sources if force or not (target / source.entry).exists()]
    if not wanted:
        return target
    if target.exists() and not target.is_dir():
        raise DatasetError(f"{target} is a file: name a folder for the data")
    # On the target's own disk, so that moving in is a rename.
    staging = target / ".fetching"
    if not target.exists():
        staging = target.with_name(f".{target.name}.fetching")
    unpacked = staging / "unpacked"
    shutil.rmtree(unpacked, ignore_errors=True)
    unpacked.mkdir(parents=True)
    origin = str(mirror or HOST)
    for source in wanted:
        if origin.startswith(("http://", "https://")):
            file = _obtain(source, origin, staging)
        else:
            file = _local(source, origin)
        _unpack(file, unpacked / source.entry)
    move_in(unpacked, target)
    shutil.rmtree(staging)
    return target


def blob_id(path: Path) -> str:
    digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest()


def _local(source: Source, folder: str) -> Path:
    """The file in a mirror on disk, checked."""
    file = Path(folder).expanduser() / source.name
    if not file.is_file():
        raise DatasetError(f"{folder} has no {source.name}: get it from {HOST}/{source.path}")
    if blob_id(file) != source.blob:
        raise DatasetError(f"{file} does not have the expected hash: get it again from {HOST}/{source.path}")
    return file


def _obtain(source: Source, origin: str, staging: Path) -> Path:
    """A checked copy of the file, which an earlier attempt may have left."""
    file = staging / source.name
    if file.exists() and blob_id(file) == source.blob:
        return file
    path = source.path if origin == HOST else source.name
    download(f"{origin.rstrip('/')}/{path}", file, lambda draft: blob_id(draft) == source.blob)
    return file


def download(url: str, file: Path, is_whole: Callable[[Path], bool]) -> None:
    """Try a few times to get a file that passes the test. Raises DatasetError."""
    for pause in (*PAUSES, None):
        asked = 0.0
        try:
            if _download_once(url, file, is_whole):
                return
            cause = "the file is cut short or does not have the expected hash"
        except HTTPError as error:
            cause = str(error)
            if error.code < 500 and error.code not in WORTH_RETRYING:
                break  # asking again would get the same answer
            asked = _retry_after(error)
        except (OSError, HTTPException) as error:
            cause = str(error)
        if asked:
            cause += f", and the server asks for a wait of {asked:.0f} s"
        if pause is None or asked > LONGEST_WAIT:
            break
        print(f"{file.name}: {cause}; trying again", file=sys.stderr)
        time.sleep(max(pause, asked))
    raise DatasetError(f"could not download {url}: {cause}. Run the command again to carry on, or use --mirror")


def _retry_after(error: HTTPError) -> float:
    """The header holds seconds or a date (RFC 9110, 10.2.3). Zero if there is none that makes sense."""
    value = error.headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(value):
            return max(mktime_tz(date) - time.time(), 0)
        return float(max(int(value), 0))
    return 0


def _download_once(url: str, file: Path, is_whole: Callable[[Path], bool]) -> bool:
    """The file appears only once it is whole."""
    draft = file.with_name(file.name + ".partial")
    try:
        with urlopen(url, timeout=TIMEOUT) as response, draft.open("wb") as output:
            size = response.length or None
            with tqdm(desc=file.name, total=size, unit="B", unit_scale=True) as bar:
                while chunk := response.read(2**16):
                    bar.update(output.write(chunk))
        if not is_whole(draft):
            return False
        draft.replace(file)
        return True
    finally:
        draft.unlink(missing_ok=True)


def _unpack(file: Path, destination: Path) -> None:
    if file.suffix != ".zip":
        shutil.copyfile(file, destination)
        return
    with zipfile.ZipFile(file) as archive:
        kept = [name for name in archive.namelist() if not _is_litter(PurePosixPath(name))]
        inside = [name for name in kept if name.startswith(f"{destination.name}/")]
        if inside:
            archive.extractall(destination.parent, inside)
        else:
            archive.extractall(destination, kept)


def _is_litter(path: PurePosixPath) -> bool:
    return path.parts[0] == "__MACOSX" or path.name.startswith(".")


def move_in(unpacked: Path, target: Path) -> None:
    """Move a folder's entries into the target. Those that they replace are kept in a folder of their own."""
    if not target.exists():
        unpacked.rename(target)
        return
    for number in count(1):
        aside = target / f"replaced-{number}"
        if not aside.exists():
            break
    for entry in sorted(unpacked.iterdir()):
        old = target / entry.name
        if old.exists():
            aside.mkdir(exist_ok=True)
            old.rename(aside / entry.name)
        entry.rename(old)
    if aside.exists():
        print(f"The old copy is in {aside}, which you can delete.", file=sys.stderr)
