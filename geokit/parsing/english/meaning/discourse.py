"""What the reader knows so far: the facts, the things mentioned, and the points it has had to invent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from string import ascii_uppercase

from geokit.language import Node, Term, read_literals
from geokit.language.predicates import PARALLELOGRAMS
from geokit.parsing.english.meaning.arrangement import Arrangement, figure_of
from geokit.parsing.english.meaning.things import (
    REACHING,
    MeaningError,
    Things,
    all_letters,
    kind,
    letters,
    plain_polygon,
    rewrite,
    same,
    term,
    variables,
)
from geokit.parsing.english.syntax import Phrase
from geokit.problem import Problem

Span = tuple[int, int]
Fact = tuple[Term, Span]  # a literal, and the stretch of text that it came from


@dataclass
class Knowledge:
    """All that reading a clause can change, so that a failed reading can be undone."""

    facts: list[Fact] = field(default_factory=list)
    claims: list[Fact] = field(default_factory=list)  # to be proved, so no part of the figure
    mentioned: list[Term] = field(default_factory=list)  # the latest last
    used: Things = field(default_factory=list)  # parts already spoken of, which "the other side" is not
    candidates: Things = field(default_factory=list)  # what "one" and "the larger" choose from
    plural: Things = field(default_factory=list)  # what "they" are
    subject: Node = ""  # of the latest statement
    invented: list[str] = field(default_factory=list)
    aliases: dict[Node, Node] = field(default_factory=dict)  # points and arcs that the text went on to name in full
    known: dict[tuple[Node, ...], Node] = field(default_factory=dict)  # choices made: ("apex", triangle) -> point
    notes: list[str] = field(default_factory=list)
    measure: Phrase = field(default_factory=partial(Phrase, "value"))  # what "that of" stands for
    picks: int = 0  # how often "the largest" or "the other" has been heeded

    def copy(self) -> Knowledge:
        return Knowledge(**{name: copy(value) for name, value in vars(self).items()})


def _as_segment(node: Node) -> Node:
    return Term("Line", node.args) if isinstance(node, Term) and node.head in REACHING else node


class Discourse:
    def __init__(self, diagram: Problem) -> None:
        self.diagram = diagram
        self.has_figure = bool(diagram.points or diagram.lines or diagram.circles or diagram.literals)
        self.memory = Knowledge()
        self.names: list[tuple[str, ...]] = []  # every name in the text; those of angles start with ""
        self.span: Span = (0, 0)  # of the clause being read
        self.last_resort = False  # whether "the circle" may be invented, now that no later sentence can name it
        self.words: set[str] = set()
        self.letters: set[str] = set()  # the variables among them
        self.asking = False
        self.for_a_proof = False  # whether these are the givens of a proof, which takes no incidence from a diagram
        self.said: list[Term] = []  # all that has been stated, new or not
        self.parallel_claims = 0  # how often the text says that lines with one-letter names are parallel
        self._draw = cache(partial(figure_of, diagram))
        self._figure = Arrangement(diagram, [], self._draw)

    @cached_property
    def drawn(self) -> list[Term]:
        """The diagram's own literals."""
        givens = [text for text in self.diagram.literals if not text.lstrip().lower().startswith("find")]
        return read_literals(givens)[0]

    @cached_property
    def drawn_points(self) -> set[str]:
        diagram = self.diagram
        named = {*diagram.points, *diagram.circles}.union(*diagram.segments)
        return named if diagram.points else named | all_letters(*self.drawn)

    @cached_property
    def drawn_variables(self) -> set[str]:
        equations, _ = read_literals(text for text in self.diagram.literals if text.lstrip().startswith("Equals"))
        return set().union(*map(variables, equations))

    @property
    def facts(self) -> list[Term]:
        return [fact for fact, _ in self.memory.facts]

    @property
    def known(self) -> dict[tuple[Node, ...], Node]:
        return self.memory.known

    @property
    def figure(self) -> Arrangement:
        facts = self.drawn + [self.renamed(fact) for fact in self.facts]
        if self._figure.facts != facts:
            self._figure = Arrangement(self.diagram, facts, self._draw)
        return self._figure

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Forget whatever the block learned, if it fails."""
        saved = self.memory.copy()
        try:
            yield
        except MeaningError:
            self.memory = saved
            raise

    def state(self, head: str, *args: Node) -> None:
        """Record a fact of the clause being read."""
        fact = rewrite(Term(head, args), _as_segment)
        self.said.append(fact)
        if fact not in self.facts:
            self.memory.facts.append((fact, self.span))

    def says(self, head: str, thing: Node) -> bool:
        return any(fact.head == head and same(fact.args[0], thing) for fact in self.facts)

    def mention(self, thing: Term) -> Term:
        others = [known for known in self.memory.mentioned if not same(known, thing)]
        self.memory.mentioned = [*others, thing]
        return thing

    def retract(self, fact: Node) -> None:
        self.memory.facts = [entry for entry in self.memory.facts if entry[0] != fact]

    def mentioned(self, *kinds: str) -> list[Term]:
        """The things mentioned that have one of these kinds ("polygon") or heads ("Triangle"), latest first."""
        return self.recall(lambda thing: kind(thing) in kinds or thing.head in kinds)

    def recall(self, test: Callable[[Term], bool]) -> list[Term]:
        """The things mentioned that pass a test, latest first."""
        return [thing for thing in reversed(self.memory.mentioned) if test(thing)]

    def as_told(self, things: Iterable[Node]) -> Things:
        """In the order in which the text brought them in, which makes one "the first"."""
        spoken_of = [all_letters(fact) for fact in self.facts]

        def entry(thing: Node) -> int:
            return next((at for at, names in enumerate(spoken_of) if names.issuperset(letters(thing))), 0)

        return sorted(sorted(things, key=str), key=entry)

    def polygon(self, head: str, vertices: Sequence[str]) -> Term:
        """Declare a polygon. One that was called a rhombus stays a rhombus when it is called a quadrilateral."""
        if len(set(vertices)) != len(vertices):
            raise MeaningError(f"{''.join(vertices)} repeats a vertex")
        plain = plain_polygon(vertices)
        if head == "Polygon":
            head = plain.head
        known = [shape.head for shape in self.mentioned("polygon") if letters(shape) and same(shape, plain)]
        if not known:
            self.state(head, *vertices)
        elif head not in (plain.head, known[0]):
            self.retract(plain)  # "rhombus ABCD" makes "quadrilateral ABCD" idle
            self.state(head, *vertices)
        if known and (head == plain.head or (head == "Parallelogram" and known[0] in PARALLELOGRAMS)):
            head = known[0]
        return self.mention(term(head, *vertices))

    def circle(self, centre: str) -> Term:
        self.state("Circle", centre)
        return self.mention(term("Circle", centre))

    def invent(self, count: int = 1, first: str = "A") -> list[str]:
        """Names for new points, which neither the text nor the figure uses."""
        taken = self.drawn_points.union(self.memory.invented, *self.names)
        at = ascii_uppercase.index(first)
        alphabet = ascii_uppercase[at:] + ascii_uppercase[:at]
        names = [letter + suffix for suffix in ("", "1", "2") for letter in alphabet]
        free = [name for name in names if name not in taken]
        if len(free) < count:
            raise MeaningError("the figure would need too many points")
        self.memory.invented += free[:count]
        return free[:count]

    def is_unnamed(self, name: str) -> bool:
        return name in self.memory.invented and name not in self.memory.aliases

    def are_unnamed(self, things: Things) -> bool:
        """Whether only numbers and invented points name these things, so that any of them may be "the first"."""
        names = [name for thing in things for name in letters(thing)]
        return not self.has_figure and all(name.isdigit() or self.is_unnamed(name) for name in names)

    def rename(self, invented: Node, name: Node) -> None:
        aliases = self.memory.aliases
        aliases.update({earlier: name for earlier, later in aliases.items() if later == invented})
        aliases[invented] = name

    def renamed(self, fact: Term) -> Term:
        aliases = self.memory.aliases
        if not aliases:
            return fact
        return rewrite(fact, lambda node: aliases.get(node, node))

    def is_anonymous(self, shape: Node) -> bool:
        """Whether nothing tells a shape's vertices apart, so that any side may be called "a side"."""
        vertices = set(letters(shape))
        if not vertices or vertices & self.drawn_points:
            return False
        return all(set(name) == vertices or vertices.isdisjoint(name) for name in self.names)

    def is_blank(self, shape: Node) -> bool:
        """Whether it is anonymous and no part of it has been spoken of, so that any side may be given any role."""
        vertices = set(letters(shape))
        return self.is_anonymous(shape) and all(vertices.isdisjoint(letters(part)) for part in self.memory.used)
