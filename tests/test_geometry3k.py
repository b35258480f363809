"""The loader and `fetch`, on a made-up data set in Geometry3K's layout, served on loopback."""

import hashlib
import json
import time
import zipfile
from email.utils import formatdate

import pytest
from serving import serve

import geokit
from geokit.cli import main
from geokit.datasets import fetch as fetching
from geokit.datasets import geometry3k
from geokit.datasets.geometry3k import DatasetError, load_cases, load_geometry3k
from geokit.files import load_problems

DATA = {
    "problem_text": "Find the kite string, to the nearest metre.",
    "precise_value": [1.0, 2.0, "none", 4.0],
    "answer": "B",
    "problem_type_goal": ["Length"],
    "problem_type_graph": ["Rhombus", "Circle"],
}
FIGURE = {"point_positions": {"A": [1, 2], "B": [-1, -1]}, "line_instances": ["AB", ""], "circle_instances": [""]}
FORMS = FIGURE | {"diagram_logic_form": ["Equals(x,2)"], "dissolved_text_logic_form": ["Find(x)"]}
IDS = {"train": range(9, 11), "val": range(11, 12), "test": range(12, 13)}


def labels(literal):
    return json.dumps({str(n): FIGURE | {"diagram_logic_forms": [literal, ""]} for n in range(9, 13)})


@pytest.fixture
def archives(tmp_path, monkeypatch):
    folder = tmp_path / "archives"
    folder.mkdir()
    for split, ids in IDS.items():
        with zipfile.ZipFile(folder / f"{split}.zip", "w") as archive:
            for stray in (f"{split}/.DS_Store", f"__MACOSX/{split}/x", "../outside"):
                archive.writestr(stray, "")
            for n in ids:
                archive.writestr(f"{split}/{n}/data.json", json.dumps(DATA))
                archive.writestr(f"{split}/{n}/logic_form.json", json.dumps(FORMS))
    with zipfile.ZipFile(folder / "logic_forms.zip", "w") as archive:
        archive.writestr(geometry3k.DIAGRAM_LABELS["annotated"], labels("Equals(x,2)"))
        archive.writestr(geometry3k.TEXT_LABELS, json.dumps({n: {"text_logic_forms": ["Find(x)"]} for n in range(13)}))
    (folder / geometry3k.DIAGRAM_LABELS["text"]).write_text(labels("Equals(x,3)"))
    (folder / geometry3k.DIAGRAM_LABELS["pgdp"]).write_text("{}")
    contents = {path.name: path.read_bytes() for path in sorted(folder.iterdir(), reverse=True)}
    sources = [fetching.Source(n, hashlib.sha1(b"blob %d\0" % len(c) + c).hexdigest()) for n, c in contents.items()]
    monkeypatch.setattr(fetching, "SOURCES", sources)
    monkeypatch.setattr(fetching, "PAUSES", (0, 0))
    monkeypatch.setattr(geometry3k, "SPLITS", IDS)
    monkeypatch.setenv("GEOKIT_DATA", str(tmp_path / "data"))
    return folder


@pytest.fixture
def server(archives, monkeypatch):
    with serve(archives, monkeypatch) as server:
        monkeypatch.setattr(fetching, "HOST", server.url)
        yield server


def test_fetch_retries_and_then_has_nothing_to_do(server, tmp_path):
    server.faults["/train.zip"] = [503, "cut"]
    assert main(["fetch"]) == main(["fetch"]) == 0
    assert server.requests.count("/train.zip") == 3
    assert sorted(path.name for path in (tmp_path / "data" / "train").iterdir()) == ["10", "9"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["archives", "data"]


def test_a_failed_fetch_leaves_no_data_and_the_next_carries_on(server, tmp_path):
    server.faults["/logic_forms.zip"] = [404]
    with pytest.raises(DatasetError, match=r"logic_forms\.zip: HTTP Error 404"):
        fetching.fetch(mirror=server.url + "/")
    assert not (tmp_path / "data").exists()
    fetching.fetch(mirror=server.url)
    assert (server.requests.count("/train.zip"), server.requests.count("/logic_forms.zip")) == (1, 2)


def test_retry_after_is_honoured_in_seconds_and_as_a_date(server, monkeypatch):
    waits = []
    monkeypatch.setattr(fetching.time, "sleep", waits.append)
    server.faults["/val.zip"] = [(503, formatdate(time.time() + 100, usegmt=True)), (429, "7")]
    server.faults["/train.zip"] = [(429, "soon"), (503, "-5")]
    fetching.fetch()
    assert waits == [7, pytest.approx(95, abs=5), 0, 0]


def test_a_very_long_wait_is_left_to_the_user(server):
    server.faults["/val.zip"] = [(429, "3600")]
    with pytest.raises(DatasetError, match="a wait of 3600 s"):
        fetching.fetch()
    assert server.requests == ["/val.zip"]


def test_a_broken_or_stopped_download_leaves_no_half_file(server, tmp_path, monkeypatch):
    def stop(bar, size):
        raise KeyboardInterrupt

    server.faults["/val.zip"] = ["cut"] * 3
    assert main(["fetch"]) == 2
    monkeypatch.setattr(fetching.tqdm, "update", stop)
    assert main(["fetch"]) == 130
    assert [path.parent.name for path in tmp_path.rglob("val.zip*")] == ["archives"]


def test_a_wrong_hash_is_refused(server, archives, tmp_path):
    (archives / "test.zip").write_bytes((archives / "val.zip").read_bytes())
    for mirror in (server.url, archives):
        with pytest.raises(DatasetError, match="expected hash"):
            fetching.fetch(mirror=mirror)
    assert not (tmp_path / "data").exists()


def test_the_four_inputs(archives):
    folder = fetching.fetch(mirror=archives)
    (case,) = load_cases("val")
    assert case.problem.to_dict() == {
        "id": "11",
        "literals": ["Equals(x,2)", "Find(x)"],
        "points": {"A": [1, 2]},
        "lines": ["AB"],
        "choices": [1, 2, "none", 4],
        "answer": 2,
    }
    assert case.categories == ("Length", "Quad", "Circle") and case.whole_units
    text, pgdp, image = (load_geometry3k("test", inputs)[0] for inputs in ("text", "pgdp", "image"))
    assert text.text == pgdp.text == image.text == DATA["problem_text"]
    assert (text.literals, pgdp.literals, image.literals) == (("Equals(x,3)",), (), ())
    assert image.image == folder / "test" / "12" / "img_diagram.png"
    with pytest.raises(ValueError, match="test split only"):
        load_geometry3k("val", "pgdp")


def test_problem_folders_are_read_in_order(archives):
    problems = load_problems(fetching.fetch(mirror=archives) / "train")
    assert [(p.id, p.literals, p.answer) for p in problems] == [(n, ("Equals(x,2)", "Find(x)"), 2) for n in ("9", "10")]


def test_the_advice_for_missing_and_damaged_data_works(archives, tmp_path):
    with pytest.raises(DatasetError, match="run `geokit fetch`"):
        load_geometry3k("val")
    (fetching.fetch(mirror=archives) / "val" / "11" / "data.json").write_text("{ edited")
    with pytest.raises(DatasetError, match="geokit fetch --force"):
        load_geometry3k("val")
    assert main(["fetch", "--force", "--mirror", str(archives)]) == 0
    assert load_geometry3k("val")[0].answer == 2
    assert (tmp_path / "data" / "replaced-1" / "val" / "11" / "data.json").read_text() == "{ edited"


def as_pgdpnet_writes(text, *sizes, measure="LengthOf(Line({}, {}))"):
    literals = [f"Equals({measure.format(*part)}, {size})" for part, size in zip(("AB", "BC"), sizes)]
    points = {"A": [0, 0], "B": [100, 0], "C": [160, 80], "D": [30, 70]}
    return geokit.solve({"literals": literals, "points": points, "lines": ["AB", "BC", "BD"], "text": text})


@pytest.mark.parametrize(
    ("label", "value", "unit"),
    [("6ft", 6, "ft"), ("2.5 in.", 2.5, "in"), ("6m", 6, "m"), ("3sqrt4", 6, ""), ("2(1)/(4)", 2.25, "")],
)
def test_pgdpnets_lengths_are_read(label, value, unit):
    solution = as_pgdpnet_writes("Find AB.", label)
    assert (solution.value, solution.form.lengths) == (value, unit)


@pytest.mark.parametrize("label", ["3x+6)^(c", "3x+6)^(0", "4x^(0)", "{:(1)/(2)x+21)"])
def test_pgdpnets_angles_are_read(label):
    text = "Angle ABD is 24 degrees. Find x."
    assert as_pgdpnet_writes(text, label, measure="MeasureOf(Angle({}, {}, D))").value == 6


def test_pgdpnets_letters_are_told_from_its_units():
    assert as_pgdpnet_writes("AB = 12. Find m.", "3m").value == 4
    assert as_pgdpnet_writes("If m = 5, find AB.", "3m").value == 15
    assert "as metres" in as_pgdpnet_writes("Find AB.", "3m").message
    assert as_pgdpnet_writes("AB = BC. Find x.", "x+2)cm", "9cm").value == 7
    assert as_pgdpnet_writes("AB = BC. Find x.", "X", "2x-5").value == 5
    assert as_pgdpnet_writes("Find AB + BC.", "1ft", "6 in.").value is None
