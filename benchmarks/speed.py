"""Time and memory on one core: a set of problems, ten times the usual size, files past the limits, and a long batch.

    python benchmarks/speed.py [--set test:annotated] [--batch 30000] [--only set large files limits batch]

Times are CPU time, which other programs hardly disturb. The exit status is 1 when a target is missed.
"""

import argparse
import csv
import io
import json
import math
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from statistics import median
from string import ascii_uppercase
from typing import Any, NamedTuple

import psutil

import geokit
from geokit import limits
from geokit.evaluation.run import cases_of
from geokit.problem import FIELDS

TARGETS = {"median ms": 12, "slowest ms": 2000, "total s": 30, "peak MB": 200}
MEMORY_CAP = 2**30
REFUSAL_SECONDS = 10


class Run(NamedTuple):
    results: list[dict[str, Any]]
    seconds: float
    memory: list[float]  # megabytes, sampled as it ran


def run_command(problems: Iterable[dict[str, Any]]) -> Run:
    return run_on_file("problems.jsonl", (json.dumps(problem) + "\n" for problem in problems))


def run_on_file(name: str, pieces: Iterable[str]) -> Run:
    """`geokit solve` in a process of its own, start-up included, under the cap on memory."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    with tempfile.TemporaryDirectory() as folder:
        given, printed = Path(folder, name), Path(folder, "results.jsonl")
        with given.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
        # The time limit is on the wall clock, which other programs do disturb.
        command = [sys.executable, "-m", "geokit", "solve", "--json", "--seconds", "120", given]
        seconds, memory = 0.0, []
        with printed.open("w") as output:
            process = psutil.Popen(command, stdout=output, preexec_fn=cap)
            with suppress(psutil.NoSuchProcess):
                while process.poll() is None:
                    seconds = sum(process.cpu_times()[:2])
                    memory.append(process.memory_info().rss / 1e6)
                    time.sleep(0.02)
        if process.wait() not in (0, 1, 2):
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return Run([json.loads(line) for line in printed.read_text().splitlines()], seconds, memory)


def measure_set(name: str) -> bool:
    problems = [case.problem for case in cases_of(name)]
    geokit.solve(geokit.load_builtin()[0])  # the imports belong to start-up
    times = []
    for problem in problems:
        start = time.process_time()
        geokit.solve(problem, polish=False).to_result()
        times.append(1000 * (time.process_time() - start))
    run = run_command(problem.to_dict() for problem in problems)
    print(f"{name}: {dict(Counter(result['status'] for result in run.results))}")
    figures = dict(zip(TARGETS, (median(times), max(times), run.seconds, max(run.memory))))
    for what, figure in figures.items():
        print(f"  {what:<11}{figure:8.1f}   target {TARGETS[what]}{'' if figure <= TARGETS[what] else '   MISSED'}")
    return len(run.results) == len(problems) and all(figures[what] <= TARGETS[what] for what in TARGETS)


def length(a: str, b: str) -> str:
    return f"LengthOf(Line({a},{b}))"


def strip() -> dict[str, Any]:
    """48 equilateral triangles in a row, known by their sides. The goal spans them all."""
    names = [f"P{n}" for n in range(50)]
    edges = [*pairwise(names), *zip(names, names[2:])]
    return {
        "points": {name: [30 * n, 30 * math.sqrt(3) * (n % 2)] for n, name in enumerate(names)},
        "lines": [a + b for a, b in edges],
        "literals": [*(f"Equals({length(a, b)},6)" for a, b in edges), f"Find({length('P0', 'P48')})"],
        "answer": 144,
    }


def spiral() -> dict[str, Any]:
    """The spiral of Theodorus: each hypotenuse is a leg of the next of 48 right triangles."""
    names = [f"P{n}" for n in range(1, 50)]
    points, literals, z = {"O": [0.0, 0.0]}, [f"Equals({length('O', 'P1')},1)"], 100 + 0j
    for name in names:
        points[name], z = [z.real, z.imag], z + 100j * z / abs(z)
    for a, b in pairwise(names):
        literals += [f"Equals({length(a, b)},1)", f"Perpendicular(Line(O,{a}),Line({a},{b}))"]
    lines = [*(f"O{name}" for name in names), *(a + b for a, b in pairwise(names))]
    return {"points": points, "lines": lines, "literals": [*literals, f"Find({length('O', 'P49')})"], "answer": 7}


def wheel() -> dict[str, Any]:
    """48 points spaced evenly round a circle, with their radii and the chords between neighbours."""
    names = [f"P{n}" for n in range(48)]
    turns = {name: math.radians(7.5 * n) for n, name in enumerate(names)}
    literals = [f"PointLiesOnCircle({name},Circle(O))" for name in names]
    literals += [f"Equals(MeasureOf(Angle({a},O,{b})),7.5)" for a, b in pairwise(names)]
    return {
        "points": {"O": [0, 0]} | {name: [900 * math.cos(t), 900 * math.sin(t)] for name, t in turns.items()},
        "lines": [*(f"O{name}" for name in names), *(a + b for a, b in pairwise(names)), "P47P0"],
        "circles": ["O"],
        "literals": [*literals, "Find(MeasureOf(Angle(P47,P0,P1)))"],
        "answer": 172.5,
    }


def lattice() -> dict[str, Any]:
    """Seven parallel lines crossed by seven more, with an angle at one corner and the goal at the opposite one."""
    rows = [[f"{row}{n}" for n in range(7)] for row in "ABCDEFG"]
    columns = [list(column) for column in zip(*rows)]
    slant = complex(math.cos(math.radians(70)), math.sin(math.radians(70)))
    places = {name: 80 * (n + m * slant) for m, row in enumerate(rows) for n, name in enumerate(row)}
    literals = [f"PointLiesOnLine({p},Line({line[0]},{line[-1]}))" for line in rows + columns for p in line[1:-1]]
    for family in (rows, columns):
        literals += [f"Parallel(Line({a[0]},{a[-1]}),Line({b[0]},{b[-1]}))" for a, b in pairwise(family)]
        literals += [f"Equals({length(a, b)},4)" for a, b in pairwise(family[0])]
    return {
        "points": {name: [z.real, z.imag] for name, z in places.items()},
        "lines": [line[0] + line[-1] for line in rows + columns],
        "literals": [*literals, "Equals(MeasureOf(Angle(A1,A0,B0)),70)", "Find(MeasureOf(Angle(G5,G6,F6)))"],
        "answer": 70,
    }


def undrawn() -> dict[str, Any]:
    """The spiral with no coordinates, so that the model must place its 50 points."""
    return spiral() | {"points": {}}


def formalgeo() -> dict[str, Any]:
    """A strip of 24 triangles in FormalGeo's language, whose points are single letters and so at most 26."""
    triangles = []
    for n, (a, b, c) in enumerate(zip(ascii_uppercase, ascii_uppercase[1:], ascii_uppercase[2:])):
        triangles.append(a + c + b if n % 2 else a + b + c)
    rows = (ascii_uppercase[::2], ascii_uppercase[1::2])
    return {
        "construction_cdl": [f"Shape({a}{b},{b}{c},{c}{a})" for a, b, c in triangles]
        + [f"Collinear({row})" for row in rows],
        "text_cdl": [*(f"EquilateralTriangle({name})" for name in triangles), "Equal(LengthOfLine(AB),6)"],
        "goal_cdl": "Value(LengthOfLine(AY))",
        "answer": 72,
    }


def measure_large() -> bool:
    print("ten times the usual size:")
    right = True
    for build in (strip, spiral, wheel, lattice, undrawn, formalgeo):
        problem = build()
        run = run_command([problem])
        (result,) = run.results
        solved = result["status"] == "solved"
        correct = solved and math.isclose(result["value"], problem["answer"], rel_tol=1e-6)
        right &= correct
        size = ", ".join(f"{len(part)} {name}" for name, part in problem.items() if isinstance(part, list | dict))
        outcome = "solved" if correct else f"MISSED ({result['value'] if solved else result['status']})"
        print(f"  {build.__name__:<10}{size}: {outcome}, {run.seconds:.2f} s, {max(run.memory):.0f} MB")
    return right


def cost(action: Callable[[], object]) -> str:
    start = time.process_time()
    action()
    seconds = time.process_time() - start
    tracemalloc.start()  # which is slow, so it gets a run of its own
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak / 1e6:.0f} MB more"


def as_sheet(problems: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, FIELDS, lineterminator="\n")
    writer.writeheader()
    for problem in problems:
        writer.writerow({name: cell if isinstance(cell, str) else json.dumps(cell) for name, cell in problem.items()})
    return text.getvalue()


def measure_files() -> bool:
    """Ten times the built-in set in each layout, and a solution with ten times the usual two cases."""
    print("reading files:")
    problems = [problem.to_dict() for problem in geokit.load_builtin()] * 10
    layouts = {
        "lines.jsonl": "".join(json.dumps(problem) + "\n" for problem in problems),
        "indented.json": json.dumps(problems, indent=2),
        "sheet.csv": as_sheet(problems),
        "list.md": "".join(f"{number}. {problem['text']}\n" for number, problem in enumerate(problems, 1)),
    }
    whole = True
    with tempfile.TemporaryDirectory() as folder:
        for name, text in layouts.items():
            path = Path(folder, name)
            path.write_text(text, encoding="utf-8")
            whole &= len(geokit.load_problems(path)) == len(problems)
            print(f"  {name:<15}{len(problems)} problems: {cost(partial(geokit.load_problems, path))}")
        case = geokit.solve(strip(), seconds=None)
        path = Path(folder, "cases.json")
        replace(case, status="ambiguous", value=None, exact=None, proof=None, answers=(case,) * 20).save(path)
        whole &= len(geokit.Solution.load(path).answers) == 20
        print(f"  {path.name:<15}20 cases of the strip: {cost(partial(geokit.Solution.load, path))}")
    return whole


def measure_limits() -> bool:
    """Each must be refused by naming a limit, quickly and under the cap."""
    print("past the limits:")
    size = 63 * 2**20
    chain = [f"Equals({length(f'P{n}', f'P{n + 1}')},1)" for n in range(limits.MODEL_POINTS)]
    files = {
        "objects.json": lambda: "[" + "{}," * (size // 3) + "{}]",
        "arrays.json": lambda: "[" + "[]," * (size // 3) + "[]]",
        "strings.json": lambda: '["𝑥",' + '"ab",' * (size // 5) + '""]',
        "problems.json": lambda: "[" + '{"a":{}},' * (limits.FILE_VALUES // 3 - 2) + "{}]",
        "one-line.jsonl": lambda: "x" * 2 * size,
        "one-row.csv": lambda: "id,text\n" + "," * 2 * size,
        "one-cell.csv": lambda: 'id,text\n1,"' + "x" * size,
        "list.md": lambda: "- Find x.\n" * (size // 10),
        "short-lines.txt": lambda: "1.\n" * (limits.PROBLEM_CHARACTERS // 3),
        "formalgeo.json": lambda: json.dumps({"goal_cdl": "Value(x)", "text_cdl": ["Equal(x,1)"] * (size // 14)}),
        "model.json": lambda: json.dumps({"literals": [*chain, f"Find({length('P0', 'P2')})"]}),
    }
    met = True
    for name, content in files.items():
        run = run_on_file(name, [content()])
        refused = [("limit of" in result["message"], result["value"]) for result in run.results] == [(True, None)]
        met &= refused and run.seconds < REFUSAL_SECONDS
        print(f"  {name:<16}{'refused' if refused else 'MISSED'}, {run.seconds:.2f} s, {max(run.memory):.0f} MB")
    return met


def measure_batch(size: int) -> bool:
    """Memory must not grow as the batch goes on. Each problem has a given of its own, to show up a growing cache."""
    problems = enumerate(islice(cycle([problem.to_dict() for problem in geokit.load_builtin()]), size))
    run = run_command(p | {"id": str(n), "literals": [*p["literals"], f"Equals(z_{n},{n})"]} for n, p in problems)
    early = max(run.memory[: len(run.memory) // 4 + 1])
    print(f"{size} built-in problems: {dict(Counter(result['status'] for result in run.results))}")
    print(f"  {run.seconds:.0f} s, {early:.0f} MB after a quarter of the time and {max(run.memory):.0f} MB at most")
    return len(run.results) == size and max(run.memory) < 1.15 * early


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set", default="test:annotated", help="as for `geokit evaluate`")
    parser.add_argument("--batch", type=int, default=30_000)
    parts = {
        "set": lambda: measure_set(arguments.set),
        "large": measure_large,
        "files": measure_files,
        "limits": measure_limits,
        "batch": lambda: measure_batch(arguments.batch),
    }
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    arguments = parser.parse_args()
    met = [parts[name]() for name in arguments.only]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
