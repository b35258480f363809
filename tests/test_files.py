import io
import json
import tracemalloc
from pathlib import Path

import pytest

from geokit import limits
from geokit.files import Unreadable, load_problems, read_problems, read_stream
from geokit.problem import Problem, ProblemError

ROOF = {
    "id": "café",
    "literals": ["Equals(LengthOf(Line(A,B)),\\frac{1}{2}\\times\\sqrt{2})", "Find(x)"],
    "points": {"A": [0, 8.5], "B": [3, 0]},
    "lines": ["AB"],
    "answer": 4,
}
LINE = json.dumps(ROOF, ensure_ascii=False)
PRETTY = json.dumps(ROOF, indent=2)
TWICE = f"{LINE}\n{LINE}\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="problems.jsonl"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


LAYOUTS = {
    **{code: TWICE.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    **{code: TWICE.encode(code) for code in ("utf-32", "utf-32-le", "utf-32-be")},
    "mixed encodings": f"{LINE}\n".encode() + LINE.encode("cp1252"),
    "crlf": TWICE.replace("\n", "\r\n"),
    "cr": TWICE.replace("\n", "\r"),
    "blank lines": f"\n \n{LINE}\n\n{LINE}",
    "joined files": f"\ufeff{LINE}\n\ufeff{LINE}\n",
    "array": f"[{LINE},{LINE}]",
    "array by lines": f"[\n{LINE},\n{LINE}\n]",
    "array opening on the first line": f"[ {LINE},\n{LINE}]",
    "pretty objects": f"{PRETTY}\n{PRETTY}",
    "wrapped": f'{{"problems": [{LINE},{LINE}]}}',
    "fenced": f"```json\n{TWICE}```\n",
    "curly quotes": TWICE.replace('"id"', "“id”").replace('"café"', "“café”"),
    "letter case": TWICE.replace('"points"', '"Points"').replace('"AB"', '"ab"'),
    "quoted numbers": TWICE.replace("8.5", '"8.5"').replace(": 4", ': "4"'),
    "single backslashes": TWICE.replace("\\\\", "\\"),
}


@pytest.mark.parametrize("name", ["problems.json", "problems.JSONL"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_problems(saved, layout, name):
    assert load_problems(saved(LAYOUTS[layout], name)) == [Problem.from_dict(ROOF)] * 2


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"id": "b", "text": "x",}', "remove the comma"),
        ('{"id": "b", "text": "x', "ends too soon"),
        ('{"id": "b", \'text\': 1}', "double quotes"),
        ('{"id": "b", "text": "x", "text": "y"}', "given twice"),
        ('{"id": "b", "literals": [3]}', "each of 'literals' must be a string"),
        ('{"id": "b", "points": {"A": [NaN, 1]}}', "point 'A' must be two numbers"),
        ('{"id": "b", "points": {"A": "12"}}', "point 'A' must be two numbers"),
        ('{"id": "b", "points": {"A": [1e300, 1]}}', "over the limit"),
        ('{"id": "b", "version": 2}', "newer geokit (format version 2)"),
        ('{"id": "b", "version": "one"}', 'correct its "version"'),
        ('{"id": "b", "lines": ' + "[" * 100_000, "nested too deep"),
        ('{"id": "b", "text": "' + "x" * 3 * limits.PROBLEM_CHARACTERS + '"}', "longer than the limit"),
        (json.dumps({"id": "b", "literals": ["Find(x)"] * 1001}), "1001 literals, over the limit of 1000"),
        (json.dumps({"id": "b", "points": {f"P{n}": [n, 0] for n in range(201)}}), "201 points"),
    ],
    ids=lambda value: value[:36],
)
@pytest.mark.parametrize("name", ["problems.json", "problems.jsonl"])
def test_one_bad_line_keeps_its_id_and_stops_nothing(saved, bad, message, name):
    first, unreadable, last = read_problems(saved(f"{LINE}\n{bad}\n{LINE}\n", name))
    assert first == last == Problem.from_dict(ROOF)
    assert unreadable.id == "b"
    assert "line 2" in unreadable.message and message in unreadable.message


@pytest.mark.parametrize("bad", ["{", "[1, 2", "[1, 2]", '{"id": "b"', "id,text"])
@pytest.mark.parametrize("name", ["problems.json", "problems.jsonl"])
def test_a_bad_first_line_does_not_hide_the_layout(saved, bad, name):
    *unreadable, first, second = read_problems(saved(f"{bad}\n{TWICE}", name))
    assert first == second == Problem.from_dict(ROOF)
    assert unreadable and all("line 1" in problem.message for problem in unreadable)


def test_files_that_hold_no_problems(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    (tmp_path / "bare").mkdir()
    for path, message in [
        (saved("\n", "empty.json"), "holds no problems"),
        (saved(b"PK\x03\x04...", "sheet.json"), "zip archive"),
        (saved(PRETTY * 9, "big.json"), "save it as .jsonl"),
        (saved("7", "seven.json"), "a problem is a JSON object"),
        (tmp_path / "absent.json", "cannot read"),
        (tmp_path / "bare", "holds no .json"),
    ]:
        assert [type(problem) for problem in read_problems(path)] == [Unreadable]
        with pytest.raises(ProblemError, match=message):
            load_problems(path)


def test_json_lines_stream(saved):
    path = saved((json.dumps(ROOF | {"text": "x" * 2000}) + "\n") * 1000)  # far more than Python's own spare objects
    next(read_problems(path))  # so that imports are not counted
    tracemalloc.start()
    count = sum(isinstance(problem, Problem) for problem in read_problems(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < path.stat().st_size / 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_an_endless_line_is_refused_as_soon_as_it_passes_the_limit(encoding):
    class Endless(io.RawIOBase):
        served = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.served += len(buffer)
            assert self.served < 3 * limits.PROBLEM_CHARACTERS
            buffer[:] = ("x" * len(buffer)).encode(encoding)[: len(buffer)]
            return len(buffer)

    problems = read_stream(io.BufferedReader(Endless()), "endless.jsonl", Path())
    assert "line 1: longer than the limit" in next(problems).message


@pytest.mark.parametrize("name", ["problems.json", "problems.jsonl"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_damaged_character_costs_only_its_line(saved, encoding, name):
    content = f'{LINE}\n{{"id": "a\ud800"}}\n{{\ud800}}\n{LINE}\n'.encode(encoding, "surrogatepass")
    first, marked, broken, last = read_problems(saved(content, name))
    assert first == last == Problem.from_dict(ROOF) and not last.warnings
    assert "damaged character" in marked.warnings[0] and "line 3" in broken.message


def test_a_document_is_decoded_once_however_many_lines_it_has(saved, monkeypatch):
    import bs4

    calls, real = [], bs4.UnicodeDammit
    monkeypatch.setattr(bs4, "UnicodeDammit", lambda *given, **options: calls.append(1) or real(*given, **options))
    assert len(load_problems(saved(json.dumps([ROOF] * 50, indent=2), "a.json"))) == 50
    assert len(calls) == 1


def test_a_document_may_be_one_line_of_any_length(saved):
    content = json.dumps([ROOF | {"text": "x" * 4000}] * 300)
    assert len(content) > limits.PROBLEM_CHARACTERS and len(load_problems(saved(content, "a.json"))) == 300


@pytest.mark.parametrize("value", ["{}", "[]", "1.5", '"ab"'])
def test_too_many_values_are_refused_before_they_are_built(saved, monkeypatch, value):
    monkeypatch.setattr(limits, "FILE_VALUES", 1000)
    monkeypatch.setattr(limits, "FILE_BYTES", 2**21)
    path = saved("[" + ",".join([value] * 400_000) + "]", "a.json")
    next(read_problems(saved(LINE)))  # so that imports are not counted
    tracemalloc.start()
    (refusal,) = read_problems(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit of 1,000 values" in refusal.message and peak < 6 * path.stat().st_size


def test_punctuation_inside_strings_does_not_count_as_values(saved, monkeypatch):
    monkeypatch.setattr(limits, "FILE_VALUES", 10)
    assert load_problems(saved(json.dumps({"text": '"a", ' + "[{,}] " * 50}), "a.json"))[0].text.startswith('"a", [')


def test_only_a_stream_may_hold_any_number_of_problems(saved, monkeypatch):
    monkeypatch.setattr(limits, "PROBLEMS", 3)
    assert len(list(read_problems(saved(TWICE * 2)))) == 4
    for path in (saved(TWICE * 2), saved("[{}, {}, {}, {}]", "a.json")):
        with pytest.raises(ProblemError, match="over the limit of 3"):
            load_problems(path)


def test_only_the_lines_in_windows_1252_get_a_warning(saved):
    clean, legacy = load_problems(saved(LAYOUTS["mixed encodings"]))
    assert (clean.warnings, legacy.warnings) == ((), ("the file is not UTF-8, and was read as Windows-1252",))


def test_an_image_is_relative_to_its_file(saved, tmp_path):
    assert load_problems(saved('{"image": "figures\\\\roof.png"}'))[0].image == tmp_path / "figures" / "roof.png"


def test_misspelt_fields_and_lines_get_warnings():
    assert Problem.from_dict({"litterals": [], "lines": ["ABC"]}).warnings == (
        "ignored the unknown field 'litterals' (did you mean 'literals'?)",
        "ignored the line 'ABC', which is not the names of two points",
    )


def test_segments_split_into_point_names():
    lines = ["B’A", "OsloSanRemo", "Apoint_31", "C1D", ["P", "Q"], "AA", ""]
    problem = Problem.from_dict({"lines": lines, "points": {"Oslo": [0, 0], "SanRemo": [1, 1], "Z": [-1, -1]}})
    assert problem.segments == (("B'", "A"), ("Oslo", "SanRemo"), ("A", "point_31"), ("C1", "D"), ("P", "Q"))
    assert list(problem.points) == ["Oslo", "SanRemo"]


def test_a_problem_survives_json():
    problem = Problem(id="0", text="Find x.", points={"A": (0, 0)}, image=Path("a.png"), choices=(0, "all"), answer=0)
    assert Problem.from_dict(json.loads(json.dumps(problem.to_dict()))) == problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_txt_file_is_one_problem_in_english(saved, encoding):
    path = saved("\r\nIn triangle ABC, angle B = 90°.\r\n\r\nFind AC.\r\n".encode(encoding), "Roof.TXT")
    assert load_problems(path) == [Problem("Roof", text="In triangle ABC, angle B = 90°.\nFind AC.")]


def test_a_txt_file_may_hold_literals_or_json(saved):
    assert load_problems(saved("Equals(x,2)\n\nFind(x)\n", "a.txt")) == [Problem("a", ("Equals(x,2)", "Find(x)"))]
    assert load_problems(saved(f"```json\n{TWICE}```", "a.txt")) == [Problem.from_dict(ROOF)] * 2


@pytest.mark.parametrize(("content", "message"), [("\n", "no problems"), ("a " * 3000, "a.txt: .* limit")], ids="ab")
def test_a_bad_txt_file_is_named(saved, content, message):
    with pytest.raises(ProblemError, match=message):
        load_problems(saved(content, "a.txt"))


def test_a_saved_solution_is_not_taken_for_a_problem():
    with pytest.raises(ProblemError, match=r"not a problem: geokit\.Solution\.load"):
        load_problems(Path(__file__).parent / "data" / "solution-v1.json")
