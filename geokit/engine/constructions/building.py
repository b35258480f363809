"""The figures of a statement, by carrying out its constructions in many trials at once."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from geokit.engine import clock
from geokit.engine.constructions.loci import Array, Chance, crossings
from geokit.engine.constructions.syntax import Call, Clause, Script
from geokit.engine.figure.circles import centre_of
from geokit.engine.givens import Reading
from geokit.engine.model.measuring import Model
from geokit.engine.proof.notation import write
from geokit.problem import ProblemError

ROUNDS = (64, 1024, 4096)  # how many trials are made, until the goal is true in one
ENOUGH = 200  # figures in which it is false, to believe that none of the cases has it true
APART, FAR = 0.005, 2000  # in a figure about 10 across: nearer points are one point, and farther ones are nowhere
TRUE_WITHIN, FALSE_BEYOND = 1e-7, 1e-3
SHORTLIST = 8
CROWDED = 0.015  # the least gap between two points, as a share of the greatest
SPREADS = np.geomspace(0.1, 1e-4, 24)  # how far the free choices move, in fresh figures

Places = dict[str, Array]


class Figures(NamedTuple):
    model: Model
    goal_picked: bool = False  # whether the goal is true in these, and false in others


class Trial(NamedTuple):
    at: Places  # arrays of one entry
    choices: list[float]
    room: float


def build(script: Script, reading: Reading, seed: int) -> Figures:
    """Figures in which the goal is true, if there are any, all in one arrangement. Raises `ProblemError`.

    Seed 0 gives just one. Any other moves that one's free points, as far as its arrangement allows.
    """
    found: dict[bool, list[Trial]] = {True: [], False: []}  # by whether the goal is true: the best of each round
    furthest = refuting = 0
    for number, trials in enumerate(ROUNDS):
        chance = Chance(number, trials)
        at, done = carried_out(script, chance)
        furthest = max(furthest, done)
        if done < len(script.clauses):
            continue
        obeys = _obeying(at, reading, must=True)
        true = obeys & (_model(at, reading, TRUE_WITHIN).evaluate(reading.goal) > 0)
        false = obeys & (_model(at, reading, FALSE_BEYOND).evaluate(reading.goal) == 0)
        refuting += false.sum()
        for truth, members in ((True, true), (False, false)):
            if members.any():
                found[truth].append(_roomiest(at, chance, members))
        if any(number or trial.room > CROWDED for trial in found[True]) or refuting >= ENOUGH:
            break
    if not (found[True] or found[False]):
        clause = script.clauses[min(furthest, len(script.clauses) - 1)].text
        cause = "its point does not exist, or is one that is already made"
        raise ProblemError(f"“{clause}” is impossible in every figure tried: {cause}")
    best = max(found[True] or found[False], key=lambda trial: trial.room)
    return Figures(_moved(script, reading, best, seed), all(found.values()))


def carried_out(script: Script, chance: Chance) -> tuple[Places, int]:
    """The points, and how many clauses some trial got through."""
    at: Places = {}
    is_alive = np.ones(chance.trials, dtype=bool)
    for done, clause in enumerate(script.clauses):
        clock.check()
        for name, place in _placed(clause, at, chance).items():
            is_alive &= _is_new(place, at)
            at[name] = np.where(is_alive, place, np.nan)
        if not is_alive.any():
            return at, done
    return {script.names[name]: np.where(is_alive, place, np.nan) for name, place in at.items()}, len(script.clauses)


def _placed(clause: Clause, at: Places, chance: Chance) -> Places:
    (construction, values), *_ = clause.calls
    results = [_result(call, at, chance) for call in clause.calls]
    names = [values[name] for name in construction.new]
    if not construction.is_a_locus:
        return dict(zip(names, results[0] if len(names) > 1 else results))
    if len(results) == 1:
        return {names[0]: results[0].any_point(chance)}
    first, *others = crossings(*results)
    for second in others:
        takes_first = _is_new(first, at) & ((chance.sign() > 0) | ~_is_new(second, at))
        first = np.where(takes_first, first, second)
    return {names[0]: first}


def _result(call: Call, at: Places, chance: Chance) -> Array:
    inputs = {name: at.get(value) for name, value in call.values.items()}
    inputs |= {"chance": chance, "degrees": float(call.values.get("degrees", 0))}
    return call.construction.place(*(inputs[name] for name in call.construction.inputs))


def _is_new(place: Array, at: Places) -> Array:
    is_new = abs(place) < FAR
    if at:
        is_new &= (abs(np.array(list(at.values())) - place) > APART).all(axis=0)
    return is_new


def _model(at: Places, reading: Reading, within: float) -> Model:
    circles = reading.figure.circles
    radii = {circle.name: abs(at[circle.points[0]] - at[centre_of(circle.name)]) for circle in circles}
    return Model(at, radii, within=within, least=0.1)


def _obeying(at: Places, reading: Reading, must: bool = False) -> Array:
    """A construction gives what it says only if its points are as it needs them, as a foot needs a true triangle."""
    model = _model(at, reading, TRUE_WITHIN)
    obeys = np.isfinite(next(iter(at.values())))
    for given, _ in reading.givens:
        obeys = obeys & model.holds(given)
        if must and not obeys.any():
            raise ProblemError(f"a construction is impossible: it gives {write(given)}, which none of its figures has")
    return obeys


def _turns(places: Array) -> Array:
    """For each three points, the sine of their triangle's least angle, with a sign for its way round."""
    a, b, c = places[np.array(list(combinations(range(len(places)), 3)), dtype=int).reshape(-1, 3).T]
    sides = np.sort([abs(b - c), abs(c - a), abs(a - b)], axis=0)
    turns = ((b - a).conjugate() * (c - a)).imag / (sides[1] * sides[2])
    return np.where(abs(turns) < TRUE_WITHIN, 0, turns)


def _roomiest(at: Places, chance: Chance, members: Array) -> Trial:
    """The trial whose points are furthest from being together, or in line by accident."""
    trials = np.flatnonzero(members)[:ENOUGH]
    places = np.array([place[trials] for place in at.values()])
    first, second = np.triu_indices(len(places), 1)
    gaps = abs(places[first] - places[second])
    room = gaps.min(axis=0) / gaps.max(axis=0)
    shortlist = np.argsort(-room)[:SHORTLIST]
    turns = abs(_turns(places[:, shortlist]))
    least = np.where(turns > 0, turns, 1).min(axis=0, initial=0.02)
    best = shortlist[(room[shortlist] * np.sqrt(least)).argmax()]
    choices = [float(share[trials[best]]) for share in chance.drawn]
    return Trial(dict(zip(at, places[:, [best]])), choices, float(room[best]))


def _moved(script: Script, reading: Reading, trial: Trial, seed: int) -> Model:
    own = trial.at
    if seed:
        nearby = Chance(seed, len(SPREADS), trial.choices, SPREADS)
        moved, done = carried_out(script, nearby)
        if done == len(script.clauses):
            before, after = (np.sign(_turns(np.array(list(one.values())))) for one in (own, moved))
            kept = _obeying(moved, reading) & (before == after).all(axis=0)
            own = {name: place[kept] for name, place in moved.items()}
    return _model(own, reading, 10 * TRUE_WITHIN)
