"""Whether a problem's literals are what its text gives: its English, or its statement in FormalGeo's language.

Literals may be hand-written, come from a diagram, or be another parser's, so they are compared by what they mean.
Only a conflict is an objection. What one side says and the other does not is a note.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from geokit.checker.claims import is_shown
from geokit.checker.models import SEEDS, fitted
from geokit.checker.numeric import evaluate
from geokit.checker.verdict import Verdict
from geokit.engine.givens import Reading, read
from geokit.engine.model.families import has_diagram
from geokit.engine.proof.notation import write, write_value
from geokit.engine.proof.working import valued_by
from geokit.engine.statements import Equation, Statement
from geokit.language import LanguageError
from geokit.parsing.english import parse_text
from geokit.parsing.formalgeo import translate
from geokit.problem import Problem, ProblemError

DIFFER = "the literals are not what the text gives"
MOST_LISTED = 3
_POINT = re.compile(r"(?<=[(,])\s*([A-Z][0-9']*)(?=[,)])")


def compare(problem: Problem, values: Sequence[float]) -> Verdict:
    """`values` are those that the literals were found to give the goal."""
    if problem.goal_cdl:
        said = translate(replace(problem, literals=()))[0].literals
        return _compared(problem, said, [], values)
    if not problem.text.strip():
        return Verdict()
    verdicts = []
    for context in _contexts(problem):
        try:
            parse = parse_text(problem.text, context)
            said = tuple(found.literal for found in parse.literals)
            verdicts.append(_compared(problem, said, [unread.words for unread in parse.unread], values))
        except (ProblemError, LanguageError) as error:
            verdicts.append(Verdict(notes=(f"the text could not be compared with the literals: {error}",)))
        if verdicts[-1] and not verdicts[-1].notes:
            break
    return min(verdicts, key=_how_telling)


def _how_telling(verdict: Verdict) -> tuple[bool, bool, int]:
    """A reading that agrees comes first, then one that objects, and last one that could not be compared."""
    return any("compared" in note for note in verdict.notes), not verdict, len(verdict.notes)


def with_its_text(problem: Problem) -> Problem:
    """With whatever its text says and its literals leave out, as an earlier parser left out “minor arc”."""
    said = [found.literal for found in parse_text(problem.text, _contexts(problem)[0]).literals]
    return replace(problem, literals=(*_givens(_about_named_points(said, problem)), *problem.literals))


def _contexts(problem: Problem) -> list[Problem]:
    """What the text may have been read beside: the bare figure, or the other literals too."""
    return [replace(problem, literals=()), replace(problem, literals=_givens(problem.literals))]


def _givens(literals: Iterable[str]) -> tuple[str, ...]:
    return tuple(literal for literal in literals if not literal.lstrip().lower().startswith(("find", "prove")))


def _about_named_points(literals: Sequence[str], problem: Problem) -> list[str]:
    """A parser names the points that a text leaves unnamed, and two parsers may name them differently."""
    capitals = "".join(re.findall(r"[A-Z][A-Z0-9']*(?![a-z])", problem.text))
    named = {*problem.points, *re.findall("[A-Z][0-9']*", capitals)}
    return [literal for literal in literals if named.issuperset(_POINT.findall(literal))]


def _compared(problem: Problem, said: Sequence[str], unread: Sequence[str], values: Sequence[float]) -> Verdict:
    notes = [f"“{' '.join(words.split())}” was not read, so not compared" for words in unread]
    if len(_givens(said)) == len(said):
        notes = notes or ["no question was read in the text, so the goal was not compared"]
    if set(said) == set(problem.literals):
        return Verdict(notes=tuple(notes))

    own = read(problem)
    comparable = [literal for literal in said if literal in problem.literals]
    if problem.goal_cdl:
        comparable = list(said)
    elif len(comparable) < len(said):
        comparable = _about_named_points(said, problem)
    has_question = len(_givens(comparable)) < len(comparable)
    kept = _givens(problem.literals) if has_question else problem.literals
    both = replace(problem, literals=(*kept, *comparable))
    if why := _conflict(problem, own, both, values):
        return Verdict(None, f"{DIFFER}: {why}")
    if len(comparable) < len(said):
        alone = replace(problem, literals=tuple(said))
        if not (notes or has_diagram(problem)) and (why := _other_answer(alone, values)):
            return Verdict(None, f"{DIFFER}: {why}")
        return Verdict(notes=(*notes, "the text leaves points unnamed, so not all its givens were matched to literals"))
    if left_out := _beyond(read(both), own):
        notes.append(f"the literals leave out what the text says: {left_out}")
    if not unread and (added := _beyond(own, read(replace(problem, literals=(*said, *_goal(problem, said)))))):
        source = "the diagram is trusted for" if problem.points else "the text does not give"
        notes.append(f"{source} {added}")
    return Verdict(notes=tuple(notes))


def _goal(problem: Problem, said: Sequence[str]) -> list[str]:
    """The literals' question, if the text has none."""
    if len(_givens(said)) < len(said):
        return []
    return [literal for literal in problem.literals if not _givens([literal])]


def _conflict(problem: Problem, own: Reading, both: Problem, values: Sequence[float]) -> str | None:
    joint = read(both)
    new = _new(joint, own)
    if not new and joint.goal == own.goal and joint.figure.drawing == own.figure.drawing:
        return None
    stated = {valued_by(statement): statement for statement, _ in own.givens if valued_by(statement)}
    for statement in new:
        other = stated.get(valued_by(statement))
        if other is not None and abs(_number(other) - _number(statement)) > 1e-9 * abs(_number(other)):
            return f"the text says {write(statement)}, and the literals {write(other)}"
    if not fitted(problem):
        return None
    if not any(fitted(both, seed) for seed in SEEDS):
        return f"no figure of the literals was found that has {_listed(new) or 'the arrangement in the text'}"
    if any(is_shown(both, value, "") for value in values):
        return None
    if joint.goal != own.goal:
        return f"the text asks for {write_value(joint.goal)}, and the literals for {write_value(own.goal)}"
    return _other_answer(both, values)


def _other_answer(problem: Problem, values: Sequence[float]) -> str | None:
    found = fitted(problem)
    if not found or found[0].varies.any() or any(is_shown(problem, value, "") for value in values):
        return None
    return f"on a figure of the text, {write_value(found[0].reading.goal)} measures {found[0].goals[0]:.6g}"


def _number(statement: Statement) -> float:
    return evaluate(statement[1], {})  # type: ignore[arg-type]


def _new(reading: Reading, other: Reading) -> list[Statement]:
    known = {statement for statement, _ in other.givens}
    known |= {Equation(statement.right, statement.left) for statement in known if isinstance(statement, Equation)}
    return [statement for statement, _ in reading.givens if statement not in known]


def _beyond(reading: Reading, other: Reading) -> str:
    return _listed(_new(reading, other))


def _listed(statements: Sequence[Statement]) -> str:
    words = list(dict.fromkeys(map(write, statements)))
    if len(words) > MOST_LISTED:
        return f"{', '.join(words[:MOST_LISTED])} and {len(words) - MOST_LISTED} more"
    return ", ".join(words)
