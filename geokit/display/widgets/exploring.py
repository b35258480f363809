"""The theorem explorer: solve a problem by choosing the theorems yourself, beside the agent's opinion of each."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter

import ipywidgets as ui
from markupsafe import Markup

from geokit.display.diagram import Diagram
from geokit.display.figures import Source, first_state, problem_of
from geokit.display.pages import COMMON, image_of
from geokit.display.templating import macros
from geokit.display.widgets.controls import button, columns, menu, row, switch
from geokit.display.widgets.panel import SECONDS, Model, Panel, Screen, agent_of, cases_of, news, solution_of
from geokit.engine import Proof, ProofLine, State, Theorem, apply, trace
from geokit.engine.proof import diagnosis
from geokit.engine.proof.spelling import in_its_names, respelt, spellings
from geokit.engine.state import Fact
from geokit.hinting import Hint, hints_in
from geokit.search.base import OutOfTries, Search
from geokit.search.baselines import exhaustive
from geokit.search.shortest import breadth_first
from geokit.solution import Solution
from geokit.syllabus import Syllabus, syllabus_from
from geokit.theorems import select

HTML = macros("explorer.html")
SHORTENING_BUDGET = 20_000  # tries × points², so it is quick on any figure, and the same on every machine
AGENT_TRIES = 100
FEWEST_LISTED = 6  # theorems in the still picture


def explorer(
    problem: Source,
    *,
    model: Model | None = "dqn",
    theorems: Iterable[str | Theorem] | None = None,
    syllabus: Syllabus | str | Path | None = None,
) -> Explorer:
    """`model` gives the Q-values; with None there are none, and torch is not loaded. Raises `ProblemError`.

    With a `syllabus`, only its theorems are offered, and they apply only its rules.
    """
    return Explorer(problem, model, select(theorems), syllabus_from(syllabus))


def _shortest(search: Search) -> None:
    """A path is found whatever it costs; only the hunt for a shorter one is rationed."""
    exhaustive(search)
    search.tries = 2 * search.tried + SHORTENING_BUDGET // max(len(search.start.figure.points), 5) ** 2
    breadth_first(search)  # which begins by repeating those tries, from the cache


def _line(fact: Fact) -> ProofLine:
    return ProofLine(fact.statement, fact.kind, fact.reason, fact.theorem)


class Explorer(Panel):
    """What the buttons do can be done from code too: `apply`, `undo`, `restart`, `hint`, `compare` and `allow`.

    `case` chooses among an ambiguous problem's figures.
    """

    def __init__(self, source: Source, model: Model | None, theorems: list[Theorem], syllabus: Syllabus) -> None:
        self.problem = problem_of(source)
        # A state is about one figure. Only a whole solve tells whether there are others.
        self._solution = solution_of(source if isinstance(source, Solution) else self.problem, seconds=SECONDS)
        self._cases = cases_of(self._solution)
        self.case = menu("", width=400)
        self._syllabus, self._unrestricted = syllabus, theorems
        self.theorems = {theorem.name: theorem for theorem in syllabus.restrict(theorems)}
        self.hinted: list[str] = []  # the steps of the hint that are on show
        self.agent = agent_of(model)
        self.buttons: dict[str, ui.Button] = {}
        self.switches: dict[str, ui.Checkbox] = {}
        self._meters: dict[str, ui.HTML] = {}
        cells = ui.Box([self._cell(theorem) for theorem in self.theorems.values()]).add_class("gk-theorems")
        self._undo = button("Undo", self.undo, "Take back the last theorem")
        actions = row(
            self._undo,
            button("Restart", self.restart, "Go back to the givens"),
            button("Hint", self.hint, "Where to look; again for the theorem, and again for the equation"),
            button("Compare paths", self.compare, "Your path, the agent's and the shortest"),
        )
        self._figure, self._report, legend = Screen(), Screen(), Screen()
        advice = "Click a theorem: those in bold add a fact. Untick one to do without it."
        if self.agent is not None:
            advice += " The number is the agent's Q-value."
        legend.show(COMMON.muted(advice))
        left = ui.VBox([self.case, actions, self._figure, self._report], layout={"flex": "2 1 380px"})
        right = ui.VBox([legend, cells], layout={"flex": "3 1 560px"})
        super().__init__("theorem explorer", self.problem, columns(left, right))
        self.watch(self._offer, *self.switches.values())
        self.offer_cases(self.case, self._solution)
        self.watch(self._take_case, self.case)
        self._take_case()

    def _take_case(self) -> None:
        self.states = [first_state(self.problem, self._cases[self.case.value])]
        self._refresh()

    def _cell(self, theorem: Theorem) -> ui.HBox:
        """Make a theorem's switch, button and meter."""
        name = theorem.name
        self.switches[name] = switch("", True)
        self.switches[name].layout.width = "20px"
        self.switches[name].tooltip = f"Allow {theorem.title}"
        self.buttons[name] = button(theorem.title, partial(self.apply, name), theorem.statement)
        self.buttons[name].layout.flex = "1"
        self._meters[name] = ui.HTML(layout={"flex": "none"})
        return ui.HBox([self.switches[name], self.buttons[name], self._meters[name]])

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def allowed(self) -> list[Theorem]:
        return [theorem for name, theorem in self.theorems.items() if self.switches[name].value]

    def allow(self, theorem: str, allowed: bool = True) -> None:
        self.switches[self._known(theorem).name].value = allowed

    def apply(self, theorem: str) -> bool:
        """Apply a theorem by name, and say whether it added anything."""
        chosen = self._known(theorem)
        if chosen not in self.allowed:
            raise ValueError(f"{theorem} is switched off")
        try:
            with self.working():
                after = apply(self.state, chosen, deadline=perf_counter() + SECONDS)
        except TimeoutError:
            self._say(f"{chosen.title} took over {SECONDS} s on this figure, and was stopped.")
            return False
        if after is self.state:
            why = "The problem is finished." if after.finished else f"It says: {chosen.statement}"
            self._say(f"{chosen.title} adds nothing here. {why}")
            return False
        self.states.append(after)
        self._refresh()
        return True

    def undo(self) -> None:
        del self.states[max(len(self.states) - 1, 1) :]
        self._refresh()

    def restart(self) -> None:
        del self.states[1:]
        self._refresh()

    def hint(self) -> str | None:
        """The next theorem on the shortest path that can be found from here, if there is a path.

        Each call shows one more step: where to look, which theorem, and then the equation.
        """
        if self.state.finished:
            self._say("Nothing is left to do.")
            return None
        end, complete = self._end(self.state, _shortest, self.allowed)
        if end is None:
            trouble = "No theorem that is switched on leads" if complete else "The search found no way"
            self._say(f"{trouble} to the goal. {self._beyond_the_syllabus()}".strip())
            return None
        name, *later = end.steps[len(self.state.steps) :]
        hint = self._hint_on(name, end)
        distance = f"{len(later) + 1} steps" if later else "one step"
        if later and not complete:
            distance = f"at most {distance}"
        look, use, equation = hint.steps
        title = self.theorems[name].title
        if title.lower() == hint.rule.lower():
            use = ""
        steps = [look, f"Try {title}. {use}".strip(), equation]
        shown = steps[: len(self.hinted) + 1]
        more = ["Ask again for more."] if shown != steps else []
        self._say(" ".join([*shown, f"The goal is {distance} away.", *more]))
        self.hinted = shown
        self._figure.show(image_of(self._diagram, highlight=hint.parts))
        if len(shown) > 1:
            self.buttons[name].add_class("gk-hinted")
        return name

    def _hint_on(self, name: str, end: State) -> Hint:
        """On the first thing that this theorem, applied next, adds to the proof of a solved state."""
        names = spellings(self.problem.literals, end.figure)
        known = {respelt(Proof((_line(fact),)), names).lines[0].text for fact in self.state.facts}
        found = [hint for hint in hints_in(respelt(trace(end).proof, names), end.figure) if hint.theorem == name]
        if fresh := [hint for hint in found if hint.equation not in known]:
            return fresh[0]
        # The written proof can do without a step that the search needed.
        fact = next(fact for fact in end.facts[len(self.state.facts) :] if fact.theorem)
        return hints_in(respelt(Proof((_line(fact),)), names), end.figure)[0]

    def _beyond_the_syllabus(self) -> str:
        def prove(theorems: list[Theorem]) -> Proof | None:
            switched_on = [one for one in theorems if one.name not in self.switches or self.switches[one.name].value]
            end, _ = self._end(self.state, exhaustive, switched_on)
            return None if end is None else trace(end).proof

        lack = self._syllabus.shortfall(self._unrestricted, prove)
        return lack and f"{lack[0].upper()}{lack[1:]}."

    def compare(self) -> dict[str, tuple[str, ...] | None]:
        """Your path, and the agent's and the shortest with the same theorems allowed; None where none is found."""
        paths: dict[str, tuple[str, ...] | None] = {"Yours": self.state.steps}
        if self.agent is not None:
            from geokit.search.beam import beam_search

            greedy = partial(beam_search, beam=1, model=self.agent)
            paths["The agent's"], _ = self._path(self.states[0], greedy, AGENT_TRIES)
        shortest, complete = self._path(self.states[0], _shortest)
        found = [path for path in (shortest, paths.get("The agent's")) if path is not None]
        if self.state.solved and all(self.switches[name].value for name in self.state.steps):
            found.append(self.state.steps)
        label = "Shortest" if complete else "Shortest found"
        paths[label] = min(found, key=len, default=None)
        self._tell(self._outcome(), HTML.comparison(paths, self.state.solved))
        return paths

    def _known(self, name: str) -> Theorem:
        if name not in self.theorems:
            select([name])  # which suggests a spelling
            if any(theorem.name == name for theorem in self._unrestricted):
                raise ValueError(f"{name} is not in {self._syllabus.title}")
            raise ValueError(f"{name} is not among this explorer's theorems")
        return self.theorems[name]

    def _path(
        self, state: State, strategy: Callable[[Search], None], tries: int | None = None
    ) -> tuple[tuple[str, ...] | None, bool]:
        end, complete = self._end(state, strategy, self.allowed, tries)
        return None if end is None else end.steps, complete

    def _end(
        self, state: State, strategy: Callable[[Search], None], theorems: list[Theorem], tries: int | None = None
    ) -> tuple[State | None, bool]:
        """The solved state with the shortest path that a strategy finds, and whether it ran to its end."""
        search = Search(self.problem, state, theorems, tries, perf_counter() + SECONDS)
        complete = False
        with self.working(), suppress(OutOfTries, TimeoutError):
            strategy(search)
            complete = True
        return min(search.solutions, key=lambda end: len(end.steps), default=None), complete

    def _refresh(self) -> None:
        self._diagram = Diagram(self.state, found=True, literals=self.problem.literals)
        if len(self.states) == 1:
            self._news = Markup()
            self._picture = image_of(self._diagram)
        else:
            self._news, parts, premises = news(self.states[-2], self.state)
            self._picture = image_of(self._diagram, highlight=parts, premises=premises)
        self._undo.disabled = len(self.states) == 1
        self.q_values: dict[str, float] = {}
        if self.agent is not None and not self.state.finished:
            names = list(self.theorems)
            self.q_values = dict(zip(names, self.agent.q_table([self.state], names)[0].tolist()))
        self.applicable: list[str] = []
        deadline = perf_counter() + SECONDS
        with self.working():
            for name, theorem in self.theorems.items():
                with suppress(TimeoutError):
                    if apply(self.state, theorem, deadline=deadline) is not self.state:
                        self.applicable.append(name)
        self._offer()

    def _offer(self) -> None:
        for name, control in self.buttons.items():
            control.disabled = not self.switches[name].value
            if name in self.applicable:
                control.add_class("gk-applies")
            else:
                control.remove_class("gk-applies")
            self._meters[name].value = str(HTML.q_meter(self.q_values.get(name)))
        self._say("")

    def _outcome(self) -> Markup:
        if self.state.conflict is not None:
            return COMMON.note(f"Contradictory: {diagnosis.conflict(self.state)}")
        if self.state.solved:
            proof = in_its_names(trace(self.state).proof, self.problem, self.state.figure)
            return HTML.solved(proof) + COMMON.note(self._reservation())
        if self._solution.status == "refuted":
            return COMMON.note(f"No path can reach this goal, because {self._solution.message}.")
        if not self.applicable:
            return COMMON.note("No theorem adds anything more.")
        if not any(self.switches[name].value for name in self.applicable):
            return COMMON.note("Only theorems that are switched off add anything more.")
        return Markup()

    def _reservation(self) -> str:
        """Why a value that was reached in this figure may not be the problem's answer."""
        case = self._cases[self.case.value]
        if self._solution.answers:
            return f"That is one case: {self._solution.message}."
        if case.case:
            return f"Case: {case.case}."
        if case.proof is None and self.state.figure.model is not None:
            return f"That is so in this figure. The solver's verdict on them all is {case.status}: {case.message}."
        return ""

    def _say(self, message: str) -> None:
        self._tell(COMMON.note(message), self._outcome(), HTML.own_path(self.state.steps), self._news)

    def _tell(self, *pieces: Markup) -> None:
        """Whatever is said takes the place of the last hint or table, which may no longer be true."""
        for control in self.buttons.values():
            control.remove_class("gk-hinted")
        self.hinted = []
        self._figure.show(self._picture)
        self._report.show(*pieces)

    def still(self) -> Markup:
        ranked = sorted(self.theorems, key=lambda name: (name not in self.applicable, -self.q_values.get(name, 0)))
        best = ranked[: max(len(self.applicable), FEWEST_LISTED)]
        return HTML.still(self, self._figure.markup, self._report.markup, best)
