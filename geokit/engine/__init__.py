"""The symbolic engine: `start` a problem, `apply` theorems until the state is solved, then `trace` the proof.

The other names here are what a theorem of your own is written with.
"""

from geokit.engine.actions import apply, start
from geokit.engine.proof.lines import Proof, ProofLine
from geokit.engine.proof.notation import write
from geokit.engine.proof.tracing import trace
from geokit.engine.state import State, parallel
from geokit.engine.statements import PI, Equation, Relation, area, cos, length, perimeter, sin, sqrt, tan
from geokit.engine.theorem import Conclusions, Theorem

__all__ = [
    "PI",
    "Conclusions",
    "Equation",
    "Proof",
    "ProofLine",
    "Relation",
    "State",
    "Theorem",
    "apply",
    "area",
    "cos",
    "length",
    "parallel",
    "perimeter",
    "sin",
    "sqrt",
    "start",
    "tan",
    "trace",
    "write",
]
