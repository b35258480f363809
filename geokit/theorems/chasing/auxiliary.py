"""Adding a point to the figure is an action like any other."""

from collections.abc import Container
from dataclasses import replace
from itertools import count
from string import ascii_uppercase

from geokit.engine import Conclusions, State, Theorem
from geokit.engine.auxiliary.kinds import let
from geokit.engine.auxiliary.proposing import proposals
from geokit.engine.auxiliary.ranking import by_landings
from geokit.engine.statements import Statement
from geokit.engine.theorem import Rule

REASON = "auxiliary point"
MOST_ADDED = 3  # by the library's action, which would otherwise never be useless
CUSTOMARY = {"midpoint": "MNK", "foot": "HKL", "circumcentre": "OQ", "orthocentre": "H", "incentre": "IJ"}

auxiliary_point = Theorem(
    "auxiliary_point",
    "Auxiliary point",
    "A point may be added: a midpoint, a foot, a reflection, a centre, or where lines and circles meet.",
    cost=6,
    chases=True,
)


@auxiliary_point.rule(REASON)
def most_promising(s: State) -> Conclusions:
    if len(s.related("let")) < MOST_ADDED and (found := proposals(s.figure)):
        _, best = max(zip(by_landings(s, found), found))
        yield let(new_name(best.kind, s.figure.at), best.kind, best.points), ()


def adding(*definitions: Statement) -> Theorem:
    """The action that adds just these points."""
    return replace(auxiliary_point, rules=[Rule(REASON, lambda _: ((one, ()) for one in definitions))])


def new_name(kind: str, taken: Container[str]) -> str:
    letters = CUSTOMARY.get(kind, "") + "XYZWUV" + ascii_uppercase
    return next(name for number in count() for letter in letters if (name := f"{letter}{number or ''}") not in taken)
