"""A proof: numbered lines, each with its reason and the earlier lines that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from geokit.engine.algebra import Algebra
from geokit.engine.proof.entailment import Values, filled_in
from geokit.engine.proof.notation import is_angle, parts_of, write, write_number, write_value
from geokit.engine.proof.rearranging import with_a_letter
from geokit.engine.proof.reasons import as_used
from geokit.engine.statements import (
    ORDERS,
    Equation,
    Quantity,
    Relation,
    Statement,
    Value,
    canonical,
    length,
    quantities_in,
    substitute,
)

TOGETHER = "solving together"
ALGEBRA_REASONS = ("substitution", "solving", TOGETHER)
SHAPES = ("parallelogram", "rectangle", "rhombus", "square", "kite", "trapezoid", "isosceles trapezoid", "equilateral")
WHERE = ", where "
LONGEST_SHOWN = 48  # characters of an exact value; a longer one is shown as a decimal
WIDEST_COLUMN = 52  # characters that statements are padded to, at most


def with_unit(number: float, of: Value, places: int | None = None) -> str:
    unit = "°" if is_angle(of) else ""
    if places is not None:
        return f"{number:.{places}f}{unit}".replace("-", "−")
    return write_number(number) + unit


class Rejection(NamedTuple):
    """A root that is no answer, and the impossible measure that it gives or the bound that it breaks, if one does."""

    root: Equation
    because: Statement | None


# Words and formulas in turn, so that LaTeX can typeset the formulas.
Piece: TypeAlias = str | Statement | Value
Phrase: TypeAlias = tuple[Piece, ...]


def conjuncts(statement: Statement) -> tuple[Statement, ...]:
    return statement.parts if isinstance(statement, Relation) and statement.kind == "all" else (statement,)


def subject_of(statement: Statement) -> Quantity | None:
    """What a statement is about, which the problem may have its own name for: ABCD may be ADCB, and PA may be AP."""
    match statement:
        case Equation(Quantity(kind="angle", names=names), 90):
            return Quantity("right angle", names)
        case Relation("similar" | "congruent" | "parallel", parts):
            return Quantity("pair", parts)
        case Relation("segment", (a, b)) | Relation("midpoint", (_, a, b)) | Relation("tangent", ((a, *_, b), _, _)):
            return length(a, b)
        case Relation("collinear" | "concyclic", points):
            return Quantity("points", tuple(sorted(points)))
        case Relation(kind, polygon) if kind in SHAPES:
            return Quantity("polygon", canonical(polygon))
    return None


def _renamed(statement: Statement, name: Quantity) -> Relation:
    match statement:
        case Relation("midpoint", (middle, _, _)):
            return Relation("midpoint", (middle, *name.names))
        case Relation("tangent", (_, circle, point)):
            return Relation("tangent", (name.names, circle, point))
        case Relation(kind, _):
            return Relation(kind, name.names)
    return Relation("perpendicular", name.names)


@dataclass(frozen=True)
class ProofLine:
    statement: Statement
    kind: str  # "given", "definition", "theorem" or "algebra"
    reason: str
    theorem: str | None = None  # the action, on a theorem's line
    premises: tuple[int, ...] = ()  # earlier lines, counted from 0
    worked: Equation | None = None  # the equation that an algebra line solves, with known values put in
    spelling: tuple[tuple[Quantity, Quantity], ...] = ()  # the names that the problem has for its quantities
    put_in: tuple[Equation, ...] = ()  # before `worked`: other quantities in terms of its unknown
    simplified: tuple[Equation, ...] = ()  # after it: the steps toward its solution
    rejected: tuple[Rejection, ...] = ()
    formula: Equation | None = None  # on a rule's line that goes on to a value, what the rule itself gives
    places: int | None = None  # of the decimal, on the last line of a problem that asks for a rounding

    @property
    def text(self) -> str:
        """The statement in school notation, with a decimal beside a value that needs one."""
        return in_text(self.stated)

    @property
    def shown(self) -> tuple[Statement | Value, str]:
        """The statement, or only its left side if the exact value is too long to read; and the decimal, if any."""
        statement = self.spelt(self.statement)
        if not (self.kind == "algebra" or self.formula) or not isinstance(statement, Equation):
            return statement, ""
        left, right = statement
        number = Algebra().value(right)
        if number is None or abs(number - round(number, 4)) < 1e-9:
            return statement, ""
        decimal = with_unit(number, left, self.places)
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
        if repeats or len(text) > 3 * LONGEST_SHOWN:
            return ""
        return text

    @property
    def steps(self) -> list[Phrase]:
        """All the working, in the order in which it is written. Several steps end with what they lead to."""
        steps = self.lead_up
        if len(steps) > 1:
            steps.append(self.stated)
        return steps

    @property
    def stated(self) -> Phrase:
        statement, decimal = self.shown
        return (statement, f" ≈ {decimal}") if decimal else (statement,)

    @property
    def lead_up(self) -> list[Phrase]:
        """The working before the statement itself."""
        worked = [self.worked] if self.worked and self.working else []
        if self.formula and self.worked and (named := with_a_letter(self.formula, self.worked)):
            letter, formula, numbers = named
            return [(self.spelt(formula), " = ", numbers, WHERE, self.spelt(letter))]
        if self.formula:
            return [(self.spelt(self.formula), *(piece for one in worked for piece in (" = ", one.right)))]
        steps: list[Phrase] = [(self.spelt(equation),) for equation in (*self.put_in, *worked, *self.simplified)]
        if self.reason == TOGETHER and self.put_in and worked:
            steps[-1] = ("with either root, ", *steps[-1])
        for root, because in self.rejected:
            steps.append((self.spelt(root), " is rejected: ", *self._objection(root, because)))
        return steps

    def _objection(self, root: Equation, because: Statement | None) -> Phrase:
        if because is None:
            return ("it does not fit the other lines",)
        if isinstance(because, Relation) and because.kind in ORDERS:
            return "it does not satisfy ", self.spelt(because)
        if isinstance(because, Relation):
            return (self.spelt(because),)
        is_positive = (Algebra().value(because.right) or 0) > 0
        rule = "which is too large" if is_positive else "which is not positive"
        if because.left is root.left:
            return (rule.replace("which", "it"),)
        return "it gives ", self.spelt(because), f", {rule}"

    def spelt(self, statement: Statement) -> Statement:
        names: Values = dict(self.spelling)
        if (subject := subject_of(statement)) and isinstance(name := names.get(subject), Quantity):
            return _renamed(statement, name)
        if isinstance(statement, Equation):
            return filled_in(statement, names)
        if statement.kind == "all":
            return Relation("all", tuple(map(self.spelt, statement.parts)))
        return Relation(statement.kind, tuple(substitute(part, names) for part in statement.parts))

    @property
    def parts(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        return parts_of(self.statement)

    @property
    def grounds(self) -> str:
        """The reason as a reader is told it."""
        formula = self.formula or self.statement
        if self.reason == "substitution" and len(self.premises) == 1 and len(set(quantities_in(formula))) > 2:
            return "rearranging"
        names: Values = {quantity: name for quantity, name in self.spelling if quantity.kind == "length"}
        return as_used(self.reason, filled_in(formula, names) if isinstance(formula, Equation) else formula)

    @property
    def citation(self) -> str:
        """The reason, with the lines that it cites counted from 1, as a reader sees them."""
        if not self.premises:
            return self.grounds
        return f"{self.grounds} ({', '.join(str(number + 1) for number in self.premises)})"

    @property
    def step_texts(self) -> list[str]:
        return list(map(in_text, self.steps))

    @property
    def justification(self) -> str:
        """The citation and the working, on one line."""
        return ": ".join(filter(None, [self.citation, "; ".join(self.step_texts)]))


def in_text(phrase: Phrase) -> str:
    return "".join(map(_piece, phrase))


def _piece(piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    return write(piece) if isinstance(piece, Equation | Relation) else write_value(piece)


@dataclass(frozen=True)
class Proof:
    """The last line gives the goal its value, and every other line is needed for that."""

    lines: tuple[ProofLine, ...]

    @property
    def conclusion(self) -> Statement:
        return self.lines[-1].statement

    def __iter__(self) -> Iterator[ProofLine]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def __str__(self) -> str:
        texts = [line.text for line in self.lines]
        width = min(max(map(len, texts), default=0), WIDEST_COLUMN)
        rows = []
        for number, (text, line) in enumerate(zip(texts, self.lines), 1):
            steps = line.step_texts
            start = f"{number:>3}. {text:<{width}}   "
            if len(steps) > 1:  # one under the other, as in an exercise book
                rows += [f"{start}{line.citation}:", *(" " * (width + 10) + step for step in steps)]
            else:
                rows.append(start + line.justification)
        return "\n".join(rows)
