"""The grammar of quantities, in symbols ("2m∠A + 10") and in words ("ten more than twice angle A")."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce

from geokit.parsing.english.lexicon import GREEK, MULTIPLES, NUMBERS, PARTS, UNITS, wordings
from geokit.parsing.english.repair import is_article
from geokit.parsing.english.rules import Grammar
from geokit.parsing.english.syntax import Group, Item, Math, Name, Phrase, is_amount, is_operation
from geokit.parsing.english.tokens import Token

GRAMMAR = Grammar()
add, rule = GRAMMAR.add, GRAMMAR.rule
_RATIOS = ("Div", "SinOf", "CosOf", "TanOf")
_LETTER = re.compile(r"[a-z]\d?")


def operation(name: str, *operands: Item) -> Math:
    return Math(name, operands)


def applying(name: str) -> Callable[..., Math]:
    """The meaning of a rule whose parts are the operands of one operation."""
    return partial(operation, name)


def _in_degrees(amount: Item) -> Math:
    return operation("Unit", amount, "degree", Fraction(1))


# Numbers and letters

GRAMMAR.token("Digits", lambda token: token.number)
GRAMMAR.token("Capitals", lambda token: Name(token.points) if token.points else None)
GRAMMAR.peek("NoArticle", lambda tokens, at: not is_article(tokens, at))
add("Name -> NoArticle Capitals", lambda _, name: name)
add("Letter -> NoArticle Lower", lambda _, letter: letter)
GRAMMAR.token("Lower", lambda token: token.word if _LETTER.fullmatch(token.word) and not token.points else None)
GRAMMAR.words("Letter", {(name,): name for name in GREEK})
GRAMMAR.words("Count", NUMBERS)
GRAMMAR.words("Part", {(word + ending,): n for word, n in PARTS.items() for ending in ("", "s")})
GRAMMAR.words("Multiple", {(word,): value for word, value in MULTIPLES.items()})
add("Count -> Digits", int, when=lambda n: n.denominator == 1 and n > 0)
add("Number -> Count [and] Share", lambda whole, share: whole + share)
add("Number -> Count", Fraction)
add("Number -> Digits", when=lambda n: n.denominator > 1 or not n)
add("Share -> Count Part", Fraction)
add("Share -> a Part", lambda part: Fraction(1, part))


add("Braced -> Count | '(' Count ')'")
add("Quotient -> Count / Count | frac Braced Braced", Fraction)
add("Share -> Quotient", when=lambda share: share < 1)


# Units. Math("Unit", (amount, unit, power)) is converted once the whole text has been read.

GRAMMAR.words("UnitName", UNITS)
add("Unit -> (square | sq) UnitName | UnitName (squared | ^ 2 | ^ '(' 2 ')' | 2)", lambda unit: (unit, Fraction(2)))
add("Unit -> UnitName", lambda unit: (unit, Fraction(1)))
add("Unit -> radians | radian | rad", lambda: ("radian", Fraction(1)))
add("Degrees -> ° | degrees | degree | deg")


# Symbols, from the tightest binding to the loosest

GRAMMAR.words("Function", wordings("""
    SinOf: sin; CosOf: cos; TanOf: tan; CotOf: cot; SecOf: sec; CscOf: csc, cosec;
    ArcSinOf: arcsin, inverse sine, inverse sin; ArcCosOf: arccos, inverse cosine, inverse cos;
    ArcTanOf: arctan, inverse tangent, inverse tan
"""))  # fmt: skip
GRAMMAR.words("Sign", wordings("Add: +, plus; Sub: -, minus"))
GRAMMAR.words("Times", wordings("Mul: *, times, multiplied by; Div: /, over, divided by"))
add("Symbol -> pi", applying("Pi"))


@rule("Symbol -> '(' Sum ')'")
def bracketed(value: Item) -> Item:
    """A product in brackets divides as a whole: 3/(2π) is no fraction of π."""
    is_a_multiple = is_operation(value, "Mul") and isinstance(value.operands[0], Fraction)
    return operation("Bracket", value) if is_a_multiple else value


add("Symbol -> '[' Sum ']'", lambda x: operation("AreaOf", x) if isinstance(x, Name) and len(x.points) > 2 else x)
add("Symbol -> '|' Sum '|'", lambda x: x if isinstance(x, Name) else operation("Absolute", x))
add("Symbol -> √ '[' Count ']' Atom", lambda n, x: operation("Pow", x, Fraction(1, n)))
GRAMMAR.peek("OneFactor", lambda tokens, at: not (tokens[at].points and tokens[at + 1].word == "*"))
add("Symbol -> (√ | root) NoIndex Atom", lambda _, x: operation("SqrtOf", x))
add("Symbol -> [the] square root of OneFactor Atom", lambda _, x: operation("SqrtOf", x))
add("Symbol -> [the] square root of Name * Name", lambda a, b: operation("SqrtOf", operation("Mul", a, b)))
add("Symbol -> frac Atom Atom", applying("Div"))
add("Symbol -> Function [of] Argument", operation)
add("Symbol -> m (Marked | '(' Marked ')')", applying("Measure"))
add("Symbol -> (ar | area) '(' (Core | Name) ')'", applying("AreaOf"))
add("Symbol -> Letter | Name")
add("Marked -> Name")
add("Marked -> Name arc", lambda name: Phrase("arc", names=(name,)))
add("Marked -> Core", when=lambda core: core.noun in ("angle", "arc") and not core.determiner)
add("Atom -> Number | Symbol")
add("Exponent -> ^ Atom")
add("Exponent -> ^ - Atom", applying("Neg"))
add("Exponent -> squared", lambda: Fraction(2))
GRAMMAR.peek("NoIndex", lambda tokens, at: tokens[at].word != "[")


def _ends_an_argument(tokens: Sequence[Token], at: int) -> bool:
    """The angle of "sin 2A" is not 2, nor that of "sin π/6" π. In "sin A/2" either may be halved."""
    before, token = tokens[at - 1], tokens[at]
    if before.number is not None or (before.word == ")" and tokens[max(at - 7, 0)].word == "frac"):
        is_factor = token.points or _LETTER.fullmatch(token.word) or token.word in ("pi", "angle", *GREEK)
        return token.fresh or not is_factor
    return before.word in (")", "°") or token.word != "/" or tokens[at + 1].number is None


GRAMMAR.peek("ArgumentEnd", _ends_an_argument)
add("Argument -> (Power | Thing) ArgumentEnd", when=lambda angle, _: not is_operation(angle, "Pow"))
add("Argument -> [Number] pi / Count", lambda n, m: operation("Mul", Fraction(n or 1, m), operation("Pi")))


@rule("Symbol -> Function Exponent Argument")
def raised_function(function: str, exponent: Item, argument: Item) -> Item | None:
    """As in sin²A. The exponent -1 means the inverse."""
    if exponent != operation("Neg", Fraction(1)):
        return operation("Pow", operation(function, argument), exponent)
    return operation(f"Arc{function}", argument) if function in ("SinOf", "CosOf", "TanOf") else None


@rule("Power -> Atom [Exponent] [Degrees]", "Factor -> Symbol [Exponent] [Degrees]")
def power(value: Item, exponent: Item | None, degrees: bool | None) -> Item:
    if exponent is not None:
        value = operation("Pow", value, exponent)
    return _in_degrees(value) if degrees else value


@rule("Power -> Count ° Count ' [Digits \"]")
def minutes_and_seconds(degrees: int, minutes: int, seconds: Fraction | None) -> Item:
    return _in_degrees(degrees + Fraction(minutes, 60) + Fraction(seconds or 0, 3600))


def _may_multiply(tokens: Sequence[Token], at: int) -> bool:
    """Whether the next token can be a factor. In "AB = 5 BC = 12" it starts a new equation."""
    token = tokens[at]
    if token.fresh or (token.word == "(" and (tokens[at - 1].word,) in NUMBERS):  # "five (5)"
        return False
    written_whole = token.end - token.start == len(token.points) > 1
    return not (written_whole and tokens[at - 1].end < token.start and tokens[at + 1].word == "=")


GRAMMAR.peek("Adjoining", _may_multiply)
add("NextFactor -> Adjoining Factor", lambda _, factor: factor)
add("NextFactor -> Adjoining NamedPart", lambda _, part: part)
add("NamedPart -> Marked", when=lambda marked: isinstance(marked, Phrase) and marked.names)


@rule("Monomial -> Power {NextFactor}")
def monomial(first: Item, rest: list[Item]) -> Item | None:
    if not rest:
        return first
    if isinstance(first, Name) or (first == "m" and not all(map(is_amount, rest))):
        return None  # "AB CD" is two things, and "m AB" a measure
    if isinstance(first, Fraction) and rest[0] in (Name(("O",)), Name(("I",)), "o"):
        return None  # 9O is a slip for 90
    if first == "a" and not isinstance(rest[0], str):
        return None
    *middle, last = rest
    if is_operation(last, "Unit"):  # the ° of 2x° covers it all
        factor, *unit = last.operands
        return operation("Unit", operation("Mul", first, *middle, factor), *unit)
    return operation("Mul", first, *rest)


add("Argument -> (Number | Share) (Factor | NamedPart) ArgumentEnd", lambda n, x, _: monomial(n, [x]))
add("Operand -> Monomial | Phrase")
add("Operand -> - Monomial", applying("Neg"))


@rule("Product -> Operand {Times Operand}", "Sum -> Product {Sign Product}")
def left_to_right(first: Item, rest: list[str]) -> Item:
    joins = [i for i in range(0, len(rest), 2) if rest[i] in ("Add", "Mul")]
    if len(joins) > 12:  # in halves, or it would nest too deep for a literal
        i = joins[len(joins) // 2]
        return operation(rest[i], left_to_right(first, rest[:i]), left_to_right(rest[i + 1], rest[i + 2 :]))
    return reduce(_apply, zip(rest[::2], rest[1::2], strict=True), first)


def _apply(left: Item, step: tuple[str, Item]) -> Item:
    name, right = step
    if name == "Div" and is_operation(right, "Unit"):
        divisor, *unit = right.operands
        return operation("Unit", _apply(left, (name, divisor)), *unit)
    if name == "Div" and isinstance(left, Fraction) and is_operation(right, "Mul"):
        divisor, *factors = right.operands  # "3/5 AB" is three fifths of AB
        if isinstance(divisor, Fraction):
            return operation("Mul", operation("Div", left, divisor), *factors)
    return operation(name, left, right)


@rule("Measured -> Sum Unit [Number Unit]")
def measured(amount: Item, unit: tuple[str, Fraction], more: Item | None, small: tuple[str, Fraction]) -> Item | None:
    if not is_amount(amount):
        return None
    value = operation("Unit", amount, *unit)
    if more is None:
        return value
    return operation("Add", value, operation("Unit", more, *small))  # 5 ft 6 in


add("Measured -> Sum")


# Words

add("Scale -> Multiple | Share | Number times")
add("Scale -> half", lambda: Fraction(1, 2))
add("Scale -> Percent")
add("Percent -> Number (% | percent | per cent)", lambda n: n / 100)
add("More -> more | greater | larger | longer | bigger | wider | taller", lambda: "Add")
add("More -> less | smaller | shorter | fewer | narrower", lambda: "Sub")
add("Scaling -> Scale [of | as (long | large | big | great | wide | much) as]")
add(
    "Item -> Scaling Product Sign Product {Sign Product}",  # "twice AB plus 3" does not double the 3
    lambda scale, first, sign, second, more: left_to_right(operation("Mul", scale, first), [sign, second, *more]),
)
add(
    "Item -> Sum Sign Scaling Product", lambda first, sign, scale, x: operation(sign, first, operation("Mul", scale, x))
)
add("Item -> Scaling Item", applying("Mul"))
add("Item -> half as (long | large | big | much) again as Item", lambda x: operation("Mul", Fraction(3, 2), x))
add("Item -> Percent More than Item", lambda share, sign, x: operation("Mul", operation(sign, Fraction(1), share), x))
add(
    "Item -> Number times More than Item",
    lambda n, sign, x: operation("Mul", n, x) if sign == "Add" else operation("Div", x, n),
)
add("Item -> Measured More than Item", lambda step, sign, x: operation(sign, x, step))
add("Item -> Measured")
add("Item -> Scale [of] a straight angle", lambda scale: operation("Mul", scale, _in_degrees(Fraction(180))))
add("Item -> the area of Scaling Thing", lambda scale, it: operation("Mul", scale, operation("AreaOf", it)))
add("Item -> [the] square of Item", lambda x: operation("Pow", x, Fraction(2)))
add("Item -> [the] tangent of Thing", applying("TanOf"))
add("Item -> [the] (sum | total) of Items", applying("Sum"), when=lambda it: getattr(it, "noun", "") != "square")
add("Item -> their (sum | total)", lambda: operation("Sum", Phrase("it", plural=True)))
add("Item -> their (average | mean)", lambda: operation("AverageOf", Phrase("it", plural=True)))
add("Item -> their product", lambda: operation("Product", Phrase("it", plural=True)))
add("Item -> their difference", lambda: operation("Difference", Phrase("it", plural=True)))
add("Item -> [the] product of Items", applying("Product"))
add("Item -> [the] (average | mean) [length | measure | size] of Items", applying("AverageOf"))
add("Item -> [the] geometric mean (of | between) Items", applying("GeometricMeanOf"))
add("Item -> [the] [positive] difference (of | between | in) Items", applying("Difference"))
add("Item -> [the] ratio (of | between) Item to Item", applying("Ratio"))
add("Item -> [the] ratio (of | between) Items", applying("Ratio"))
add(
    "Item -> [the] ratio of the (degrees | measures | lengths | sizes) of Items",
    applying("Ratio"),
    when=lambda it: isinstance(it, Group),
)
add("Item -> [the] ratio [of] Sum", when=lambda x: isinstance(x, Math) and x.operation in _RATIOS)
add("Item -> [[the] ratio [of]] Ratio")


@rule("Ratio -> Sum (: | to) Sum {: Sum}")
def ratio(a: Item, b: Item, more: list[Item]) -> Math | None:
    if is_amount(a) != is_amount(b):
        return None
    return operation("Ratio", a, b, *more)


def _ends_an_amount(tokens: Sequence[Token], at: int) -> bool:
    """In "a circle with area 9π/4", it is not the circle that is divided."""
    if tokens[at].word not in ("+", "-", "*", "/"):
        return True
    after = tokens[at + 1]
    return after.number is None and after.word not in ("√", "pi", "frac", "(") and not _LETTER.fullmatch(after.word)


GRAMMAR.peek("AmountEnd", _ends_an_amount)
add("Amount -> Measured AmountEnd", when=lambda amount, _: is_amount(amount))


def listed(first: Item, middle: list[Item], last: Item) -> Group | None:
    """A list is of numbers or of things: "8 and the angle" is none."""
    items = (first, *middle, last)
    kinds = {is_amount(item) for item in items if not isinstance(item, str)}
    return Group(items) if len(kinds) < 2 else None


@rule("Names -> Name , {Name ,} Name")
def names_without_and(first: Name, middle: list[Name], last: Name) -> Group | None:
    """As in "D, E lie on AB, AC". They must be of one kind, or "ABC, AB" would be a list too."""
    names = (first, *middle, last)
    return Group(names) if len({len(name.points) for name in names}) == 1 else None


add("Items -> Item")
add("Items -> Item and Item", lambda first, last: listed(first, [], last))
add(
    "Items -> Item , Item {, Item} [,] and Item", lambda first, second, more, last: listed(first, [second, *more], last)
)
add("Items -> Names")
add("Items -> Amounts", when=lambda items: isinstance(items, Group))
add("Amounts -> Amount")
add("Amounts -> Amount {, Amount} ([,] and | ,) Amount", listed)
add("Amounts -> Dimensions")
add("Size -> Monomial Unit", lambda x, unit: operation("Unit", x, *unit), when=lambda x, _: is_amount(x))
add("Size -> Monomial", when=is_amount)
add("Dimensions -> Size (by | x) Size", lambda a, b: Group((a, b)))
add("Dimensions -> Number * Size BeforeOblong", lambda a, b, _: Group((a, b)))
GRAMMAR.peek("BeforeOblong", lambda tokens, at: tokens[at].word in ("square", "rectangle", "squares", "rectangles"))
add("Dimensions -> Number Unit * Size", lambda a, unit, b: Group((operation("Unit", a, *unit), b)))
