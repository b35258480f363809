"""The editor, driven through its controls."""

import io
import re

import pytest
from driving import TRIANGLE, markup, press, words
from test_display import ALTITUDE, BUILTIN, tags

import geokit
from geokit import display


@pytest.mark.parametrize(
    "other",
    [
        "In triangle ABC, AB = 5, BC = 12 and angle B = 90°. Find AC.",
        "In triangle ABC, angle A = 50 and angle B = 60. Find angle C.",
        "The radius of circle O is 3. Find its area.",
    ],
)
@pytest.mark.parametrize("correct", [(",6)", ",15)"), ("Find(", "Equals(y,1)\nFind("), ("Line(A,C)", "Line(B,C)")])
def test_corrections_do_not_leak_into_another_problem(other, correct):
    editor = display.editor(TRIANGLE)
    editor.literals.value = corrected = editor.literals.value.replace(*correct)
    assert "Your corrections:" in words(editor)
    editor.english.value = other
    assert editor.literals.value == display.editor(other).literals.value and "set aside" in words(editor)
    editor.english.value = TRIANGLE
    assert sorted(editor.literals.value.split()) == sorted(corrected.split())


def test_the_editor_saves_the_question_that_it_solved_and_clears(tmp_path):
    editor = display.editor({"id": "old", "text": TRIANGLE})
    path = tmp_path / "mine.html"
    path.write_text("precious")
    editor.file_name.value = str(path)
    press(editor, "Save")
    assert path.read_text() == "precious" and "Press Save again" in words(editor)
    press(editor, "Save")
    assert TRIANGLE in path.read_text(encoding="utf-8") and "<h1>old" in path.read_text(encoding="utf-8")
    editor.literals.value = editor.literals.value.replace(",6)", ",15)")
    press(editor, "Save")
    page = path.read_text(encoding="utf-8")
    assert "AC = 17" in page and "Given: AB = 15" in page and "AB = 6" not in page and "<h1>old" not in page
    editor.file_name.value = str(tmp_path / "mine.docx")
    press(editor, "Save")
    assert "Not saved: cannot tell the format" in words(editor)
    press(editor, "Clear")
    assert editor.problem == geokit.Problem()
    editor.english.value = TRIANGLE
    assert editor.solve().value == 10


def test_the_editor_keeps_corrections_when_the_english_changes():
    editor = display.editor(TRIANGLE + " The moon is cheese.")
    assert "The moon is cheese" in re.search('class="gk-unread">([^<]*)', markup(editor))[1]
    press(editor, "Solve")
    assert editor.solution.value is None and "The moon is cheese" in editor.solution.message
    editor.english.value = TRIANGLE
    assert editor.solve().value == 10
    editor.literals.value = editor.literals.value.replace(",6)", ",15)")
    assert editor.solution is None and editor.solve().value == 17
    editor.english.value = TRIANGLE.replace("BC = 8", "BC = 20")
    assert editor.solve().value == 25


def test_the_editor_takes_literals_and_problems():
    assert display.editor("Equals(2x,6)\nFind(x)").solve().value == 3
    editor = display.editor(BUILTIN["hourglass"])
    assert editor.solve().value == 12
    editor.english.value = editor.english.value.replace("AC = 8", "AC = 4")
    assert editor.solve().value == 6


def test_the_editor_explains_bad_input_and_loses_nothing():
    editor = display.editor(TRIANGLE)
    literals = editor.literals.value
    editor.figure.value = '{"points": '
    assert "not valid JSON" in words(editor) and editor.solve().status == "invalid"
    editor.figure.value = ""
    editor.english.value = "x" * 6000
    assert "over the limit" in words(editor)
    editor.read_picture(b"not a picture")
    assert "The diagram was not read" in words(editor) and editor.literals.value == literals


def test_an_uploaded_diagram_can_be_corrected_before_solving():
    from geokit.parsing.image import draw_problem

    png = io.BytesIO()
    draw_problem(BUILTIN["hourglass"]).save(png, "PNG")
    editor = display.editor("Find CE.")
    editor.read_picture(png.getvalue())
    assert "data:image/png" in markup(editor) and editor.solve().value == 12
    editor.literals.value = editor.literals.value.replace("15", "20")
    assert editor.solve().value == 16
    editor.english.value = "AB = 10. What is the length of segment CE?"  # the same picture, so the correction stands
    assert editor.solve().value == 16
    editor.read_picture(png.getvalue())
    assert editor.solve().value == 12


def figure_in(widget):
    return [found["src"] for tag, found in tags(markup(widget)) if tag == "img"]


def test_the_editor_shows_each_case_with_its_figure():
    editor = display.editor(ALTITUDE)
    press(editor, "Solve")
    first = figure_in(editor)
    assert "Answer: BC = 4" in words(editor)
    editor.case.value = 1
    assert "Answer: BC = 14" in words(editor) and figure_in(editor) != first
    editor.english.value = TRIANGLE
    assert editor.case.layout.display == "none" and editor.solve().value == 10


def test_the_editor_opens_a_problem_in_another_systems_language():
    midline = "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"
    box = display.editor({"constructions": midline})
    assert "Prove(" in box.literals.value and box.solve().status == "proved"
    box.clear()
    box.english.value = midline
    assert "Did not understand" not in words(box) and box.solve().status == "proved"
    box.english.value = midline.replace("midpoint m", "midpiont m")
    assert "midpiont" in words(box) and "Did not understand" not in words(box)


def test_the_editors_figure_has_the_point_that_its_proof_adds():
    box = display.editor(
        "a b c = triangle; d = angle_bisector b a c, on_dia a b; m = midpoint b c ? para d m a c",
    )
    assert "M, N" not in markup(box)
    box.solve()
    assert "Figure with points A, B, C, D, M, N" in markup(box)
