"""Headers, migrations and whole writes, which every stored format shares."""

import json
from dataclasses import replace

import pytest

from geokit.problem import Problem
from geokit.storage import PROBLEM, Format, StorageError, write_whole

NOTE = Format(
    "note",
    3,
    "write it again",
    migrations={1: lambda old: {"words": old["text"].split()}, 2: lambda old: {"count": len(old["words"])}},
)


def opened(path, content):
    write_whole(path, json.dumps(content))
    with NOTE.opening(path) as data:
        return data["count"]


@pytest.mark.parametrize("old", [{"version": 1, "text": "a b"}, {"version": 2, "words": ["a", "b"]}, {"count": 2}])
def test_migrations_run_in_order_from_any_version(tmp_path, old):
    assert opened(tmp_path / "note.json", NOTE.header | old) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NOTE.header | {"version": 4}, r"newer geokit \(format version 4\): upgrade"),
        (NOTE.header | {"format": "geokit-poem"}, "not a geokit note .*geokit-poem"),
        (NOTE.header | {"version": 0}, "damaged"),
        (NOTE.header, "damaged.*count.*write it again"),
        ([], "damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_name(tmp_path, content, message):
    with pytest.raises(StorageError, match=f"note.json .*{message}"):
        opened(tmp_path / "note.json", content)


def test_a_problem_without_a_version_is_migrated_from_the_first(monkeypatch):
    migrations = {1: lambda old: {"fields": {"text": old["fields"]["question"]}}}
    monkeypatch.setattr("geokit.problem.PROBLEM", replace(PROBLEM, version=2, migrations=migrations))
    assert Problem.from_dict({"question": "Find x."}) == Problem.from_dict({"Version": "2", "text": "Find x."})


def test_a_failed_write_leaves_the_earlier_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    path = tmp_path / "new" / "note.txt"
    write_whole(path, "first")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        write_whole(path, "second")
    assert [file.read_text() for file in path.parent.iterdir()] == ["first"]
