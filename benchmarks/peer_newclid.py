"""Newclid's side of benchmarks/proving.py, which runs it in an environment of its own.

It reads a statement from each line of input, and answers with whether it was proved and the CPU time that took.
"""

import json
import resource
import sys

from newclid.api import GeometricSolverBuilder
from newclid.jgex.problem_builder import JGEXProblemBuilder


def cpu_seconds() -> float:
    """With those of its children, since Yuclid is a program of its own."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


for statement in sys.stdin:
    start = cpu_seconds()
    try:
        setup = JGEXProblemBuilder(rng=0).with_problem_from_txt(statement.strip()).build()
        proved = GeometricSolverBuilder(rng=0).build(setup).run()
    except Exception as error:  # whatever stops the peer counts as a miss
        print(f"newclid: {type(error).__name__}", file=sys.stderr)
        proved = False
    print(json.dumps([proved, cpu_seconds() - start]), flush=True)
