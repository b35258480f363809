"""Lists of questions in .txt and .md files."""

import pytest

import geokit
from geokit import limits
from geokit.files import load_problems, read_problems
from geokit.problem import ProblemError

FIGURE = "In triangle ABC, angle B = 90°, AB = 6 and BC = 8."
ROOF = f"{FIGURE} Find AC."
SHORT = "In triangle ABC, AB = 5. Find AC."  # it could be answered only with the other's givens
TILE = "Square PQRS has PQ = 3. Find its area."


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="sheet.md"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return load_problems(tmp_path / name)

    return loaded


def texts(problems):
    return [" ".join(problem.text.split()) for problem in problems]


def values(problem):
    solution = geokit.solve(problem, seconds=60)
    return [part.value for part in solution.parts or [solution]]


MARKERS = [
    *(
        "{}. ",
        "{}) ",
        "({}) ",
        "[{}] ",
        "{}.",
        "{}\t",
        "{} - ",
        "  {}. ",
        "1. ",
        "{}\\. ",
        "**{}.** ",
        "{}.\n",
        "1.{} ",
    ),
    *("Q{}. ", "Q{} ", "Question {}: ", "PROBLEM {}\n", "**Question {}**\n\n", "## Exercise {}\n\n", "### {}\n"),
    *("## Problem {}: Roofs\n", "## Roofs\n\n", "- ", "* ", "• ", "- [ ] ", "> {}. ", "---\n\n", ""),
]


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_every_kind_of_list_gives_the_same_questions(load, marker, gap):
    items = gap.join(marker.format(number) + text for number, text in enumerate([ROOF, SHORT, TILE], 1))
    for title, name in (("", "sheet.txt"), ("Year 9: triangles\nName: ______\n\n", "sheet.txt"), ("# Area\n", "a.md")):
        problems = load(title + items, name)
        assert texts(problems) == [ROOF, SHORT, TILE]
        assert [problem.id[-1] for problem in problems] == ["1", "2", "3"]


def test_a_question_never_has_anothers_givens(load):
    assert list(map(values, load(f"{ROOF}\n{SHORT}"))) == [[10], [None]]
    assert texts(load(f"1. {FIGURE}\n2. {SHORT}")) == [FIGURE, SHORT]
    assert texts(load(f"{ROOF}\n\n2. {SHORT}\n3. {TILE}")) == [ROOF, SHORT, TILE]
    assert texts(load(f"1. Find AC.\n\n{FIGURE}\n\n2. {SHORT}")) == [f"Find AC. {FIGURE}", SHORT]
    assert texts(load(f"1. {ROOF[:-1]}\n5. {SHORT}")) == [ROOF[:-1], SHORT]


@pytest.mark.parametrize(
    "parts",
    [
        "\n(a) Find AC.\n(b) Find the perimeter of ABC.",
        "\n\n   a. Find AC.\n\n   b. Find the perimeter of ABC.",
        "\n   - (a) Find AC\n   - (b) Find the perimeter of ABC",
        "\n   - Find AC\n   - Find the perimeter of ABC",
        "\n   1. Find AC.\n   2. Find the perimeter of ABC.",
        " Find:\n   i) AC\n   ii) the perimeter of ABC",
        "\n1a) Find AC.\n1b) Find the perimeter of ABC.",
    ],
)
def test_parts_stay_with_their_question(load, parts):
    assert list(map(values, load(f"1. {FIGURE}{parts}\n2. {TILE}"))) == [[10, 24], [9]]


@pytest.mark.parametrize(
    "content",
    [
        "In triangle ABC:\n- angle B = 90°\n- AB = 6\n- BC = 8\n\nFind AC.",
        "In triangle ABC:\n1. angle B = 90°.\n2. AB = 6.\n3. BC = 8.\n4. Find AC to 1 decimal place.",
        "Find AC.\n\n1. In triangle ABC, angle B = 90°.\n2. AB = 6.\n3. BC = 8.",
        "In triangle ABC, angle B = 90°, AB = 6 and BC =\n8. Find AC.",
        f"# Roof\n\n## Given\n{FIGURE}\n\n## Question\nFind **AC**.",
        f"---\ntitle: Roof\n---\n<!-- Find AB. -->\n7. {ROOF}",
    ],
)
def test_one_question_stays_one(load, content):
    (problem,) = load(content)
    assert (problem.id, values(problem)) == ("sheet", [10])


def test_a_measure_at_the_start_of_a_line_is_no_number(load):
    wrapped = (
        "1. In triangle ABC, angle B = 90°, AB = 6 and BC =\n2. Find AC.\n2. A circle has radius\n12. Find its area."
    )
    first, second = texts(load(wrapped))
    assert first.endswith("BC = 2. Find AC.") and second == "A circle has radius 12. Find its area."


def test_bulleted_givens_stay_with_their_own_questions(load):
    block = "In triangle ABC:\n- angle B = 90°\n- AB = {}\n- BC = {}\nFind AC.\n\n"
    assert list(map(values, load(block.format(6, 8) + block.format(5, 12)))) == [[10], [13]]


def test_what_stands_above_a_list_is_for_each_of_its_questions(load):
    problems = load(f"Homework 3\nHand it in on Friday.\n{FIGURE}\n1. Find AC.\n2. Find the perimeter of ABC.")
    assert list(map(values, problems)) == [[10], [24]]
    assert problems[0].warnings == ("did not use line 2, 'Hand it in on Friday.'",)
    areas = load("Find the area of:\n- a square with side 3\n- a square with side 4")
    assert list(map(values, areas)) == [[9], [16]]
    assert texts(load(f"For questions 1 and 2, {FIGURE}\n1. Find AC.\n2. Find AB.\n3. {SHORT}"))[1:] == [
        f"{FIGURE} Find AB.",
        SHORT,
    ]


def test_instructions_hold_for_the_file_or_for_their_section(load):
    everywhere, here = "Use π = 3.14.", "Give your answers to 1 decimal place."
    problems = load(f"# Test\n{everywhere}\n## A\n{here}\n1. {ROOF}\n## B\n1. {TILE}")
    assert texts(problems) == [f"{everywhere} {here} {ROOF}", f"{everywhere} {TILE}"]
    assert [problem.id for problem in problems] == ["A 1", "B 1"]
    assert texts(load(f"1. {ROOF}\n\nSection B\n\n2. {TILE}")) == [ROOF, TILE]
    assert texts(load(f"1. {ROOF}\n2. {TILE}\n\n{here}")) == [f"{here} {ROOF}", f"{here} {TILE}"]


def test_keys_stand_under_their_questions_or_at_the_end(load):
    inline = f"1. {ROOF}\n   Answer: 10 cm\n2. {TILE}\n\n**Answer:** 9,0\n3. {SHORT}\nAnswer: ______"
    at_the_end = f"1. {ROOF}\n2. {TILE}\n3. {SHORT}\n\n## Answers\n1. AC = 10\n2. 9"
    for content in (inline, at_the_end):
        problems = load(content)
        assert texts(problems) == [ROOF, TILE, SHORT]
        assert [problem.answer for problem in problems] == [10, 9, None]


def test_pictures_literals_and_arithmetic(load, tmp_path):
    pictured, literal, starred = load(
        "1. Find x. ![](figures/a%20roof.png)\n2. Equals(x,2)\n   Find(x)\n3. AB = 2*x*3 + y**2 + z**2. Find _AB_."
    )
    assert (pictured.text, pictured.image) == ("Find x.", tmp_path / "figures" / "a roof.png")
    assert literal.literals == ("Equals(x,2)", "Find(x)")
    assert starred.text == "AB = 2*x*3 + y**2 + z**2. Find AB."


def test_a_list_may_be_long_and_one_bad_question_costs_only_itself(tmp_path):
    questions = [ROOF, "Find " + "x " * limits.TEXT_LENGTH, "Find x. ![](a.png) ![](b.png)", *[TILE] * 200]
    (tmp_path / "a.txt").write_text("".join(f"{n}. {text}\n" for n, text in enumerate(questions, 1)), encoding="utf-8")
    first, long, pictured, *rest = read_problems(tmp_path / "a.txt")
    assert texts([first, *rest]) == [ROOF, *[TILE] * 200]
    assert long.id == "2" and "line 2: " in long.message and "over the limit" in long.message
    assert "2 pictures" in pictured.message


@pytest.mark.parametrize(
    "content",
    [
        "- a\n" * (limits.LIST_LINES + 1),
        "a" * 2 * limits.PROBLEM_CHARACTERS,
        "Words.\n" * 1000 + f"1. {ROOF}\n2. {TILE}",
    ],
    ids=["lines", "characters", "preamble"],
)
def test_a_file_past_a_limit_is_refused(load, content):
    with pytest.raises(ProblemError, match="limit of"):
        load(content)


def test_a_question_above_its_list_is_asked_of_each_item(load):
    text = "Find the area of each circle. Use π = 3.14.\n1. A circle with radius 2\n2. A circle with diameter 10"
    assert list(map(values, load(text))) == [[12.56], [78.5]]
    assert values(text) == [12.56, 78.5]


def test_an_exam_paper(load):
    paper = """GCSE MATHEMATICS
• Answer ALL questions.
• Diagrams are NOT accurately drawn.
All lengths in cm

1   ABC is a triangle.
    Work out AC.
        ............ cm
    (Total for Question 1 is 3 marks)

Page 1 of 2

2   Find x.
    Hint: x = 2y.
    A. 50°   B. 60°
    Answer: B
    since x = 60

END OF TEST"""
    first, second = load(paper.replace("    Hint: x = 2y.\n", ""))
    assert first.text == "All lengths in cm.\nABC is a triangle.\nWork out AC."
    assert second.text == "All lengths in cm.\nFind x."
    assert (first.warnings, second.choices, second.answer) == ((), (50, 60), 60)
    assert "Hint: x = 2y." in load(paper)[1].warnings[0]


def test_problems_in_literals_are_kept_apart(load):
    problems = load("Equals(x,2)\nFind(x)\n\nEquals(x,3)\nFind(x)", "a.txt")
    assert [problem.literals for problem in problems] == [("Equals(x,2)", "Find(x)"), ("Equals(x,3)", "Find(x)")]


def test_a_lone_number_at_the_start_of_a_line_may_end_a_sentence(load):
    assert texts(load("A circle has radius\n1. Find its area.")) == ["A circle has radius 1. Find its area."]


def test_a_factor_at_the_start_of_a_line_is_no_number(load):
    assert texts(load(f"1. {FIGURE}\n2 AB = CD. Find CD.\n2. {TILE}")) == [f"{FIGURE} 2 AB = CD. Find CD.", TILE]


@pytest.mark.parametrize(
    "text",
    ["AM = 8 and AM = 5y - 7 + z. Find y.", "What is x, if 2x + 1 = 9 and 0 < x < 90?", "AD : DB = 2 : 3. Find AD."],
)
def test_a_line_may_break_anywhere(load, text):
    words = text.split()
    for cut in range(1, len(words)):
        wrapped = " ".join(words[:cut]) + "\n" + " ".join(words[cut:])
        assert texts(load(wrapped)) == [text]
        assert texts(load(f"1. {wrapped}\n2. {TILE}")) == [text, TILE]
