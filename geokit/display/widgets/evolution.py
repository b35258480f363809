"""The evolution replay: each generation's sequences, and what would have followed from changing one step."""

from __future__ import annotations

from typing import Any

import ipywidgets as ui

from geokit.display.charts import line_chart
from geokit.display.diagram import ROOM, Diagram
from geokit.display.figures import Source, problem_of
from geokit.display.pages import beside, paragraph, question, title_of, verdict
from geokit.display.static_chart import sketch
from geokit.display.svg import element, escape
from geokit.display.widgets.panel import (
    MOST_FACTS,
    Panel,
    Screen,
    chips,
    menu,
    meter,
    offer,
    player,
    row,
    slider,
    solution_of,
    switch,
    table,
    watch,
)
from geokit.search.evolution import History, Individual
from geokit.solution import Solution
from geokit.theorems import THEOREMS
from geokit.whatif import Step, WhatIf, what_if

MOST_SHOWN = 8


def evolution_replay(problem: Source, *, seed: int = 0, **options: Any) -> EvolutionReplay:
    """Evolve a solution, with the options of the strategy "cer", or replay a solution by "cer" or "gan"."""
    if isinstance(problem, Solution) and isinstance(problem.record, History):
        return EvolutionReplay(problem)
    return EvolutionReplay(solution_of(problem_of(problem), strategy="cer", seed=seed, **{"patience": 3, **options}))


class EvolutionReplay(Panel):
    """`generation` is the slider. `sequence`, `step`, `theorem` and `insert` set the what-if; see `outcome`."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.history = solution, solution.record or History()
        self.outcome: WhatIf | None = None
        self.generation = slider("Generation", 0, max(len(self.history.generations) - 1, 0), 0, 320)
        self.generation.value = self.generation.max
        self.sequence, self.step = menu("sequence", width=150), menu("at step", width=270)
        self.theorem = menu("had", [("(choose a theorem)", ""), *((t.title, t.name) for t in THEOREMS.values())], 250)
        self.insert = switch("inserted, not in its place", False)
        self._question, self._population, self._result = Screen(), Screen(), Screen()
        self._question.show(question(solution.problem))
        self._busy = False
        if self.history.best is None or not self.history.best.theorems:
            self._population.show(paragraph("There was nothing to evolve."), verdict(solution))
            super().__init__("evolution replay", self._question, self._population)
            return
        asking = row(ui.HTML("<b>What if</b>"), self.sequence, self.step, self.theorem, self.insert)
        controls = row(*player(self.generation))
        super().__init__("evolution replay", self._question, controls, self._population, asking, self._result)
        self._chart = self._fitness_chart()
        watch(self._replay, self.generation)
        watch(self._suppose, self.sequence, self.step, self.theorem, self.insert)
        self._replay()

    def _fitness_chart(self) -> str:
        scores = [[one.fitness for one in generation.survivors] or [0] for generation in self.history.generations]
        series = {"best": map(max, scores), "mean": [sum(each) / len(each) for each in scores]}
        figure = line_chart(series, x_title="generation", y_title="fitness").update_layout(width=360, height=240)
        return sketch(figure).image

    def still(self) -> str:
        return self._question.markup + self._population.markup + self._result.markup * (self.outcome is not None)

    def _replay(self) -> None:
        now = self.generation.value
        born, survivors = self.history.generations[now]
        top = max([one.fitness for one in self.history.individuals] + [1])
        rows = [("", "<b>Fitness</b>", "<b>Sequence</b>", "<b>Origin</b>")]
        for one in survivors[:MOST_SHOWN]:
            changed = [change.point for change in one.interventions if one.generation == now]
            solved = ' <b class="gk-found">✓ solved</b>' * one.solved
            sequence = chips(one.theorems, one.applied, changed) + solved
            origin = element("span", escape(_origin(one)), class_="gk-muted")
            rows.append((f"#{one.number}", meter(one.fitness, one.fitness / top), sequence, origin))
        kept = sum(one in survivors for one in born)
        key = f"Generation {now}: {len(born)} new sequences, of which {kept} survive. The best {len(rows) - 1} of "
        key += (
            f"{len(survivors)} are shown. A dashed step added nothing; a ringed one is this generation's intervention."
        )
        listing = element("div", table(rows) + paragraph(key, "gk-muted"), style="flex:1 1 560px")
        ending = verdict(self.solution) * (now == self.generation.max)
        self._population.show(element("div", listing + element("div", self._chart), class_="gk-beside"), ending)
        self._busy = True
        offer(self.sequence, [(f"#{one.number}", one.number) for one in survivors], survivors[0].number)
        self._busy = False
        self._suppose()

    def _suppose(self) -> None:
        if self._busy:  # changing a menu's options calls this again
            return
        self._busy = True
        sequence = self.history.individuals[self.sequence.value].theorems
        steps = [(f"{i}. {title_of(name)}", i) for i, name in enumerate(sequence, 1)]
        offer(self.step, [*steps, (f"{len(steps) + 1}. (a new last step)", len(steps) + 1)], 1)
        self._busy, self.outcome = False, None
        if not self.theorem.value:
            return self._result.show(paragraph("Choose a theorem to see what it would have led to.", "gk-muted"))
        try:
            outcome = what_if(
                self.solution, self.step.value, self.theorem.value, sequence=sequence, insert=self.insert.value
            )
        except ValueError as error:
            return self._result.show(paragraph(error, "gk-note"))
        self.outcome = outcome
        rows = [("As it was", _steps(outcome.before, [])), ("What if", _steps(outcome.after, [outcome.step - 1]))]
        for name, facts in (("Gained", outcome.gained), ("Lost", outcome.lost)):
            more = f"; and {len(facts) - MOST_FACTS} more" * (len(facts) > MOST_FACTS)
            rows += [(name, escape("; ".join(facts[:MOST_FACTS]) + more))] * bool(facts)
        diagram = Diagram(outcome.after[-1].state, found=True, room=0.7 * ROOM) if outcome.after else None
        figure = diagram.picture().image if diagram and diagram.at else ""
        self._result.show(beside(figure, paragraph(outcome.verdict, "gk-note") + table(rows)))


def _steps(steps: tuple[Step, ...], changed: list[int]) -> str:
    return chips([step.theorem for step in steps], [bool(step.facts) for step in steps], changed)


def _origin(one: Individual) -> str:
    if one.parent is None:
        return "first population"
    changes = [f"replaced {title_of(c.old)}" if c.old else "added a step" for c in one.interventions]
    return f"from #{one.parent}: {', '.join(changes)} ({f'{one.gain:+.2f}'.replace('-', '−')})"
