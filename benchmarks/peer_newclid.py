"""Newclid's side of benchmarks/proving.py, which runs it in an environment of its own.

It reads a statement from each line of input, and answers with whether it was proved and the CPU time that took.
"""

import json
import re
import resource
import sys

from newclid.api import GeometricSolverBuilder
from newclid.jgex.problem_builder import JGEXProblemBuilder

# Where Newclid's spelling differs from AlphaGeometry's.
RESPELLINGS = {
    r"\bparallelogram (\w+ \w+ \w+) (\w+)": r"parallelogram \2 \1",
    r"\bsquare (\w+ \w+) (\w+ \w+)": r"square \2 \1",
    r"\beq_trapezoid\b": "iso_trapezoid",
    r"\b(s_angle \w+ \w+ \w+ -?\d+)": r"\1o",
}


def cpu_seconds() -> float:
    """With those of its children, since Yuclid is a program of its own."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


for statement in sys.stdin:
    for pattern, replacement in RESPELLINGS.items():
        statement = re.sub(pattern, replacement, statement)
    start = cpu_seconds()
    try:
        setup = JGEXProblemBuilder(rng=0).with_problem_from_txt(statement.strip()).build()
        proved = GeometricSolverBuilder(rng=0).build(setup).run()
    except Exception as error:  # whatever stops the peer counts as a miss
        print(f"newclid: {type(error).__name__}", file=sys.stderr)
        proved = False
    print(json.dumps([proved, cpu_seconds() - start]), flush=True)
