"""A recursive-descent parser for literals and expressions.

    sum     = product (("+" | "-") product)*
    product = signed (("*" | "/") signed | power)*       a power alone is an implicit product: 2x, 3(x-1)
    signed  = ("-" | "+")? power
    power   = atom ("^" signed)?
    atom    = number | name | Predicate "(" sum ("," sum)* ")" | "(" sum ")" | LaTeX

Nothing here evaluates the text, as Python or otherwise.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn

from geokit import limits
from geokit.language.predicates import BY_LOWER_CASE, PREDICATES, nearest_predicate
from geokit.language.terms import PI, Node, Term
from geokit.language.tokens import located_tokens, tokenize

END = " "  # no token is blank
CLOSING = {"(": ")", "{": "}", "[": "]"}
FUNCTIONS = {"sqrt": "SqrtOf", "sin": "SinOf", "cos": "CosOf", "tan": "TanOf", "cot": "CotOf"}
UNITS = frozenset(("mm", "cm", "km", "in", "ft", "yd", "mi", "inches", "feet", "meters", "metres", "units", "degrees"))
_CAPITALS = re.compile(r"[A-Z][0-9]*'*")
_POINT_RUN = re.compile(rf"(?:{_CAPITALS.pattern}){{2,}}")


class LanguageError(ValueError):
    """Text that is not in the language. The message gives the cause, the text and the column."""

    def __init__(self, reason: str, text: str = "", column: int = 0) -> None:
        super().__init__(reason, text, column)
        self.reason, self.text, self.column = reason, text, column

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        start, stop = max(0, self.column - 70), self.column + 50
        excerpt = f"{self.text[start : self.column]}▸{self.text[self.column : stop]}"
        excerpt = "…" * (start > 0) + " ".join(excerpt.split()) + "…" * (stop < len(self.text))
        return f"{self.reason}, at column {self.column + 1} of {excerpt}"


@lru_cache(maxsize=4096)
def parse_literal(text: str) -> Term:
    """One statement or goal, such as `Equals(LengthOf(Line(A,B)),2x+3)`. Raises LanguageError."""
    parser = _Parser(text)
    word = parser.tokens[0]
    if not word[0].isalpha() or parser.tokens[1] != "(":
        parser.fail("a literal is a predicate with arguments in brackets, such as Equals(x,5)", 0)
    parser.at = 1
    literal = parser.call(word, top=True)
    parser.finish(literal)
    return literal


def parse_expression(text: str) -> Node:
    """A quantity, such as `2x+3`, `3\\frac{1}{2}` or `5√2`. Raises LanguageError."""
    parser = _Parser(text)
    expression = parser.sum()
    parser.finish(expression)
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.LITERAL_LENGTH:
            raise LanguageError(f"longer than the limit of {limits.LITERAL_LENGTH} characters", text, 0)
        self.text = text
        self.tokens = [*tokenize(text), END, END, END, END]  # padded, so that looking ahead needs no bounds check
        self.at = 0
        self.depth = 0

    def fail(self, reason: str, at: int | None = None) -> NoReturn:
        located = located_tokens(self.text)
        at = self.at if at is None else at
        raise LanguageError(reason, self.text, located[at][1] if at < len(located) else len(self.text))

    def unexpected(self, wanted: str) -> NoReturn:
        token = self.tokens[self.at]
        self.fail(f"expected {wanted} but found {'the end' if token == END else repr(token)}")

    def expect(self, token: str) -> None:
        if self.tokens[self.at] != token:
            self.unexpected(repr(token))
        self.at += 1

    def finish(self, node: Node) -> None:
        if self.tokens[self.at] != END:
            self.unexpected("the end")
        if len(self.tokens) > limits.NESTING and _depth(node) > limits.NESTING:
            self.fail(f"nested deeper than the limit of {limits.NESTING}", 0)

    def sum(self) -> Node:
        parts = [self.product()]
        while (operator := self.tokens[self.at]) in ("+", "-"):
            self.at += 1
            if operator == "-" == self.tokens[self.at]:  # in scanned labels, one long dash as often as two
                self.fail("'--' could mean minus or plus")
            right = self.product()
            parts = [*parts, right] if operator == "+" else [Term("Sub", (_joined("Add", parts), right))]
        return _joined("Add", parts)

    def product(self) -> Node:
        parts = [self.signed()]
        while True:
            token = self.tokens[self.at]
            if token == "*":
                self.at += 1
                parts.append(self.signed())
            elif token == "/":
                self.at += 1
                parts = [Term("Div", (_joined("Mul", parts), self.signed()))]
            elif token[0].isalpha() or token in ("(", "\\frac"):
                if token in UNITS:
                    self.fail(f"leave out the unit {token!r}")
                if re.fullmatch("[a-z][0-9]+", token):
                    self.fail(f"{token!r} could mean {token[0]}^{token[1:]} or a variable {token[0]}_{token[1:]}")
                parts.append(self.power())
            else:
                return _joined("Mul", parts)

    def signed(self) -> Node:
        sign = self.tokens[self.at]
        if sign not in ("+", "-"):
            return self.power()
        self.at += 1
        operand = self.power()
        if sign == "+":
            return operand
        return -operand if isinstance(operand, Fraction) else Term("Neg", (operand,))

    def power(self) -> Node:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(f"nested deeper than the limit of {limits.NESTING}")
        start = self.at
        node = self.atom()
        if self.tokens[self.at] == "^":
            self.at += 1
            node = self.checked_power(Term("Pow", (node, self.signed())), start)
        self.depth -= 1
        return node

    def checked_power(self, power: Term, start: int) -> Term:
        if power.head == "Pow" and _constant(power.args[1]) is None:
            self.fail("an exponent must be a plain number or fraction", start)
        if _degree(power) > limits.EXPONENT:
            self.fail(f"the exponent is over the limit of {limits.EXPONENT}", start)
        return power

    def atom(self) -> Node:
        token = self.tokens[self.at]
        if _is_number(token):
            return self.number()
        if token in CLOSING:
            return self.group()
        if token == "\\frac":
            self.at += 1
            return Term("Div", (self.group(), self.group()))
        if not _is_name(token):
            self.unexpected("a number, a name or a predicate")
        self.at += 1
        following = self.tokens[self.at]
        if token in FUNCTIONS:
            if following == "[":
                self.fail("write other roots as powers, such as x^(1/3)")
            return Term(FUNCTIONS[token], (self.group() if following in CLOSING else self.power(),))
        if token == "angle" and following != "(":
            return self.shape("Angle", [self.name()], self.at - 2)
        if following == "(" and (len(token) > 2 or self.tokens[self.at + 1] == ")"):
            return self.call(token)
        return self.variable(token)

    def group(self) -> Node:
        opening = self.tokens[self.at]
        if opening not in CLOSING:
            self.unexpected("'{'")
        self.at += 1
        inside = self.sum()
        self.expect(CLOSING[opening])
        return inside

    def number(self) -> Node:
        """A decimal, or a mixed number such as 3\\frac{1}{2} or 3 1/2."""
        whole = self.decimal(self.at)
        self.at += 1
        if self.tokens[self.at] == "\\frac":
            length, pattern = 7, r"\\frac \{ ([0-9]+) \} \{ ([0-9]+) \}"
        elif self.tokens[self.at + 1] == "/":
            length, pattern = 3, r"([0-9]+) / ([0-9]+)"
        else:
            return whole
        proper = re.fullmatch(pattern, " ".join(self.tokens[self.at : self.at + length]))
        if not proper or whole.denominator != 1 or int(proper[1]) >= int(proper[2]):
            return whole
        top, bottom = (self.decimal(i) for i in range(self.at, self.at + length) if _is_number(self.tokens[i]))
        self.at += length
        return Term("Add", (whole, Term("Div", (top, bottom))))

    def decimal(self, at: int) -> Fraction:
        token = self.tokens[at]
        if len(token) > limits.DIGITS:
            self.fail(f"a number is longer than the limit of {limits.DIGITS} digits", at)
        return Fraction(token) if "." in token else Fraction(int(token))

    def variable(self, word: str) -> Node:
        """What a word means in a quantity: x, theta and r_1 are variables, xy is a product and AB is a length."""
        if len(word) == 1 or "_" in word or word[0] == "$":
            return word
        if word == "pi":
            return PI
        if len(word) == 2 and word.isalpha() and word.islower():
            if self.tokens[self.at] == "^":  # xy^2 squares y alone
                self.fail(f"write {word[0]}*{word[1]} before an exponent", self.at - 1)
            return Term("Mul", tuple(word))
        if _POINT_RUN.fullmatch(word) and len(ends := _CAPITALS.findall(word)) == 2:
            return Term("LengthOf", (Term("Line", tuple(ends)),))
        if re.fullmatch("[a-z]{2,}[0-9].*", word):
            self.fail(f"{word!r} is not a number, a variable or a product", self.at - 1)
        return word

    def name(self) -> str:
        """An argument of a shape, kept as written."""
        token = self.tokens[self.at]
        if token == "Point" and self.tokens[self.at + 1] == "(" and self.tokens[self.at + 3] == ")":
            token = self.tokens[self.at + 2]
            self.at += 3
        if not (_is_name(token) or (token.isascii() and token.isdigit())):
            self.unexpected("the name of a point")
        self.at += 1
        if _is_name(self.tokens[self.at]):
            self.unexpected("',' or ')'")
        return token

    def call(self, word: str, *, top: bool = False) -> Term:
        start = self.at - 1
        head = word if word in PREDICATES else BY_LOWER_CASE.get(word.lower())
        if head is None:
            nearest = nearest_predicate(word)
            self.fail(f"unknown predicate {word!r}" + (f" (did you mean {nearest}?)" if nearest else ""), start)
        kind = PREDICATES[head].kind
        if top and kind in ("measure", "arithmetic"):
            self.fail(f"{head} is a quantity and states nothing: put it in Equals or Find", start)
        if not top and kind == "relation":
            self.fail(f"{head} is a statement and cannot be an argument", start)
        arguments: list[Node] = []
        self.at += 1
        while self.tokens[self.at] != ")" or not (arguments or head == "Pi"):
            if arguments:
                if self.tokens[self.at] != ",":
                    self.unexpected("',' or ')'")
                self.at += 1
            named = (kind == "shape" and not (head == "Circle" and arguments)) or head == "UseTheorem"
            arguments.append(self.name() if named else self.sum())
        self.at += 1
        if kind == "shape":
            return self.shape(head, arguments, start)
        implied = {("LengthOf", 2): "Line", ("MeasureOf", 3): "Angle"}.get((head, len(arguments)))
        if implied and all(isinstance(argument, str) for argument in arguments):
            arguments = [Term(implied, tuple(arguments))]  # LengthOf(A,B)
        term = self.counted(head, arguments, start)
        return self.checked_power(term, start) if head in ("Pow", "SquareOf") else term

    def shape(self, head: str, arguments: list[Node], start: int) -> Term:
        first = arguments[0]
        run = len(arguments) == 1 and isinstance(first, str) and _POINT_RUN.fullmatch(first)
        if run and head not in ("Point", "Circle"):
            arguments = _CAPITALS.findall(run.group())  # Triangle(ABC)
        return self.counted(head, arguments, start)

    def counted(self, head: str, arguments: list[Node], start: int) -> Term:
        if len(arguments) not in PREDICATES[head].arities:
            comma = " (write 1500.5 without a comma)" if re.search("[0-9],[0-9]", self.text) else ""
            self.fail(f"{head} takes {PREDICATES[head].wanted()}, not {len(arguments)}{comma}", start)
        return Term(head, tuple(arguments))


def _is_number(token: str) -> bool:
    return "0" <= token[-1] <= "9" and token[0] in "0123456789."


def _is_name(token: str) -> bool:
    return token[0].isalpha() or token[0] == "$"


def _joined(head: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Term(head, tuple(parts))


def _constant(node: Node) -> Fraction | None:
    """The value of a number, a fraction or the negative of one."""
    match node:
        case Fraction():
            return node
        case Term("Div", (Fraction() as top, Fraction() as bottom)) if bottom:
            return top / bottom
        case Term("Neg", (operand,)) if (value := _constant(operand)) is not None:
            return -value
    return None


def _degree(node: Node) -> int:
    """The exponent that nested powers come to. A root counts as its index, as undoing it takes that power."""
    if not isinstance(node, Term) or not node.args:
        return 1
    if node.head == "Pow":
        exponent = _constant(node.args[1]) or Fraction(1)
        return _degree(node.args[0]) * max(abs(exponent.numerator), exponent.denominator)
    return max(map(_degree, node.args)) * (2 if node.head == "SquareOf" else 1)


def _depth(node: Node) -> int:
    level, depth = [node], 0
    while level := [argument for term in level if isinstance(term, Term) for argument in term.args]:
        depth += 1
    return depth
