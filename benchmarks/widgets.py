"""How long each widget takes to answer, over the built-in problems; and how often a figure's labels collide.

    python benchmarks/widgets.py [--every 1] [--generated N] [--model dqn]

Times are the kernel's CPU time, without the browser's. The exit status is 1 when an answer takes over 200 ms.
"""

import argparse
import gc
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median, quantiles
from typing import Any

import ipywidgets

import geokit
from geokit import display

TARGET_MS = 200


def actions(problem: geokit.Problem, model: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """What a reader does. Each widget is built between the yields, so building it is not timed."""

    def choose(control: Any, value: object) -> Callable[[], None]:
        return partial(setattr, control, "value", value)

    stepper = display.stepper(problem)
    for n in range(stepper.line.max):
        yield "stepper: next line", choose(stepper.line, n + 1)
    for n in range(1, len(stepper.solutions)):
        yield "stepper: other solution", choose(stepper.way, n)

    explorer = display.explorer(problem, model=model)
    yield "explorer: hint", explorer.hint
    for name in stepper.solutions[0].theorems:
        yield "explorer: apply", partial(explorer.apply, name)
    yield "explorer: compare paths", explorer.compare
    yield "explorer: undo", explorer.undo

    editor = display.editor()
    yield "editor: new text, with a fitted figure", choose(editor.english, problem.text)
    yield "editor: solve", editor.solve

    graph = display.graph_viewer(problem, model=model)
    for n in range(graph.step.max):
        yield "graph: next step", choose(graph.step, n + 1)
    yield "graph: choose a node", choose(graph.node, graph.node.options[-1][1])
    yield "graph: filter", choose(graph.kinds["Point"], False)

    tree = display.beam_tree(problem, model=model)
    for n in range(min(tree.round.max, 4)):
        yield "beam tree: next round", choose(tree.round, n)
    yield "beam tree: search again", choose(tree.beam, 3)

    replay = display.evolution_replay(problem)
    if replay.sequence.options:
        for n in (0, 1):
            yield "evolution: next generation", choose(replay.generation, n)
        yield "evolution: what if", choose(replay.theorem, "triangle_angle_sum")

    curves = display.training_curves("loss", "reward", "validation")
    for step in range(200):
        curves({"step": step, "loss": 1 / (1 + step), "reward": step, "validation": step**0.5})
    yield "training curves: redraw", curves.live


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--generated", type=int, default=0, help="use this many generated problems instead")
    parser.add_argument("--model", default="dqn")
    arguments = parser.parse_args()
    problems = geokit.load_builtin()[:: arguments.every]
    if arguments.generated:
        problems = [geokit.generate(seed) for seed in range(arguments.generated)]
    for _, action in actions(geokit.generate(0, steps=1), arguments.model):  # imports and models load here
        action()
    gc.freeze()
    times = defaultdict(list)
    for problem in problems:
        for name, action in actions(problem, arguments.model):
            began = time.process_time()
            action()
            times[name].append(1000 * (time.process_time() - began))
        ipywidgets.Widget.close_all()
    print(f"{'ms':<42}{'median':>8}{'95%':>8}{'slowest':>8}")
    for name, each in times.items():
        print(f"{name:<42}{median(each):8.0f}{quantiles(each * 2, n=20)[-1]:8.0f}{max(each):8.0f}")
    solved = [display.draw(geokit.solve(problem)).svg for problem in problems]
    fitted = [display.draw(replace(problem, points={})).svg for problem in problems]
    collisions = sum("paint-order" in svg for svg in solved + fitted)  # such a label is given a halo
    print(f"a label collides in {collisions} of {2 * len(problems)} figures")
    print(f"{sum('not to scale' in svg for svg in fitted)} of {len(problems)} fitted figures are not to scale")
    return int(max(map(max, times.values())) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
