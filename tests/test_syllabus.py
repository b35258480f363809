"""Keeping to a syllabus, and hints within it."""

import pickle
import re
from dataclasses import replace

import pytest

import geokit
from geokit import Syllabus, display
from geokit.cli import main
from geokit.engine import Equation, Theorem, length
from geokit.engine.levels import RULE_LEVELS, THEOREM_LEVELS, Level, level_of
from geokit.syllabus import PRESETS, TRIGONOMETRIC_RULES

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
RULES = {rule.reason for theorem in geokit.THEOREMS.values() for rule in theorem.rules}
NO_TRIGONOMETRY = Syllabus(forbid="trigonometry")
HERON = "In triangle ABC, AB = 13, BC = 14 and AC = 15. Find its area."
SLANTED = "In parallelogram ABCD, AB = 6, AD = 4 and angle A = 50°. Find its area."
CHORD = "AB is a chord of circle O, M is on AB and OM ⊥ AB. If AB = 42 and OM = 20, find OA."
# Auxiliary points would be tried in vain, which takes seconds.
NO_TRIGONOMETRY_AT_SCHOOL = Syllabus("us-high-school", forbid="trigonometry")
CROSSING = BUILTIN["crossing-chords"]


def cited(solution):
    proofs = [one.proof or () for one in (solution, *solution.alternatives, *solution.answers)]
    return [line for proof in proofs for line in proof if line.kind in ("theorem", "chase")]


def test_every_theorem_has_a_level_and_every_listed_rule_exists():
    assert THEOREM_LEVELS.keys() == geokit.THEOREMS.keys(), "give a new theorem its level in engine/levels.py"
    assert RULE_LEVELS.keys() | TRIGONOMETRIC_RULES <= RULES
    assert level_of("area_equation", "area of a triangle") < level_of("area_equation", "Heron's formula")
    assert level_of("mine", "my rule") == Level.HIGH_SCHOOL


@pytest.mark.parametrize("preset", PRESETS)
def test_no_proof_cites_a_rule_outside_its_preset(preset):
    syllabus = Syllabus(preset)
    kinds = ["find", "prove", "chain"]
    generated = [geokit.generate(seed, kind=kinds[seed % 3], steps=1 + seed % 4, syllabus=preset) for seed in range(12)]
    for problem in [*BUILTIN.values(), *generated]:
        solution = geokit.solve(problem, syllabus=preset)
        assert not [line.reason for line in cited(solution) if line.reason not in syllabus], problem.id
        if preset == "lower-secondary":
            assert not re.search(r"\b(sin|cos|tan)\b", " ".join(line.text for line in cited(solution))), problem.id
        if solution.proof is None:
            assert problem not in generated and f"not in the syllabus “{syllabus.name}”: “" in solution.message
        elif problem.answer is not None:
            assert solution.value == pytest.approx(problem.answer, rel=1e-3), problem.id


def test_the_presets_grow_with_the_pupil():
    rules = [RULES - Syllabus(name).excluded for name in ("lower secondary", "GCSE", "us_high_school")]
    assert rules[0] < rules[1] < rules[2] < RULES and not Syllabus("olympiad").excluded


@pytest.mark.parametrize(
    "problem",
    [
        SLANTED,
        "In triangle ABC, AB = 6, AC = 4 and angle A = 50°. Find its area.",
        "A regular pentagon has side 4. Find its area.",
        "In trapezoid ABCD, AB ∥ CD, AB = 10, CD = 4, AD = 5 and angle A = 70°. Find its area.",
    ],
)
def test_trigonometry_gets_in_through_no_other_theorem(problem):
    assert geokit.solve(problem).status == "solved"
    solution = geokit.solve(problem, syllabus=NO_TRIGONOMETRY_AT_SCHOOL)
    assert solution.status == "unsolved" and solution.message.startswith("it can be done with")


def test_a_rule_keeps_its_uses_that_need_no_trigonometry():
    drawn = "In parallelogram ABCD, E is on AB, DE ⊥ AB, AB = 6 and DE = 3. Find its area."
    assert geokit.solve(drawn, syllabus=NO_TRIGONOMETRY).value == 18
    assert (
        "“area of a parallelogram” (area_equation, with trigonometry)"
        in geokit.solve(SLANTED, syllabus=NO_TRIGONOMETRY_AT_SCHOOL).message
    )


def test_forbidding_the_three_trigonometric_theorems_forbids_it_all():
    assert Syllabus(forbid=["trigonometric_ratios", "law_of_sines", "law_of_cosines"]) == NO_TRIGONOMETRY


def test_a_question_may_forbid_trigonometry():
    text = "In parallelogram ABCD, AB = 6, AD = 4 and angle A = 30°. {}how that its area is 12."
    assert re.search(r"\bsin\b", str(geokit.solve(text.format("S")).proof))
    assert not re.search(r"\bsin\b", str(geokit.solve(text.format("Without using trigonometry, s")).proof))


def test_the_narrower_entry_wins():
    syllabus = Syllabus("gcse", forbid=["trigonometry", "pythagoras"], allow=["Pythagoras’ Theorem", "Heron's formula"])
    assert "Pythagoras' theorem" in syllabus and "converse of Pythagoras' theorem" not in syllabus
    assert geokit.solve(HERON, syllabus=syllabus).value == 84
    special = Syllabus("lower-secondary", allow="sides of a 30°-60°-90° triangle")
    assert geokit.solve(BUILTIN["half-an-equilateral"], syllabus=special).status == "solved"
    assert geokit.solve(BUILTIN["height-of-a-mast"], syllabus=special).status == "unsolved"
    assert "law of sines" in Syllabus("lower-secondary", allow="trigonometry")
    assert pickle.loads(pickle.dumps(special)) == special


def test_a_theorem_that_chases_comes_and_goes_with_the_chases():
    assert "angle chasing" in Syllabus("gcse", allow="concyclic_points")
    assert "similar by two angles" not in Syllabus(forbid="angle_chasing")


def test_the_rule_that_is_named_is_enough():
    message = geokit.solve(CROSSING, syllabus="gcse").message
    assert message.startswith("it can be done with a rule that is not in the syllabus “GCSE”")
    (rule,) = re.findall(r": “(.*?)”", message)
    assert geokit.solve(CROSSING, syllabus=Syllabus("gcse", allow=rule)).value == CROSSING.answer


def test_no_rule_is_blamed_for_a_missing_given_or_for_too_few_tries():
    assert "syllabus" not in geokit.solve("In triangle ABC, AB = 3. Find BC.", syllabus="gcse").message
    assert "syllabus" not in geokit.solve(CHORD, syllabus="gcse", tries=1).message


def test_your_own_theorem_is_in_any_syllabus():
    mine = Theorem("mine", "Mine", "A parallelogram's opposite sides are equal.")

    @mine.rule("my rule")
    def opposite(s):
        for fact in s.related("parallelogram"):
            yield Equation(length(*fact.parts[:2]), length(*fact.parts[2:])), [fact]

    solution = geokit.solve("In parallelogram ABCD, AB = 3. Find CD.", theorems=[mine], syllabus="lower-secondary")
    assert solution.value == 3 and geokit.check(solution, theorems=[mine], syllabus="lower-secondary")


def test_the_checker_names_the_line_that_is_outside():
    solution = geokit.solve(CROSSING)
    assert geokit.check(solution, syllabus="us-high-school")
    for verdict in (
        geokit.check(solution, syllabus="gcse"),
        geokit.check_proof(CROSSING, solution.proof, syllabus="gcse"),
    ):
        assert verdict.why == "“crossing chords have equal products” is not in the syllabus “GCSE”"
        assert solution.proof.lines[verdict.line - 1].theorem == "chords"
    assert "needs trigonometry here" in geokit.check(geokit.solve(SLANTED), syllabus=NO_TRIGONOMETRY).why
    inside = replace(geokit.solve(BUILTIN["third-angle"]), alternatives=(solution,))
    assert geokit.check(inside, syllabus="gcse").why.startswith("alternative 1: line")


def test_a_teacher_copies_a_preset_and_changes_it(tmp_path, capsys):
    mine, saved = tmp_path / "year 10.toml", tmp_path / "heron.json"
    assert main(["syllabus", "gcse", "--copy", str(mine)]) == 0
    assert main(["syllabus", "gcse", "--copy", str(mine)]) == 2
    forbidding = ["--without", "trigonometry", "--text", HERON]
    assert main(["solve", "--syllabus", str(mine), *forbidding]) == 1
    assert "“Heron's formula” (area_equation)" in capsys.readouterr().out
    assert main(["solve", "--syllabus", str(mine), "--allow", "heron's formula", *forbidding]) == 0
    mine.write_text(mine.read_text("utf-8").replace("""    "Heron's formula",\n""", ""), "utf-8")
    assert main(["solve", "--syllabus", str(mine), *forbidding, "--export", str(saved)]) == 0
    assert main(["check", "--syllabus", str(mine), str(saved)]) == 0
    assert main(["check", "--syllabus", "gcse", str(saved)]) == 1
    assert main(["syllabus", str(mine)]) == 0
    assert re.search("yes +Heron's formula\n(.|\n)*no +Ptolemy's theorem\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("content", "mention"),
    [
        ('forbid = ["pythagorus"]', "unknown theorem or rule 'pythagorus': did you mean 'pythagoras'"),
        ('forbid = ["Heron"]', 'did you mean "Heron\'s formula"'),
        ('forbid = ["trigonometery"]', "did you mean 'trigonometry'"),
        ('forbidden = ["thales"]', "unknown key 'forbidden': did you mean 'forbid'"),
        ('level = "highschool"', "did you mean 'high school'"),
        ("level = 2", "choose from lower secondary, high school, olympiad"),
        ("allow = 3", "lists of names"),
        ("allow = [[]]", "unknown theorem or rule"),
        ('allow = ["thales"]\nforbid = ["Thales"]', "both allowed and forbidden"),
        ('level = "olympiad"\nforbid = [thales]', "not TOML.*line 2"),
        ('version = 2\nlevel = "olympiad"', "newer geokit"),
        ("", "no level, allow or forbid"),
    ],
)
def test_a_slip_in_a_file_is_named_with_the_file(tmp_path, content, mention):
    path = tmp_path / "mine.toml"
    path.write_text(content)
    with pytest.raises(ValueError, match=mention) as raised:
        geokit.solve(HERON, syllabus=path)
    assert "mine.toml" in str(raised.value)


@pytest.mark.parametrize(
    ("source", "mention"),
    [
        ("gsce", "did you mean 'gcse'"),
        ("?", "choose from gcse"),
        ("absent.toml", "cannot read"),
        (["gcse"], "a preset"),
    ],
)
def test_an_unknown_syllabus_is_named(source, mention):
    with pytest.raises(ValueError, match=mention):
        geokit.solve(HERON, syllabus=source)


def test_a_hint_says_where_then_which_theorem_then_the_equation():
    hint = next(hint for hint in geokit.hints(CHORD, syllabus="gcse") if hint.theorem == "pythagoras")
    where, which, equation = hint.steps
    assert re.fullmatch(r"Look at triangle ([AB]MO|OM[AB])\.", where) and which == "Use this: Pythagoras' theorem."
    assert re.fullmatch(r"So \w\w² \+ \w\w² = \w\w²\.", equation) and "29" not in str(hint)
    display.draw(CHORD, highlight=hint.parts)


@pytest.mark.parametrize(
    ("name", "where"),
    [("hourglass", "triangles ABC and EDC"), ("crossing-chords", "in circle O"), ("centroid", "triangle ABC")],
)
def test_hints_name_a_part_of_this_figure(name, where):
    assert any(hint.where.endswith(where) for hint in geokit.hints(BUILTIN[name]))


def test_there_are_hints_without_a_theorem_but_none_without_a_proof():
    assert geokit.hints("B is on AC, AB = 3 and BC = 4. Find AC.")[0].rule == "segment addition"
    with pytest.raises(geokit.ProblemError, match="crossing chords have equal products"):
        geokit.hints(CROSSING, syllabus="gcse")
    with pytest.raises(geokit.ProblemError, match="answers"):
        geokit.hints("In triangle ABC, AB = 15, AC = 13 and the altitude AD = 12. Find BC.")


def test_the_explorer_gives_a_hint_a_step_at_a_time():
    explorer = display.explorer(BUILTIN["ladder"], model=None, syllabus="lower-secondary")
    marked = []
    for shown in (1, 2, 3, 3):
        assert explorer.hint() == "pythagoras" and len(explorer.hinted) == shown
        marked.append("gk-hinted" in explorer.buttons["pythagoras"]._dom_classes)
    assert marked == [False, True, True, True]
    assert explorer.hinted[0].startswith("Look at triangle") and "²" in explorer.hinted[2]
    explorer.restart()
    assert explorer.hinted == []


def test_the_explorer_and_the_stepper_keep_to_the_syllabus():
    explorer = display.explorer(CROSSING, model=None, syllabus="gcse")
    assert not explorer.apply("chords") and explorer.hint() is None
    assert "crossing chords have equal products" in explorer.still()
    with pytest.raises(ValueError, match="centroid is not in the syllabus"):
        explorer.apply("centroid")
    ways = [display.stepper(BUILTIN["ladder"], syllabus=one).solutions for one in (None, "lower-secondary")]
    assert len(ways[0]) > len(ways[1]) == 1
