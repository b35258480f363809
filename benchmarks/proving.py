"""Prove a set of true statements, and put every proof through the checker.

    python benchmarks/proving.py jgex --seconds 10 [--peer PYTHON] [--without-points]
    python benchmarks/proving.py imo --seconds 60

With --peer, Newclid is given each statement straight after geokit. PYTHON is the interpreter of an environment of its
own, made by `pip install 'newclid[yuclid]==3.0.1' pyyaml`. Times and the limit are in CPU time, so other work on the
machine does not change the result. The exit status is 1 when a statement is refuted or a proof is rejected.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

time.perf_counter = time.process_time  # the clock of geokit's limits, which it looks up as it is imported

import geokit  # noqa: E402
from geokit.datasets.alphageometry import load_alphageometry  # noqa: E402

WARM_UP = "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"


@contextmanager
def peer(python: Path | None) -> Iterator[Callable[[str], list]]:
    """A function that gives a statement to Newclid, and returns whether it was proved and in what time."""
    if python is None:
        yield lambda _: [False, 0.0]
        return
    environment = os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}
    command = [str(python), str(Path(__file__).with_name("peer_newclid.py"))]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:

        def ask(statement: str) -> list:
            print(statement, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        ask(WARM_UP)
        yield ask


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", help="jgex, jgex:odd or imo")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--peer", type=Path, metavar="PYTHON")
    parser.add_argument("--without-points", action="store_true", help="add no auxiliary points")
    arguments = parser.parse_args()
    theorems = [name for name in geokit.THEOREMS if name != "auxiliary_point" or not arguments.without_points]
    geokit.solve({"constructions": WARM_UP})

    counts: Counter[str] = Counter()
    seconds, lines, both = [], [], []
    with peer(arguments.peer) as ask:
        for problem in load_alphageometry(arguments.set):
            solution = geokit.solve(problem.blind(), seconds=arguments.seconds, theorems=theorems)
            is_proved, peer_seconds = ask(problem.constructions)
            counts.update([solution.status, *["proved by Newclid"] * is_proved])
            if solution.proof is None:
                continue
            if not (verdict := geokit.check(solution)):
                counts["rejected"] += 1
                print(f"{problem.id}: {verdict}", flush=True)
            counts["with auxiliary points"] += "auxiliary_point" in solution.theorems
            seconds.append(solution.seconds)
            lines.append(len(solution.proof))
            if is_proved:
                both.append((solution.seconds, peer_seconds))

    print(f"{arguments.set}: " + ", ".join(f"{count} {what}" for what, count in counts.most_common()))
    print(f"rejected by the checker: {counts['rejected']}; lines: median {median(lines):g}, most {max(lines)}")
    print(f"seconds for a proof: median {median(seconds):.3f}, most {max(seconds):.1f}")
    print(f"most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for name, times in zip(("geokit", "Newclid"), zip(*both)):
        print(f"{name} on the {len(both)} that both prove: median {median(times):.3f} s, in all {sum(times):.1f} s")
    if both:
        print(f"geokit is the faster on {sum(ours < theirs for ours, theirs in both)}")
    return int(counts["rejected"] + counts["refuted"] > 0)


if __name__ == "__main__":
    sys.exit(main())
