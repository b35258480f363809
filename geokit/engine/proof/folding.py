"""Two lines that a person writes as one: "AM = 21, as the perpendicular bisects the chord"."""

from collections import Counter
from dataclasses import replace

from geokit.engine.chasing import CHASES
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.proof.rearranging import filled
from geokit.engine.proof.shortcuts import ALL_RIGHT, BOTH_RIGHT, RIGHT_ANGLES, STAND_INS, at_a_glance
from geokit.engine.proof.working import valued_by
from geokit.engine.statements import Equation, Quantity, Value, quantities


def fold(lines: list[ProofLine], order: list[int]) -> list[int]:
    """Rewrite the lines in place. Returns those whose rule has moved into a later line."""
    for number in order:
        _cite_the_givens(lines, number)
        _both_right(lines, number)
    uses = Counter(premise for number in order for premise in set(lines[number].premises))
    moved = []
    for number in order:
        line = lines[number]
        rules = [n for n in line.premises if not valued_by(lines[n].statement)]
        is_its_only_use = line.kind == "algebra" and len(rules) == 1 and uses[rules[0]] == 1
        if is_its_only_use and (folded := _with_its_rule(line, rules[0], lines)):
            lines[number] = folded
            moved += rules
    return moved


def _cite_the_givens(lines: list[ProofLine], number: int) -> None:
    """A theorem about a midpoint cites the midpoint. A test of two triangles lists their equal parts all the same."""
    line = lines[number]
    if line.reason in CHASES:  # it is a sum of the very equations that it cites
        return
    if line.kind == "theorem" and line.statement[0] not in ("similar", "congruent"):
        premises = [lines[n].premises[0] if _only_restates(lines[n]) else n for n in line.premises]
        lines[number] = replace(line, premises=tuple(premises))


def _both_right(lines: list[ProofLine], number: int) -> None:
    """Two angles that are each 90° are equal as right angles, whichever angles of their crossings were stated."""
    line = lines[number]
    if line.kind != "algebra" or not isinstance(line.statement, Equation) or len(line.premises) != 2:
        return
    rights = {Equation(side, 90) for side in line.statement if type(side) is Quantity and side.kind == "angle"}
    one, other = (lines[n] for n in line.premises)
    if rights != {one.statement, other.statement}:
        return
    shapes = [lines[n].statement[0] for n in one.premises if one.kind == other.kind == "definition"]
    if one.premises == other.premises and shapes in (["rectangle"], ["square"]):
        lines[number] = ProofLine(line.statement, "definition", ALL_RIGHT, premises=one.premises)
    else:
        premises = tuple(lines[n].premises[0] if lines[n].reason == RIGHT_ANGLES else n for n in line.premises)
        lines[number] = ProofLine(line.statement, "definition", BOTH_RIGHT, premises=premises)


def _only_restates(line: ProofLine) -> bool:
    is_plain = type(line.statement[0]) is type(line.statement[1]) is Quantity
    return is_plain and line.kind == "definition" and line.reason in STAND_INS and len(line.premises) == 1


def _with_its_rule(line: ProofLine, number: int, lines: list[ProofLine]) -> ProofLine | None:
    """A value that comes of putting others into a rule's formula for it."""
    rule, quantity = lines[number], valued_by(line.statement)
    if rule.kind not in ("theorem", "definition") or not isinstance(rule.statement, Equation) or quantity is None:
        return None
    forms = (rule.statement, Equation(*rule.statement[::-1]), *at_a_glance(rule.statement))
    formula = next((form for form in forms if form.left is quantity), None)
    values = [n for n in line.premises if n != number]
    known = {q: lines[n].statement[1] for n in values if (q := valued_by(lines[n].statement))}
    if formula is None or set(quantities(formula.right)) != set(known):
        return None
    if any(valued_by(lines[n].statement) in known for n in rule.premises):
        return None  # the checker could not tell the rule's premises from the values
    worked = Equation(quantity, filled(formula.right, known))  # type: ignore[arg-type]
    return replace(rule, statement=line.statement, premises=(*rule.premises, *values), formula=formula, worked=worked)


def without_renaming(proof: Proof, radii: list[Value]) -> Proof:
    """A radius is OA: once that is found, no line need say that the radius is the same."""
    *earlier, last = proof.lines
    if last.formula and last.formula.right in radii and valued_by(earlier[-1].statement) is last.formula.right:
        cited = {premise for line in earlier for premise in line.premises}
        if cited == set(range(len(earlier) - 1)):
            return Proof(tuple(earlier))
    return proof


def unfolded(line: ProofLine, proof: Proof) -> ProofLine:
    """What the rule itself gives, from its own premises, with no values put in."""
    if line.formula is None:
        return line
    wanted = set(quantities(line.formula.right))
    premises = tuple(n for n in line.premises if valued_by(proof.lines[n].statement) not in wanted)
    return replace(line, statement=line.formula, premises=premises, formula=None, worked=None)
