"""Problems from spreadsheets, and results for them."""

import csv
import io
import json
import tracemalloc
from pathlib import Path

import pytest

import geokit
from geokit import limits
from geokit.cli import main
from geokit.evaluation import Evaluation
from geokit.evaluation.comparison import Comparison
from geokit.files import Unreadable, load_problems, read_problems, read_stream
from geokit.problem import Problem, ProblemError
from geokit.spreadsheet import guarded, unguarded

ROOF = "In triangle ABC, angle B = 90°, AB = 6 cm and BC = 8 cm."
PARTS = f"{ROOF}\n(a) Find AC.\n(b) Find angle A to 1 decimal place."
SQUARE = 'Square ABCD has AB = 2.5; find its "area".'
ROWS = [["id", "text", "answer"], ["007", PARTS, "10"], ["1-2", SQUARE, "6.25"]]
EXPECTED = [Problem("007", text=PARTS, answer=10), Problem("1-2", text=SQUARE, answer=6.25)]


def sheet(rows=ROWS, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="sheet.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def read_back(path, separator=","):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), ""), delimiter=separator))


LAYOUTS = {
    **{f"separated by {separator!r}": sheet(separator=separator) for separator in ",;\t|:~ "},
    **{code: sheet(separator="\t").encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "old Mac line endings": sheet().replace("\r\n", "\r"),
    "title": sheet([["Questions", "", ""], ["Year 9, set 2; find each length", "", ""], [], *ROWS]),
    "empty rows and columns": sheet([["", *row, ""] for row in (["", "", ""], *ROWS[:2], ["", " ", ""], ROWS[2])]),
    "sep line": "sep=!\r\n" + sheet(separator="!"),
    "decimal commas": sheet(separator=";").replace("6.25", "6,25"),
    "other headings": sheet([[" No. ", "QUESTION", "Correct Answer (cm)"], *ROWS[1:]]),
    "other order": sheet([row[::-1] for row in ROWS]),
    "marks and topics": sheet([[*row, extra] for row, extra in zip(ROWS, ["Marks", "3", "2"])]),
    "sections and unused rows": sheet([*ROWS[:2], ["Section B", "", ""], ROWS[2], ["3", "", ""]]),
    "totals": sheet([*ROWS, ["Total", "", "16.25"], ["", "TOTAL", "16.25"]]),
    "joined sheets": sheet(ROWS[:2]) + "\ufeff" + sheet([ROWS[0][::-1], ROWS[2][::-1]]),
    "guarded ids": sheet().replace("007", '"=""007"""').replace("1-2", "'1-2"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_problems_under_any_name(saved, layout):
    for name in ("sheet.csv", "SHEET.TSV", "sheet.txt"):
        problems = load_problems(saved(LAYOUTS[layout], name))
        assert problems == EXPECTED
        assert layout == "cp1252" or not any(problem.warnings for problem in problems)
    with saved(LAYOUTS[layout]).open("rb") as stream:
        assert list(read_stream(stream, "standard input", Path())) == EXPECTED


def test_one_column_needs_no_quotes_and_its_rows_are_named_as_the_spreadsheet_numbers_them(saved):
    problems = load_problems(saved(f"Homework\n\nQuestion\n{ROOF} Find AC.\n"))
    assert problems == [Problem("row 4", text=f"{ROOF} Find AC.")]


def test_a_markdown_table_is_a_sheet(saved):
    table = f"# Quiz\n\n| # | Question | Answer |\n|--:|:---|---|\n| 1 | {ROOF} Find AC. | 10 |\n"
    assert load_problems(saved(table, "quiz.md")) == [Problem("1", text=f"{ROOF} Find AC.", answer=10)]


def test_cells_hold_every_field(saved, tmp_path):
    fields = {"literals": ["Equals(x,2)", "Find(x)"], "points": {"A": [0, 0], "B": [1, 0]}, "lines": ["AB", "BA"]}
    as_json = [json.dumps(value) for value in fields.values()]
    typed = ["Equals(x,2)\nFind(x)", as_json[1], "AB, BA"]
    rows = [[*fields, "Diagram", "id"], [*as_json, "a.png", "a"], [*typed, "a.png", "a"]]
    assert (
        load_problems(saved(sheet(rows))) == [Problem.from_dict(fields | {"id": "a", "image": tmp_path / "a.png"})] * 2
    )


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("12,5", 12.5),
        ("0,125", 0.125),
        ("1.414", 1.414),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1 234", 1234),
        ("−3", -3),
        ("1,5E+02", 150),
        ("x = 40°", 40),
        ("12.5 cm²", 12.5),
        ("3/4", 0.75),
        ("2 1/2 in", 2.5),
        ("6√2 cm", pytest.approx(8.48528)),
        ("25π", pytest.approx(78.5398)),
        ("03-Apr", "03-Apr"),
        ("3/4/2025", "3/4/2025"),
        ("10, 24", "10, 24"),
        ("(3.5)", "(3.5)"),
        ("n/a", None),
    ],
)
def test_keys(saved, typed, key):
    (problem,) = load_problems(saved(sheet([["text", "answer"], ["Find x.", typed]])))
    assert problem.answer == key
    assert bool(problem.warnings) == isinstance(key, str)


def test_three_digits_after_a_mark_are_read_as_the_sheet_shows_or_not_at_all(saved):
    def first_key(keys, separator):
        return load_problems(saved(sheet([["text", "answer"], *(["Find x.", key] for key in keys)], separator)))[
            0
        ].answer

    assert first_key(["1,414"], ";") == first_key(["1,414", "2,5"], "\t") == first_key(["1.414", "2.5"], ";") == 1.414
    for keys, separator in [(["1,414"], ","), (["1.414", "2,5"], ";")]:
        with pytest.raises(ProblemError, match=r"row 2: the key 1.414 may mean 1414"):
            first_key(keys, separator)


def test_a_letter_is_the_key_to_its_choice(saved):
    in_columns = [["text", "A", "B", "C", "key"], ["Find x.", "3", "4,5", "6", "b"]]
    in_a_cell = [["text", "choices", "key"], ["Find x.", "3; 4,5; 6", "(B)"]]
    for rows in (in_columns, in_a_cell):
        (problem,) = load_problems(saved(sheet(rows)))
        assert (problem.choices, problem.answer) == ((3, 4.5, 6), 4.5)


def test_a_column_that_is_not_used_is_named(saved):
    (problem,) = load_problems(saved("text,Givens,\nFind x.,x = 2,hard\n"))
    assert problem.warnings == ("ignored the column 'Givens'", "ignored column 3, which has no heading")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b,In triangle ABC, AB = 3. Find AB.,3", "put a cell that holds the separator in double quotes"),
        ("b,,3", "has no question"),
        ("Find x.,,", "has no question"),
        ('b,"Find "x".,3', "double quote"),
        ("b," + "x" * 6000 + ",3", "over the limit of 5000"),
        ("b," + "x" * 200_000 + ",3", "longer than the limit"),
        ("," * 2 * limits.PROBLEM_CHARACTERS, "longer than the limit"),
        ("x," * 20_000, "over the limit of 16,384"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_costs_only_itself(saved, row, message):
    first, bad, last = read_problems(saved(sheet(ROWS[:2]) + row + "\r\n" + sheet(ROWS[2:])))
    assert [first, last] == EXPECTED
    assert "sheet.csv, row 3: " in bad.message and message in bad.message


def test_a_quote_that_is_not_closed_does_not_join_two_questions(saved):
    (bad,) = read_problems(saved('text\n"Find x.\nFind y.\n'))
    assert isinstance(bad, Unreadable) and "not closed" in bad.message and "2 lines" in bad.message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sheet(ROWS[1:]), "no header"),
        ("text,Text\na,b\n", "two columns"),
        ("id,text\n", "holds no problems"),
        (sheet([ROWS[1], *ROWS]), "above the header"),
        (b"\xd0\xcf\x11\xe0", "Office document"),
    ],
    ids=lambda value: value[:12],
)
def test_a_sheet_that_cannot_be_read_says_why(saved, content, message):
    with pytest.raises(ProblemError, match=message):
        load_problems(saved(content))


def test_sheets_stream(saved):
    next(read_problems(saved(sheet())))  # so that imports are not counted
    path = saved(sheet([ROWS[0], *[["a", "x" * 4000, "1"]] * 500]))
    tracemalloc.start()
    count = sum(isinstance(problem, Problem) for problem in read_problems(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500 and peak < path.stat().st_size / 2


def test_a_folder_gives_its_sheets_and_lists_unless_it_has_json(saved, tmp_path):
    saved(sheet())
    saved("Notes.", "README.md")
    assert load_problems(tmp_path) == EXPECTED
    saved('{"id": "a"}', "a.json")
    assert load_problems(tmp_path) == [Problem("a")]


@pytest.mark.parametrize(
    "text",
    [*"=1+1 +A1 -A1 @SUM(A1) ＝1 007 1-2 3/4 8.50 1e5 (1) 1. MAR1 Sept-2 true 50% #N/A 'a".split(), " =1", "1" * 16],  # noqa: SIM905
)
def test_text_that_a_spreadsheet_would_run_or_convert_is_guarded(text):
    assert guarded(text) == "'" + text and unguarded(guarded(text)) == text


def test_other_text_is_left_alone():
    for text in ("", "12", "-3", "q1", "(a)", "6*sqrt(2)", "cm²", "°", "Marked 2", "row 4"):
        assert guarded(text) == text
    assert guarded("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("out.tsv", "\t")])
def test_solve_exports_one_sheet_with_a_row_for_each_part(saved, tmp_path, name, separator):
    given = saved(sheet([*ROWS[:2], ["=2+3", "Square ABCD has AB = 2 m. Find its area.", ""], ["bad", "", "1"]]))
    for _ in range(2):  # a second run replaces the first
        assert main(["solve", str(given), "--export", str(tmp_path / name)]) == 2
    assert (tmp_path / name).read_bytes().startswith(b"\xef\xbb\xbf")
    rows = read_back(tmp_path / name, separator)
    assert [[row[column] for column in ("id", "part", "status", "value", "unit", "rounded")] for row in rows] == [
        ["'007", "(a)", "solved", "10", "cm", ""],
        ["'007", "(b)", "solved", "53.13010235416", "°", "'53.1"],
        ["'=2+3", "", "solved", "4", "m²", ""],
        ["bad", "", "invalid", "", "", ""],
    ]
    assert rows[0]["wording"] == "Find AC." and "no question" in rows[3]["message"]


def test_a_sheet_is_not_exported_over_itself(saved):
    given = saved(sheet())
    assert main(["solve", str(given), "--export", str(given)]) == 2
    assert load_problems(given) == EXPECTED


def test_evaluate_reads_and_writes_sheets(saved, tmp_path):
    given = saved(sheet([*ROWS[:2], ["b", "Square ABCD has AB = 2 m. Find its area.", "4,5"]], ";"))
    assert main(["evaluate", str(given), "--out", str(tmp_path / "out.csv"), "--checkpoints", str(tmp_path)]) == 0
    rows = [(row["id"], row["part"], row["unit"], row["strict"]) for row in read_back(tmp_path / "out.csv")]
    assert rows == [("'007", "(a)", "cm", "True"), ("'007", "(b)", "°", ""), ("b", "", "m²", "False")]
    evaluation = geokit.evaluate(given)
    evaluation.save(tmp_path / "out.json")
    assert Evaluation.load(tmp_path / "out.json") == evaluation


def test_a_comparison_is_saved_as_its_table(tmp_path):
    Comparison({"tries": None, "seeds": [0]}, ["a", "b"], {"mine": [[[3, 2], None]]}).save(tmp_path / "table.csv")
    (row,) = read_back(tmp_path / "table.csv")
    assert row["Tries"] == "mine" and "50.0 ±" in row["No cap"]
