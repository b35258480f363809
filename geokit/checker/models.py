"""A proof against fresh models: figures that the search never saw, measured by code that no rule uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from geokit.checker.replay import Replay, states_the_case
from geokit.checker.verdict import Verdict
from geokit.engine import Equation, Proof, Relation
from geokit.engine.givens import Reading, read
from geokit.engine.givens.incidences import AS_DRAWN
from geokit.engine.model.families import Family, exact_family, families, supposing
from geokit.engine.model.features import alike
from geokit.engine.model.measuring import Array, Model
from geokit.engine.statements import Quantity, Statement, claim_of, quantities_in, total
from geokit.problem import Problem, ProblemError

# The search's own seed comes last: it is tried only for a case so rare that the fresh ones miss it.
FRESH_SEEDS = (1, 2)
SEARCH_SEED = 0
SEEDS = (*FRESH_SEEDS, SEARCH_SEED)


class Measured(NamedTuple):
    """A proof's lines on a family's models."""

    family: Family
    reach: Array  # for each model, how many lines are true before the first false one
    unmeasured: list[int]  # lines, counted from 1


def fitted(problem: Problem, seed: int = FRESH_SEEDS[0]) -> list[Family]:
    """The families that obey the givens, exactly or as rounded numbers."""
    with suppress(ProblemError):  # too large a figure
        return [family for family in families(problem, seed) if family.fit != "approximate"]
    return []


def truth(model: Model, statement: Statement) -> Array | None:
    """None for a kind of statement that has no measure, as a user's own may be."""
    with suppress(NotImplementedError, LookupError, TypeError, ValueError), np.errstate(all="ignore"):
        return model.holds(statement)
    return None


def for_a_proof(model: Model, proof: Proof) -> Model:
    """With its auxiliary points. If one of them makes no sense, the replay says so."""
    with suppress(LookupError, TypeError, ValueError):
        return model.with_points(line.statement for line in proof)
    return model


def measure(proof: Proof, family: Family) -> Measured:
    so_far = np.ones(len(family), dtype=bool)
    reach = np.zeros(len(family), dtype=int)
    unmeasured = []
    model = for_a_proof(family.model, proof)
    for number, line in enumerate(proof, 1):
        holds = truth(model, line.statement)
        if holds is None:
            unmeasured.append(number)
        else:
            so_far &= holds
        reach += so_far
    return Measured(family, reach, unmeasured)


def examine(replay: Replay) -> Verdict:
    """Find a figure in which the proof replays and every line is true. Failing that, say where it got furthest."""
    reading = read(replay.problem)
    # A diagram is too rough for a statement or a chase, so those are proved on a model in its arrangement.
    on_a_model = reading.figure.at and (claim_of(reading.goal) or replay.chases) and fitted(replay.problem)
    if not (reading.figure.lacks_places or on_a_model):
        return replay.in_figure(reading) and _as_drawn(replay, reading)
    failures = []
    for seed in SEEDS:
        for verdict in _in_each_arrangement(replay, seed):
            if verdict and seed == SEARCH_SEED:
                return verdict.noting(["only the search's own figures show its case"])
            if verdict:
                return verdict
            failures.append(verdict)
    if failures:
        return max(failures, key=lambda verdict: verdict.line or 0)
    return replay.in_figure(reading) and _unmeasured(replay.proof)


def _in_each_arrangement(replay: Replay, seed: int) -> Iterator[Verdict]:
    proof = replay.proof
    for family in of_its_case(families(replay.problem, seed), proof, seed):
        measured = measure(proof, family)
        pending = np.ones(len(family), dtype=bool)
        if family.fit == "exact":
            pending = measured.reach == measured.reach.max()
        while pending.any():
            number = int(pending.argmax())
            pending[number] = False
            reading = family.reading.placed_at(family.configuration(number))
            # Models that look alike may replay differently: either semicircle can pass for the minor arc.
            if verdict := replay.in_figure(reading):
                pending &= ~alike(family, number)
            if family.fit != "exact":
                yield verdict and _on_cited_givens(proof, reading)
            else:
                measures = _verdict(proof, measured, "diagram" if family.reading.figure.at else "figures")
                is_earlier = not measures and (measures.line or 0) < (verdict.line or 0)
                yield measures if verdict or is_earlier else verdict


def of_its_case(found: list[Family], proof: Proof, seed: int) -> list[Family]:
    """With more models, if none of these has the root that the proof picks."""
    for line in filter(states_the_case, proof):
        if line.statement[0] == "less" and not any(np.any(truth(one.model, line.statement)) for one in found):
            found = [*found, *supposing(found, line.statement, seed)]
    return found


def _as_drawn(replay: Replay, reading: Reading) -> Verdict:
    """A diagram settles the arrangement, and a problem of algebra alone has none."""
    proof = replay.proof
    extent = "diagram" if reading.figure.at else "figures"
    failure = None
    for seed in FRESH_SEEDS:
        exact = [family for family in fitted(replay.problem, seed) if family.fit == "exact"]
        if not exact:
            break
        best = max((measure(proof, family) for family in exact), key=lambda measured: measured.reach.max())
        if verdict := _verdict(proof, best, extent):
            return verdict
        failure = verdict
    seen = [line.statement for line in proof if line.kind != "given" and line.reason.endswith(AS_DRAWN)]
    if failure is not None and seen:  # a marked centre is where the diagram has it, if the givens allow that
        for family in _families_of(reading, [*(statement for statement, _ in reading.givens), *seen]):
            if verdict := _verdict(proof, measure(proof, family), extent):
                return verdict
    return _on_cited_givens(proof, reading) if failure is None else failure


def _on_cited_givens(proof: Proof, reading: Reading) -> Verdict:
    """Rounded or misread givens conflict when they are more than enough. Those that one proof cites seldom are."""
    cited = [line.statement for line in proof if line.kind == "given"]
    verdict = None
    for family in _families_of(reading, cited):
        if verdict := _verdict(proof, measure(proof, family), "cited givens"):
            break
    if verdict is None:
        return _line_by_line(proof, reading)
    return verdict


def _line_by_line(proof: Proof, reading: Reading) -> Verdict:
    """Each line that a rule gave, on figures of its own premises. The replay has tested the algebra."""
    by_rules = [number for number, line in enumerate(proof, 1) if line.kind in ("theorem", "definition")]
    unmeasured = []
    for number in by_rules:
        line = proof.lines[number - 1]
        premises = [proof.lines[premise].statement for premise in line.premises]
        is_true = None
        for family in _families_of(reading, premises, quantities_in(line.statement)):
            holds = truth(family.model, line.statement)
            is_true = None if holds is None else bool(np.any(holds))
            if is_true is not False:
                break
        if is_true is None:
            unmeasured.append(number)
        elif not is_true:
            return Verdict(number, "it is false of a figure that fits the lines that it cites")
    if unmeasured == by_rules:
        return _unmeasured(proof)
    return Verdict(extent="cited lines", notes=_not_measured(unmeasured))


def _families_of(reading: Reading, statements: list[Statement], wanted: Iterable[Quantity] = ()) -> Iterator[Family]:
    """Exact models of the statements in the reading's arrangement, from one fresh seed after another."""
    some = reading._replace(givens=[(statement, "given") for statement in statements], goal=total([0, *wanted]))
    for seed in FRESH_SEEDS:
        family = exact_family(some, seed)
        if family is None:
            return
        yield family


def _unmeasured(proof: Proof) -> Verdict:
    for number, line in enumerate(proof, 1):
        if states_the_case(line) and isinstance(line.statement, Relation):
            return Verdict(number, "no figure was found that shows this case")
    return Verdict(extent="replay")


def _not_measured(numbers: list[int]) -> tuple[str, ...]:
    return tuple(f"line {number} could not be measured" for number in numbers)


def _verdict(proof: Proof, measured: Measured, extent: str) -> Verdict:
    best = int(measured.reach.argmax())
    true_lines = int(measured.reach[best])
    if true_lines < len(proof):
        why = "it is false of a figure that fits the givens"
        statement = proof.lines[true_lines].statement
        if isinstance(statement, Equation):
            with np.errstate(all="ignore"):
                model = for_a_proof(measured.family.model, proof)
                sides = [model.evaluate(side) + np.zeros(len(measured.family)) for side in statement]
            left, right = (f"{side[best]:.6g}" for side in sides)
            why += f", where its sides measure {left} and {right}"
        return Verdict(true_lines + 1, why)
    return Verdict(extent=extent, notes=_not_measured(measured.unmeasured))
