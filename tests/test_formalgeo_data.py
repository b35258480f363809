"""Fetching, evaluating and training by split, on a made-up data set in FormalGeo7K's layout."""

import json
import zipfile

import pytest
from serving import serve

import geokit
from geokit.cli import main
from geokit.datasets import fetch, fetch_formalgeo, formalgeo
from geokit.datasets.fetch_formalgeo import ARCHIVE
from geokit.files.geometry3k import DatasetError
from geokit.learning.problem_sets import problems_in

SIZE = 15


def own_file(number):
    """The legs are 3n and 4n. Every third problem is credited to Geometry3K."""
    return {
        "problem_id": number,
        "source": "GeoQA-1" if number % 3 else "Geometry3k-1",
        "construction_cdl": ["Shape(AB,BC,CA)"],
        "text_cdl": ["RightTriangle(ABC)", f"Equal(LengthOfLine(AB),{3 * number})"],
        "image_cdl": [f"Equal(LengthOfLine(BC),{4 * number})"],
        "goal_cdl": "Value(LengthOfLine(AC))",
        "problem_answer": str(5 * number),
    }


def pack(folder, problems):
    with zipfile.ZipFile(folder / ARCHIVE, "w") as archive:
        archive.writestr("copy/formalgeo7k_v2/problems/1.json", "{}")
        for problem in problems:
            archive.writestr(f"copy/formalgeo7k_v1/problems/{problem['problem_id']}.json", json.dumps(problem))


@pytest.fixture
def problems():
    return [own_file(number) for number in range(1, SIZE + 1)]


@pytest.fixture
def server(tmp_path, monkeypatch, problems):
    (tmp_path / "mirror").mkdir()
    pack(tmp_path / "mirror", problems[::-1])
    monkeypatch.setattr(fetch, "PAUSES", (0, 0))
    monkeypatch.setattr(formalgeo, "SIZE", SIZE)
    monkeypatch.setattr(fetch_formalgeo, "SIZE", SIZE)
    monkeypatch.setattr(fetch_formalgeo, "DIGEST", fetch_formalgeo.digest(problems))
    monkeypatch.setenv("GEOKIT_FORMALGEO", str(tmp_path / "data"))
    with serve(tmp_path / "mirror", monkeypatch) as server:
        monkeypatch.setattr(fetch_formalgeo, "ARCHIVES", server.url)
        yield server


def test_fetch_retries_and_then_has_nothing_to_do(server, tmp_path):
    server.faults[f"/{ARCHIVE}"] = [503, "cut"]
    assert main(["fetch", "formalgeo"]) == main(["fetch", "formalgeo"]) == 0
    assert len(server.requests) == 3
    assert [path.name for path in (tmp_path / "data").iterdir()] == [formalgeo.PROBLEMS]
    for split, ids in formalgeo.splits().items():
        assert [problem.answer for problem in geokit.load_formalgeo(split)] == [5 * number for number in ids]


def test_a_mirror_on_disk_may_be_packed_unpacked_or_fetched(server, tmp_path):
    with zipfile.ZipFile(tmp_path / "mirror" / ARCHIVE) as archive:
        archive.extractall(tmp_path)
    contents = set()
    for number, mirror in enumerate(["mirror", f"mirror/{ARCHIVE}", "copy/formalgeo7k_v1", "0"]):
        folder = fetch_formalgeo.fetch_formalgeo(tmp_path / str(number), mirror=tmp_path / mirror)
        contents.add((folder / formalgeo.PROBLEMS).read_bytes())
    assert len(contents) == 1
    assert server.requests == []


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([], "14 of the 15 files"),
        ([own_file(SIZE) | {"problem_answer": "1"}], "expected hash"),
        ([{"problem_id": SIZE}], "cannot read"),
    ],
)
def test_other_problems_are_refused(server, tmp_path, problems, last, cause):
    pack(tmp_path / "mirror", problems[:-1] + last)
    with pytest.raises(DatasetError, match=cause):
        fetch_formalgeo.fetch_formalgeo()
    assert list((tmp_path / "data").iterdir()) == []


def test_a_wrong_address_or_option_is_named(server, tmp_path, capsys):
    wrong = {
        "404": ["--mirror", f"{server.url}/elsewhere"],
        "nowhere": ["--mirror", str(tmp_path / "nowhere")],
        "is a file": ["--to", str(tmp_path / "mirror" / ARCHIVE)],
        "is for Geometry3K": ["--symbols"],
    }
    for cause, options in wrong.items():
        assert main(["fetch", "formalgeo", *options]) == 2
        assert cause in capsys.readouterr().err


def test_the_advice_for_missing_and_damaged_data_works(server, tmp_path):
    with pytest.raises(DatasetError, match="run `geokit fetch formalgeo`"):
        geokit.load_formalgeo("val")
    for content in ("{ edited", json.dumps(own_file(1))):
        (fetch_formalgeo.fetch_formalgeo() / formalgeo.PROBLEMS).write_text(content)
        with pytest.raises(DatasetError, match="geokit fetch formalgeo --force"):
            geokit.load_formalgeo("val")
    assert main(["fetch", "formalgeo", "--force"]) == 0
    assert len(geokit.load_formalgeo("val")) == 3
    assert (tmp_path / "data" / "replaced-1" / formalgeo.PROBLEMS).read_text() == content
    with pytest.raises(ValueError, match="unknown split"):
        geokit.load_formalgeo("dev")


def test_evaluation_takes_a_whole_split_and_a_problem_with_no_key_is_a_miss(server, monkeypatch, problems):
    keyless, malformed, _ = formalgeo.splits()["val"]
    monkeypatch.setattr(formalgeo, "MALFORMED", {str(malformed)})
    problems[keyless - 1]["problem_answer"] = "see the figure"
    (fetch_formalgeo.fetch_formalgeo() / formalgeo.PROBLEMS).write_text("\n".join(map(json.dumps, problems)))
    assert [result.strict for result in geokit.evaluate("formalgeo:val").results] == [False, False, True]


def test_its_own_folder_is_evaluated_as_it_is(tmp_path):
    for number in (9, 10):
        (tmp_path / f"{number}.json").write_text(json.dumps(own_file(number)))
    assert [(result.id, result.strict) for result in geokit.evaluate(tmp_path).results] == [("9", True), ("10", True)]


def test_training_goes_by_split_and_leaves_out_geometry3k(server, tmp_path):
    fetch_formalgeo.fetch_formalgeo()
    kept = [str(number) for number in formalgeo.splits()["train"] if number % 3]
    assert [problem.id for problem in problems_in("formalgeo:train")] == kept
    sets = "--problems formalgeo:train --validation formalgeo:val"
    teacher = "--teacher-steps 2 --imitation-episodes 2 --imitation-steps 2"
    student = "--preset tiny --width 8 --rounds 1 --episodes-per-round 2 --steps-per-round 2 --device cpu"
    assert main(["train", "dqn", *f"{sets} {teacher} {student}".split(), "--out", str(tmp_path / "run")]) == 0
    assert (tmp_path / "run" / "agent.safetensors").exists()


def test_the_splits_are_fixed_and_share_nothing():
    ids = formalgeo.splits()
    assert {name: part[:3] for name, part in ids.items()} == {"train": [2, 3, 4], "val": [1, 7, 9], "test": [5, 11, 12]}
    assert sorted(ids["train"] + ids["val"] + ids["test"]) == list(range(1, formalgeo.SIZE + 1))
