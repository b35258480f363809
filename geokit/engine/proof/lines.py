"""A proof: numbered lines, each with its reason and the earlier lines that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count

from geokit.engine.algebra import Algebra
from geokit.engine.proof.entailment import Values, filled_in
from geokit.engine.proof.notation import is_angle, parts_of, write, write_number, write_value
from geokit.engine.statements import Equation, Quantity, Relation, Statement, Value, substitute

ALGEBRA_REASONS = ("substitution", "solving", "solving together")
# How many lines a test with an angle cites, unless the triangles share that angle.
PARTS_TESTED = {"congruence": {"SSS": 0, "SAS": 3, "ASA": 3, "AAS": 3, "HL": 0}, "similarity": {"AA": 2, "SAS": 2}}
LONGEST_SHOWN = 48  # characters of an exact value; a longer one is shown as a decimal
WIDEST_COLUMN = 52  # characters that statements are padded to, at most


def with_unit(number: float, of: Value) -> str:
    unit = "°" if is_angle(of) else ""
    return write_number(number) + unit


def pair_of(statement: Statement) -> Quantity:
    """What a spelling calls the two polygons of a congruence or a similarity."""
    return Quantity("pair", statement[1] if statement[0] in ("similar", "congruent") else ())  # type: ignore[arg-type]


@dataclass(frozen=True)
class ProofLine:
    statement: Statement
    kind: str  # "given", "definition", "theorem" or "algebra"
    reason: str
    theorem: str | None = None  # the action, on a theorem's line
    premises: tuple[int, ...] = ()  # earlier lines, counted from 0
    worked: Equation | None = None  # the equation that an algebra line solves, with known values put in
    spelling: tuple[tuple[Quantity, Quantity], ...] = ()  # the names that the problem has for its quantities

    @property
    def text(self) -> str:
        """The statement in school notation, with a decimal beside a value that needs one."""
        statement, decimal = self.shown
        text = write(statement) if isinstance(statement, Equation | Relation) else write_value(statement)
        return f"{text} ≈ {decimal}" if decimal else text

    @property
    def shown(self) -> tuple[Statement | Value, str]:
        """The statement, or only its left side if the exact value is too long to read; and the decimal, if any."""
        statement = self.spelt(self.statement)
        if self.kind != "algebra" or not isinstance(statement, Equation):
            return statement, ""
        left, right = statement
        number = Algebra().value(right)
        if number is None or abs(number - round(number, 4)) < 1e-9:
            return statement, ""
        decimal = with_unit(number, left)
        if isinstance(right, float) or len(write_value(right)) > LONGEST_SHOWN:
            return left, decimal
        return statement, decimal

    @property
    def working(self) -> str:
        """The equation with values put in, unless it is too long or only repeats the line."""
        if self.worked is None:
            return ""
        text = write(self.spelt(self.worked))
        repeats = sorted(text.split(" = ")) == sorted(write(self.spelt(self.statement)).split(" = "))
        if repeats or len(text) > 2 * LONGEST_SHOWN:
            return ""
        return text

    def spelt(self, statement: Statement) -> Statement:
        names: Values = dict(self.spelling)
        if isinstance(statement, Equation):
            return filled_in(statement, names)
        if isinstance(pair := names.get(pair_of(statement)), Quantity):
            return Relation(statement.kind, pair.names)
        return Relation(statement.kind, tuple(substitute(part, names) for part in statement.parts))

    @property
    def parts(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        return parts_of(self.statement)

    @property
    def in_common(self) -> str:
        """The part that two triangles share, for which their test cites no line."""
        test, _, kind = self.reason.partition(" ")
        if kind not in ("congruence", "similarity") or test not in PARTS_TESTED[kind]:
            return ""
        pairs = list(zip(*self.statement[1]))  # type: ignore[misc]
        for (a, b), (c, d) in combinations(pairs, 2):
            if {a, c} == {b, d} and kind == "congruence":
                return f"{a}{c}"
        vertices = [a for a, b in pairs if a == b]
        is_short = len(self.premises) < PARTS_TESTED[kind][test]
        return f"∠{vertices[0]}" if is_short and len(vertices) == 1 else ""

    @property
    def grounds(self) -> str:
        return f"{self.reason}, with {part} in common" if (part := self.in_common) else self.reason

    @property
    def justification(self) -> str:
        """The reason, with the lines that it cites counted from 1, as a reader sees them."""
        text = self.grounds
        if self.premises:
            text += f" ({', '.join(str(number + 1) for number in self.premises)})"
        if working := self.working:
            text += f": {working}"
        return text


@dataclass(frozen=True)
class Proof:
    """The last line gives the goal its value, and every other line is needed for that."""

    lines: tuple[ProofLine, ...]

    def __iter__(self) -> Iterator[ProofLine]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def __str__(self) -> str:
        texts = [line.text for line in self.lines]
        width = min(max(map(len, texts), default=0), WIDEST_COLUMN)
        return "\n".join(
            f"{number:>3}. {text:<{width}}   {line.justification}"
            for number, text, line in zip(count(1), texts, self.lines)
        )
