"""The evolution replay: each generation's sequences, and what would have followed from changing one step."""

from __future__ import annotations

from statistics import fmean
from typing import Any

import ipywidgets as ui
from markupsafe import Markup

from geokit.display.charts import line_chart
from geokit.display.diagram import ROOM
from geokit.display.figures import Source, diagram_of, problem_of
from geokit.display.pages import COMMON, image_of
from geokit.display.static_chart import sketch
from geokit.display.svg import Picture
from geokit.display.templating import macros, title_of
from geokit.display.widgets.controls import menu, player, row, slider, switch
from geokit.display.widgets.panel import MOST_FACTS, SECONDS, Panel, Screen, solution_of
from geokit.search.evolution import History
from geokit.solution import Solution
from geokit.theorems import THEOREMS
from geokit.whatif import WhatIf, what_if

HTML = macros("evolution.html")
MOST_SHOWN = 8


def evolution_replay(problem: Source, *, seed: int = 0, **options: Any) -> EvolutionReplay:
    """Evolve a solution, with the options of the strategy "cer", or replay a solution by "cer" or "gan"."""
    if isinstance(problem, Solution) and isinstance(problem.record, History):
        return EvolutionReplay(problem)
    options.setdefault("patience", 3)
    return EvolutionReplay(solution_of(problem_of(problem), strategy="cer", seed=seed, **options))


class EvolutionReplay(Panel):
    """`generation` is the slider. `sequence`, `step`, `theorem` and `insert` set the what-if; see `outcome`."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.history = solution.record or History()
        self.outcome: WhatIf | None = None
        last = max(len(self.history.generations) - 1, 0)
        theorems = [(theorem.title, theorem.name) for theorem in THEOREMS.values()]
        self.generation = slider("Generation", 0, last, last, 320)
        self.sequence = menu("sequence", width=150)
        self.step = menu("at step", width=270)
        self.theorem = menu("had", [("(choose a theorem)", ""), *theorems], 250)
        self.insert = switch("inserted, not in its place", False)
        self._population = Screen()
        self._result = Screen()
        if self.history.best is None or not self.history.best.theorems:
            self._population.show(HTML.settled(solution))
            super().__init__("evolution replay", solution.problem, self._population)
            return
        supposition = [self.sequence, self.step, self.theorem, self.insert]
        asking = row(ui.HTML("<b>What if</b>"), *supposition)
        controls = row(*player(self.generation))
        super().__init__("evolution replay", solution.problem, controls, self._population, asking, self._result)
        self._chart = _fitness_chart(self.history)
        self.watch(self._replay, self.generation)
        self.watch(self._suppose, *supposition)
        self._replay()

    def still(self) -> Markup:
        if self.outcome is None:
            return self._population.markup
        return self._population.markup + self._result.markup

    def _replay(self) -> None:
        number = self.generation.value
        generation = self.history.generations[number]
        top_fitness = max(1, *(one.fitness for one in self.history.individuals))
        markup = HTML.population(number, generation, MOST_SHOWN, top_fitness, self._chart)
        if number == self.generation.max:
            markup += COMMON.verdict(self.solution)
        self._population.show(markup)
        options = [(f"#{one.number}", one.number) for one in generation.survivors]
        self.offer(self.sequence, options, generation.survivors[0].number)
        self._suppose()

    def _suppose(self) -> None:
        sequence = self.history.individuals[self.sequence.value].theorems
        titles = [*map(title_of, sequence), "(a new last step)"]
        self.offer(self.step, [(f"{i}. {title}", i) for i, title in enumerate(titles, 1)], 1)
        self.outcome = None
        if not self.theorem.value:
            return self._result.show(COMMON.muted("Choose a theorem to see what it would have led to."))
        try:
            with self.working():
                change = self.step.value, self.theorem.value
                self.outcome = what_if(
                    self.solution, *change, sequence=sequence, insert=self.insert.value, seconds=SECONDS
                )
        except ValueError as error:
            return self._result.show(COMMON.note(error))
        except TimeoutError:
            return self._result.show(COMMON.note(f"That took over {SECONDS} s on this figure, and was stopped."))
        diagram = None
        if self.outcome.after:
            diagram = diagram_of(self.outcome.after[-1].state, 0.7 * ROOM)
        self._result.show(HTML.what_if(self.outcome, image_of(diagram), MOST_FACTS))


def _fitness_chart(history: History) -> Picture:
    scores = []
    for generation in history.generations:
        scores.append([one.fitness for one in generation.survivors] or [0])
    series = {"best": map(max, scores), "mean": map(fmean, scores)}
    figure = line_chart(series, x_title="generation", y_title="fitness")
    return sketch(figure.update_layout(width=360, height=240))
