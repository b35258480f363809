"""Proofs as a teacher would hand them out: the method, the working, the words and the layouts."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import geokit
from geokit import attempts
from geokit.cli import main
from geokit.engine import Equation, Proof, length
from geokit.engine.polish.costs import BY_RULE
from geokit.engine.proof.shortcuts import SHORTCUTS
from geokit.engine.statements import Quantity
from geokit.export import from_json, to_json, to_latex

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
SCHOOL = (Path(__file__).parents[1] / "data" / "school-solutions.jsonl").read_text(encoding="utf-8").splitlines()
MEDIAN = "In triangle ABC, AB = AC and D is the midpoint of BC. Prove that AD ⊥ BC."
ALTITUDES = "In acute triangle ABC, BE and CF are altitudes. Prove that E, B, F and C are concyclic."


def checked(problem):
    solution = geokit.solve(problem)
    assert geokit.check(solution), f"{geokit.check(solution)}\n{solution}"
    return solution


def steps(solution):
    return [line.text for line in solution.proof if line.kind != "given"]


def reasons(solution):
    return [line.reason for line in solution.proof if line.kind != "given"]


def tampered(solution, number, **changes):
    lines = list(solution.proof)
    lines[number] = replace(lines[number], **changes)
    return geokit.check_proof(solution.problem, Proof(tuple(lines)))


def test_the_radius_of_a_chord_takes_the_teachers_lines():
    solution = checked(BUILTIN["undrawn-radius"])
    assert [line.text for line in solution.proof][:3] == ["OM ⊥ AB", "AB = 42", "OM = 20"]
    assert steps(solution) == ["draw OA", "AM = 21", "OM² + AM² = OA²", "OA = 29"]
    assert str(solution).endswith("Answer: The radius of circle O is 29.")
    assert "?" not in to_latex(solution)


def test_only_a_radius_answers_for_the_radius():
    solution = geokit.solve(BUILTIN["undrawn-radius"])
    lines = solution.proof.lines
    half = replace(lines[4], premises=(0, 1))
    assert half.text == "AM = 21"
    assert "does not give radius" in geokit.check_proof(solution.problem, Proof((*lines[:2], half))).why


@pytest.mark.parametrize(
    "entry", [one for one in map(json.loads, SCHOOL) if one["source"] != "formalgeo:val"], ids=lambda one: one["id"]
)
def test_a_proof_is_not_much_longer_than_the_school_solution(entry):
    solution = geokit.solve(entry.get("text") or BUILTIN[entry["id"]])
    assert len(steps(solution)) <= 1.5 * len(entry["lines"]), str(solution)


def test_values_are_found_in_turn_where_no_unknown_is_needed():
    text = "In triangle ABC, the bisector of angle A meets BC at D. Angle B = 70° and angle C = 30°. Find angle ADC."
    solution = checked(text)
    assert steps(solution) == ["∠CAB = 80°", "∠CAD = 40°", "∠ADC = 110°"]
    assert solution.proof.lines[3].step_texts == ["∠CAB = 180° − (∠B + ∠C) = 180° − (70° + 30°)"]
    formula = solution.proof.lines[3].formula
    assert not tampered(solution, 3, formula=Equation(formula.left, 190 - formula.right.operands[1] - 10))


def test_the_hint_for_an_exterior_angle_names_its_own_triangle():
    (hint,) = geokit.hints("In triangle ABC, D is on BC, angle ABD = 70° and angle BAD = 25°. Find angle ADC.")
    assert hint.where == "triangle ABD"


def test_every_built_in_problem_has_hints_though_its_figure_may_have_no_triangle():
    for problem in BUILTIN.values():
        assert all(hint.where and hint.equation for hint in geokit.hints(geokit.solve(problem, polish=False)))


def test_no_angle_is_found_on_the_way_to_a_length_that_needs_none():
    assert "tan" not in str(checked(BUILTIN["bisector-in-a-right-triangle"]).proof)


def test_each_rule_with_a_cost_of_its_own_exists():
    rules = [rule for theorem in (*geokit.THEOREMS.values(), SHORTCUTS) for rule in theorem.rules]
    assert BY_RULE.keys() <= {rule.reason for rule in rules}


def test_a_rejected_root_says_why():
    assert geokit.solve(BUILTIN["consecutive-sides"]).proof.lines[-1].step_texts[-3:] == [
        "(x − 8)(x + 4) = 0",
        "x = −4 is rejected: it gives BC = −4, which is not positive",
        "x = 8",
    ]


def test_a_system_whose_roots_agree_is_worked():
    solution = checked("A rectangle has perimeter 34 cm and diagonal 13 cm. Find its area.")
    *_, factorised, last, _ = solution.proof.lines[-1].step_texts
    assert "− 12)" in factorised and "− 5)" in factorised and last.startswith("with either root, area(ABCD) = ")
    assert "area(△" not in str(solution) and str(solution).endswith("Its area is 60 cm².")


@pytest.mark.parametrize(
    ("text", "method", "last"),
    [
        (MEDIAN, "SSS congruence", "AD ⊥ BC"),
        ("In triangle ABC, ∠C = 90° and CD is an altitude. Prove that AC² = AD · AB.", "AA similarity", "AC² = AD·AB"),
    ],
)
def test_a_statement_is_not_proved_by_citing_it_and_ends_in_its_own_words(text, method, last):
    solution = checked(text)
    assert method in reasons(solution) and steps(solution)[-1] == last
    assert str(solution).endswith(f"Proved: {last}")
    assert str(from_json(to_json(solution))) == str(solution)


def test_two_right_angles_put_four_points_on_a_circle():
    solution = checked(ALTITUDES)
    assert [line.text for line in solution.proof] == [
        "BE ⊥ AC",
        "CF ⊥ AB",
        "∠BEC = ∠BFC",
        "E, B, F and C are concyclic",
    ]
    assert not tampered(solution, 2, premises=(0,))


def test_the_checker_refuses_a_wording_that_says_something_else():
    solution = geokit.solve(MEDIAN)
    right, _ = solution.proof.lines[-1].spelling[-1]
    assert not tampered(solution, -1, spelling=((right, Quantity("pair", (("A", "B"), ("B", "C")))),))
    solution = checked(
        "D, E and F are the midpoints of BC, CA and AB in triangle ABC. Show that AFDE is a parallelogram."
    )
    assert steps(solution)[-1] == "AFDE is a parallelogram"
    ((shape, _),) = solution.proof.lines[-1].spelling
    assert not tampered(solution, -1, spelling=((shape, Quantity("polygon", tuple("ADFE"))),))
    assert not tampered(solution, -1, spelling=((shape, length("A", "B")),))


def test_a_proof_that_holds_in_every_arrangement_names_no_case():
    assert checked("Quadrilateral ABCD is inscribed in circle O, and B lies on AE. Prove that ∠CBE = ∠ADC.").case == ""


def test_a_chase_still_cites_the_equations_that_it_adds():
    text = "Medians AD and BE of triangle ABC are perpendicular, AD = 6 and BE = 9. Find the area of triangle ABC."
    assert checked(text).value == 36


def test_a_paragraph_says_what_the_table_does():
    solution = geokit.solve(BUILTIN["chord-and-distance"])
    assert " ".join(str(solution.laid_out("paragraph")).split()[4:]) == (
        "We are given that OM ⊥ AB, OA = 17 and OM = 8. Now OM² + AM² = OA² (Pythagoras' theorem in △AMO), "
        "so 8² + AM² = 17², which gives AM = 15. Therefore AB = 2·AM = 2·15 = 30 "
        "(a perpendicular from the centre bisects a chord). "
        "Answer: AB = 30"
    )
    with pytest.raises(ValueError, match="table, paragraph"):
        solution.laid_out("essay")


def test_a_batch_that_asks_for_no_proofs_does_not_polish(monkeypatch, tmp_path, capsys):
    polished = []
    monkeypatch.setattr(attempts, "plainest", lambda *arguments: polished.append(arguments))
    (path := tmp_path / "one.json").write_text(json.dumps(BUILTIN["arch-radius"].to_dict()))
    assert main(["solve", "--json", str(path)]) == 0 and not geokit.evaluate(path).misses
    assert geokit.solve(path, strategy="low-first").value == 13 and not polished
    assert main(["solve", str(path)]) == 0 and polished


def test_an_isosceles_triangles_area_goes_by_its_height():
    solution = checked("In triangle ABC, AB = AC = 10 and BC = 12. Find the area of triangle ABC.")
    assert steps(solution) == ["height(A to BC)² + (½·BC)² = AC²", "height(A to BC) = 8", "area(△ABC) = 48"]
    assert str(from_json(to_json(solution))) == str(solution)
    assert not tampered(solution, 3, premises=())


def test_each_base_of_a_triangle_has_a_height_of_its_own():
    text = "In triangle ABC, AB = 12 and CA = CB = 10. Find the area of triangle ABC."
    solution = geokit.solve(text, syllabus="gcse")
    assert solution.value == 48 and "height(C to AB) = 8" in steps(solution) and geokit.check(solution)


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (
            "right-trapezoid-slant",
            "Pythagoras' theorem in the triangle that a height cuts off, with legs AD and AB − CD",
        ),
        ("undrawn-radius", "Pythagoras' theorem in △AMO (1, 4)"),
        ("incentre-angle", "the angles of △BCP add up to 180°"),
        ("incentre-angle", "the incentre lies on every angle bisector (1)"),
    ],
)
def test_a_reason_says_what_is_used_and_where(problem, words):
    assert words in str(checked(BUILTIN[problem]))


@pytest.mark.parametrize(
    ("bound", "given", "value"),
    [
        ("CP is less than PD", "CP < PD", 3),
        ("CP is greater than PD", "PD < CP", 8),
        ("CP is less than AP", "CP < AP", 3),
    ],
)
def test_a_given_inequality_rejects_the_other_root(bound, given, value):
    solution = checked(f"Chords AB and CD of a circle meet at P. AP = 4, PB = 6 and CD = 11. {bound}. Find CP.")
    assert solution.value == value and "in this case" not in str(solution)
    assert solution.proof.lines[-1].step_texts[-2] == f"CP = {11 - value} is rejected: it does not satisfy {given}"


def test_equal_bases_make_the_ratio_of_the_areas_one():
    solution = checked("AD is a median of triangle ABC. Show that triangles ABD and ACD have equal areas.")
    assert solution.proof.lines[-1].step_texts[:2] == ["BD/CD = 1", "area(△ABD)/area(△ACD) = 1"]


@pytest.mark.parametrize("claim", ["PX · XQ = RX · XS", "XS · XR = XQ · XP"])
def test_the_products_of_chords_are_proved_by_similar_triangles(claim):
    assert "AA similarity" in reasons(checked(f"Chords PQ and RS of a circle meet at X. Prove that {claim}."))


def test_the_midpoints_of_a_rhombus_make_a_rectangle_as_its_diagonals_are_perpendicular():
    solution = checked(
        "ABCD is a rhombus. P, Q, R and S are the midpoints of AB, BC, CD and DA. Prove that PQRS is a rectangle."
    )
    assert "AC ⊥ BD" in steps(solution) and len(steps(solution)) <= 12


def test_working_ends_with_the_value_and_is_not_padded():
    assert checked(BUILTIN["chord-and-distance"]).proof.lines[4].step_texts[-2:] == ["AM² = 225", "AM = 15"]
    assert checked(BUILTIN["crossing-chords"]).proof.lines[-1].step_texts == ["ED·3 = 4·9"]
    assert "rejected" not in str(checked("In triangle ABC, ∠C = 90°, AC = 3x, BC = 4x and AB = 20. Find x."))


def test_a_rectangle_is_worked_in_two_of_its_sides():
    text = str(checked("A rectangle has area 12 and perimeter 14. Find its diagonal."))
    assert "perimeter(ABCD) = 2(AB + BC)" in text and "parallelogram" not in text and "AD" not in text


def test_the_last_line_is_rounded_as_the_answer_is():
    solution = checked("In triangle ABC, angle B = 90°, angle A = 35° and AB = 10. Find BC to 2 decimal places.")
    assert steps(solution)[-1] == steps(from_json(to_json(solution)))[-1] == "BC = 10·tan 35° ≈ 7.00"


def test_a_sectors_share_is_bracketed_and_its_rounding_is_said_once():
    text = str(checked("A sector of a circle has radius 9 cm and angle 80°. Find its area to 1 decimal place."))
    assert "(80°/360°)·π·9²" in text and text.endswith("Its area is 18π ≈ 56.5 cm² (to 1 decimal place).")
