"""What the reader knows so far: the facts, the things mentioned, and the points it has had to invent."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase

from geokit.language import Node, Term, read_literals
from geokit.parsing.english.meaning.layout import Layout
from geokit.parsing.english.meaning.things import (
    PARALLELOGRAMS,
    MeaningError,
    all_letters,
    kind,
    letters,
    plain_polygon,
    rewrite,
    same,
    term,
    variables,
)
from geokit.problem import Problem

Span = tuple[int, int]


@dataclass
class Memory:
    """All that reading a clause can change, so that a failed reading can be undone."""

    facts: list[tuple[Term, Span]] = field(default_factory=list)
    mentioned: list[Term] = field(default_factory=list)  # the latest last
    used: list[Node] = field(default_factory=list)  # parts already spoken of, which "the other side" is not
    candidates: list[Node] = field(default_factory=list)  # what "one" and "the larger" choose from
    plural: list[Node] = field(default_factory=list)  # what "they" are
    subject: Node = ""  # of the latest statement
    invented: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # invented points that the text went on to name
    known: dict[tuple[Node, ...], Node] = field(default_factory=dict)  # choices made: ("apex", triangle) -> point
    notes: list[str] = field(default_factory=list)
    measure: str = ""  # what "that of" stands for


class Scene:
    def __init__(self, diagram: Problem) -> None:
        self.diagram = diagram
        self.has_figure = bool(diagram.points or diagram.lines or diagram.circles or diagram.literals)
        self.memory = Memory()
        self.names: list[tuple[str, ...]] = []  # every name in the text; those of angles start with ""
        self.span: Span = (0, 0)  # of the clause being read
        self.last_resort = False  # whether "the circle" may be invented, now that no later sentence can name it
        self.words: set[str] = set()
        self.asking = False
        self.parallel_claims = 0  # how often the text says that lines with one-letter names are parallel
        self._layout: tuple[list[Term], Layout] | None = None

    @cached_property
    def drawn(self) -> list[Term]:
        """The diagram's own literals."""
        return read_literals(text for text in self.diagram.literals if not text.lstrip().lower().startswith("find"))[0]

    @cached_property
    def drawn_points(self) -> set[str]:
        named = {*self.diagram.points, *self.diagram.circles, *(end for ends in self.diagram.segments for end in ends)}
        return named if self.diagram.points else named.union(*map(all_letters, self.drawn))

    @cached_property
    def drawn_variables(self) -> set[str]:
        equations, _ = read_literals(text for text in self.diagram.literals if text.lstrip().startswith("Equals"))
        return set().union(*map(variables, equations))

    @property
    def facts(self) -> list[Term]:
        return [fact for fact, _ in self.memory.facts]

    @property
    def layout(self) -> Layout:
        facts = [self.renamed(fact) for fact in self.facts]
        if self._layout is None or self._layout[0] != facts:
            diagram = self.diagram
            self._layout = facts, Layout(diagram.points, diagram.segments, diagram.circles, self.drawn + facts)
        return self._layout[1]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Forget whatever the block learned, if it fails."""
        saved = self.save()
        try:
            yield
        except MeaningError:
            self.memory = saved
            raise

    def save(self) -> Memory:
        return Memory(**{name: copy(value) for name, value in vars(self.memory).items()})

    def state(self, head: str, *args: Node) -> None:
        """Record a fact of the clause being read."""
        fact = Term(head, args)
        if fact not in self.facts:
            self.memory.facts.append((fact, self.span))

    def says(self, head: str, thing: Node) -> bool:
        return any(fact.head == head and same(fact.args[0], thing) for fact in self.facts)

    def mention(self, thing: Term) -> Term:
        self.memory.mentioned = [known for known in self.memory.mentioned if not same(known, thing)] + [thing]
        return thing

    def recall(self, test: Callable[[Term], bool]) -> list[Term]:
        """The things mentioned that pass a test, latest first."""
        return [thing for thing in reversed(self.memory.mentioned) if test(thing)]

    def polygon(self, head: str, vertices: Sequence[str]) -> Term:
        """Declare a polygon. One that was called a rhombus stays a rhombus when it is called a quadrilateral."""
        if len(set(vertices)) != len(vertices):
            raise MeaningError(f"{''.join(vertices)} repeats a vertex")
        plain = plain_polygon(vertices) if len(vertices) > 2 else Term("Polygon", tuple(vertices))
        shape = plain if head == "Polygon" else Term(head, tuple(vertices))
        known = self.recall(lambda thing: kind(thing) == "polygon" and letters(thing) != () and same(thing, shape))
        if known and shape.head not in (plain.head, known[0].head):  # "rhombus ABCD" makes "quadrilateral ABCD" idle
            self.memory.facts = [entry for entry in self.memory.facts if entry[0] != plain]
        if not known or (shape.head not in (plain.head, known[0].head)):
            self.state(shape.head, *shape.args)
        if known and (shape.head == plain.head or (shape.head == "Parallelogram" and known[0].head in PARALLELOGRAMS)):
            shape = Term(known[0].head, shape.args)
        return self.mention(shape)

    def circle(self, centre: str) -> Term:
        self.state("Circle", centre)
        return self.mention(term("Circle", centre))

    def invent(self, count: int = 1, first: str = "A") -> list[str]:
        """Names for new points, which neither the text nor the figure uses."""
        taken = {*self.drawn_points, *self.memory.invented, *(name for names in self.names for name in names)}
        at = ascii_uppercase.index(first)
        alphabet = ascii_uppercase[at:] + ascii_uppercase[:at]
        free = [name + suffix for suffix in ("", "1", "2") for name in alphabet if name + suffix not in taken]
        if len(free) < count:
            raise MeaningError("the figure would need too many points")
        self.memory.invented += free[:count]
        return free[:count]

    def is_unnamed(self, name: str) -> bool:
        return name in self.memory.invented and name not in self.memory.aliases

    def renamed(self, fact: Term) -> Term:
        aliases = self.memory.aliases
        if not aliases:
            return fact
        return Term(
            fact.head, tuple(rewrite(a, lambda n: aliases.get(n, n) if isinstance(n, str) else n) for a in fact.args)
        )

    def is_anonymous(self, shape: Node) -> bool:
        """Whether nothing tells a shape's vertices apart, so that any side may be called "a side"."""
        vertices = set(letters(shape))
        if not vertices or vertices & self.drawn_points:
            return False
        return all(set(name) == vertices or vertices.isdisjoint(name) for name in self.names)
