"""A batch wants answers, so a proof that no one may read is written only when it is looked at."""

from functools import cached_property

from geokit.engine.algebra.exact import Exact
from geokit.engine.proof.forms import recognised, written
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.proof.tracing import Traced, trace
from geokit.engine.state import State
from geokit.engine.statements import Equation


class DeferredProof(Proof):
    def __init__(self, state: State, answer: Equation) -> None:
        self.state = state
        self.answer = answer

    @cached_property
    def lines(self) -> tuple[ProofLine, ...]:  # type: ignore[override]
        return trace(self.state, working=False).proof.lines

    @property
    def conclusion(self) -> Equation:
        return self.answer

    def __bool__(self) -> bool:
        return True

    def __reduce__(self) -> tuple:
        return Proof, (self.lines,)


def deferred(state: State) -> Traced | None:
    """What `trace` gives for a pruned state. None unless the value shows its exact form, as 29 and 6√2 do."""
    if state.claim is not None:
        return None
    value = Exact(state.value)
    number = recognised(value)
    if number is value:
        return None
    theorems = tuple(state.steps[step - 1] for step in state.steps_behind_goal())
    return Traced(DeferredProof(state, Equation(state.goal, written(number))), str(number.form), theorems)
