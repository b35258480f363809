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
from geokit.language.predicates import BY_LOWER_CASE, GOALS, PREDICATES, SHAPES, nearest_predicate
from geokit.language.terms import PI, Node, Term, subterms
from geokit.language.tokens import located_tokens, tokenize

END = " "  # no token is blank
CLOSING = {"(": ")", "{": "}", "[": "]"}
FUNCTIONS = {"sqrt": "SqrtOf", "sin": "SinOf", "cos": "CosOf", "tan": "TanOf", "cot": "CotOf"}
UNITS = frozenset(("mm", "cm", "km", "in", "ft", "yd", "mi", "inches", "feet", "meters", "metres", "units", "degrees"))
_CAPITALS = re.compile(r"[A-Z][0-9]*'*")
_POINT_RUN = re.compile(rf"(?:{_CAPITALS.pattern}){{2,}}")  # AB, or A'B1C
_LETTER_THEN_DIGITS = re.compile("[a-z][0-9]+")
_WORD_THEN_DIGITS = re.compile("[a-z]{2,}[0-9].*")
_COMMA_IN_A_NUMBER = re.compile("[0-9],[0-9]")
# The fraction of a mixed number, by how many tokens it has.
_FRACTIONS = {7: re.compile(r"\\frac \{ ([0-9]+) \} \{ ([0-9]+) \}"), 3: re.compile("([0-9]+) / ([0-9]+)")}
_IMPLIED_SHAPES = {("LengthOf", 2): "Line", ("MeasureOf", 3): "Angle"}  # as in LengthOf(A,B)
_SHOWN_BEFORE, _SHOWN_AFTER = 70, 50  # characters of the text around an error


class LanguageError(ValueError):
    """Text that is not in the language. The message gives the cause, the text and the column."""

    def __init__(self, reason: str, text: str = "", column: int = 0) -> None:
        super().__init__(reason, text, column)
        self.reason = reason
        self.text = text
        self.column = column

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        start = max(0, self.column - _SHOWN_BEFORE)
        stop = self.column + _SHOWN_AFTER
        excerpt = f"{self.text[start : self.column]}▸{self.text[self.column : stop]}"
        excerpt = " ".join(excerpt.split())
        if start > 0:
            excerpt = "…" + excerpt
        if stop < len(self.text):
            excerpt += "…"
        return f"{self.reason}, at column {self.column + 1} of {excerpt}"


@lru_cache(maxsize=4096)
def parse_literal(text: str) -> Term:
    """One statement or goal, such as `Equals(LengthOf(Line(A,B)),2x+3)`. Raises LanguageError."""
    parser = _Parser(text)
    word = parser.tokens[0]
    if not word[0].isalpha() or parser.tokens[1] != "(":
        parser.fail("a literal is a predicate with arguments in brackets, such as Equals(x,5)", 0)
    parser.take()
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

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead]

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, token: str) -> bool:
        """Take the next token if it is this one."""
        if self.tokens[self.at] != token:
            return False
        self.at += 1
        return True

    def fail(self, reason: str, at: int | None = None) -> NoReturn:
        columns = [column for _, column in located_tokens(self.text)] + [len(self.text)]
        if at is None:
            at = self.at
        raise LanguageError(reason, self.text, columns[min(at, len(columns) - 1)])

    def unexpected(self, wanted: str) -> NoReturn:
        found = "the end" if self.peek() == END else repr(self.peek())
        self.fail(f"expected {wanted} but found {found}")

    def finish(self, node: Node) -> None:
        if self.peek() != END:
            self.unexpected("the end")
        if len(self.tokens) > limits.NESTING and _depth(node) > limits.NESTING:
            self.fail(f"nested deeper than the limit of {limits.NESTING}", 0)

    def sum(self) -> Node:
        terms = [("Add", self.product())]
        while True:
            if self.accept("+"):
                terms.append(("Add", self.product()))
            elif self.accept("-"):
                if self.peek() == "-":  # in scanned labels, one long dash as often as two
                    self.fail("'--' could mean minus or plus")
                terms.append(("Sub", self.product()))
            else:
                return _chain("Add", "Sub", terms)

    def product(self) -> Node:
        factors = [("Mul", self.signed())]
        while True:
            token = self.peek()
            if self.accept("*"):
                factors.append(("Mul", self.signed()))
            elif self.accept("/"):
                factors.append(("Div", self.signed()))
            elif not token[0].isalpha() and token not in ("(", "\\frac"):
                return _chain("Mul", "Div", factors)
            elif token in UNITS:
                self.fail(f"leave out the unit {token!r}")
            elif _LETTER_THEN_DIGITS.fullmatch(token):
                self.fail(f"{token!r} could mean {token[0]}^{token[1:]} or a variable {token[0]}_{token[1:]}")
            else:
                factors.append(("Mul", self.power()))

    def signed(self) -> Node:
        if not self.accept("-"):
            self.accept("+")
            return self.power()
        operand = self.power()
        if isinstance(operand, Fraction):
            return -operand
        return Term("Neg", (operand,))

    def power(self) -> Node:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(f"nested deeper than the limit of {limits.NESTING}")
        start = self.at
        node = self.atom()
        if self.accept("^"):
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
        token = self.peek()
        if _is_number(token):
            return self.number()
        if token in CLOSING:
            return self.group()
        if self.accept("\\frac"):
            return Term("Div", (self.group(), self.group()))
        if not _is_name(token):
            self.unexpected("a number, a name or a predicate")
        self.take()
        following = self.peek()
        if token in FUNCTIONS:
            return Term(FUNCTIONS[token], (self.operand(token),))
        if token == "angle" and following != "(":
            return self.shape("Angle", [self.name()], self.at - 2)
        if following == "(" and (len(token) > 2 or self.peek(1) == ")"):  # x(y+1) is a product
            return self.call(token)
        return self.variable(token)

    def operand(self, function: str) -> Node:
        """What a function applies to. The angle of sin 2x is 2x, and one with π in it is in radians."""
        if self.peek() == "[":
            self.fail("write other roots as powers, such as x^(1/3)")
        is_bracketed = self.peek() in CLOSING
        operand = self.group() if is_bracketed else self.power()
        if function == "sqrt":
            return operand
        is_variable_next = self.peek().isalpha() and self.peek() not in FUNCTIONS and self.peek(1) != "("
        if not is_bracketed and isinstance(operand, Fraction) and is_variable_next:
            operand = Term("Mul", (operand, self.power()))
        if PI not in subterms(operand):
            return operand
        if not is_bracketed and self.accept("/"):
            operand = Term("Div", (operand, self.power()))
        return Term("Div", (Term("Mul", (operand, Fraction(180))), PI))

    def group(self) -> Node:
        if self.peek() not in CLOSING:
            self.unexpected("'{'")
        closing = CLOSING[self.take()]
        inside = self.sum()
        if not self.accept(closing):
            self.unexpected(repr(closing))
        return inside

    def number(self) -> Node:
        """A decimal, or a mixed number such as 3\\frac{1}{2} or 3 1/2."""
        whole = self.decimal(self.at)
        self.take()
        for length, pattern in _FRACTIONS.items():
            start, stop = self.at, self.at + length
            parts = pattern.fullmatch(" ".join(self.tokens[start:stop]))
            if parts and whole.denominator == 1 and int(parts[1]) < int(parts[2]):
                digits = [self.decimal(i) for i in range(start, stop) if _is_number(self.tokens[i])]
                self.at = stop
                return Term("Add", (whole, Term("Div", tuple(digits))))
        return whole

    def decimal(self, at: int) -> Fraction:
        token = self.tokens[at]
        if len(token) > limits.DIGITS:
            self.fail(f"a number is longer than the limit of {limits.DIGITS} digits", at)
        return Fraction(token) if "." in token else Fraction(int(token))  # int is much faster

    def variable(self, word: str) -> Node:
        """What a word means in a quantity: x, theta and r_1 are variables, xy is a product and AB is a length."""
        if len(word) == 1 or "_" in word or word[0] == "$":
            return word
        if word == "pi":
            return PI
        if len(word) == 2 and word.isalpha() and word.islower():
            if self.peek() == "^":  # xy^2 squares y alone
                self.fail(f"write {word[0]}*{word[1]} before an exponent", self.at - 1)
            return Term("Mul", tuple(word))
        ends = _CAPITALS.findall(word)
        if len(ends) == 2 and _POINT_RUN.fullmatch(word):
            return Term("LengthOf", (Term("Line", tuple(ends)),))
        if _WORD_THEN_DIGITS.fullmatch(word):
            self.fail(f"{word!r} is not a number, a variable or a product", self.at - 1)
        return word

    def name(self) -> str:
        """An argument of a shape, kept as written."""
        token = self.peek()
        if token == "Point" and self.peek(1) == "(" and self.peek(3) == ")":
            token = self.peek(2)
            self.at += 3
        if not (_is_name(token) or (token.isascii() and token.isdigit())):
            self.unexpected("the name of a point")
        self.take()
        if _is_name(self.peek()):
            self.unexpected("',' or ')'")
        return token

    def call(self, word: str, *, top: bool = False) -> Term:
        start = self.at - 1
        head = self.predicate(word, start)
        kind = PREDICATES[head].kind
        if top and kind in ("measure", "arithmetic"):
            self.fail(f"{head} is a quantity and states nothing: put it in Equals or Find", start)
        if not top and kind == "relation":
            self.fail(f"{head} is a statement and cannot be an argument", start)
        arguments = self.statements(head) if head in ("Prove", "And") else self.arguments(head)
        if kind == "shape":
            return self.shape(head, arguments, start)
        implied = _IMPLIED_SHAPES.get((head, len(arguments)))
        if implied and all(isinstance(argument, str) for argument in arguments):
            arguments = [Term(implied, tuple(arguments))]
        term = self.counted(head, arguments, start)
        if head in ("Pow", "SquareOf"):
            return self.checked_power(term, start)
        return term

    def statements(self, head: str) -> list[Node]:
        """The arguments of Prove or And, which are literals of their own."""
        self.take()
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(f"nested deeper than the limit of {limits.NESTING}")
        found: list[Node] = []
        while not found or (head == "And" and self.accept(",")):
            start = self.at
            if not _is_name(self.peek()) or self.peek(1) != "(" or self.predicate(self.peek(), start) in GOALS:
                self.fail(f"{head} takes a statement, such as Equals(AB, CD)", start)
            found.append(self.call(self.take(), top=True))
        if not self.accept(")"):
            self.unexpected("')'")
        self.depth -= 1
        return found

    def predicate(self, word: str, start: int) -> str:
        if word.lower() in BY_LOWER_CASE:
            return BY_LOWER_CASE[word.lower()]
        reason = f"unknown predicate {word!r}"
        if nearest := nearest_predicate(word):
            reason += f" (did you mean {nearest}?)"
        self.fail(reason, start)

    def arguments(self, head: str) -> list[Node]:
        """A shape's arguments are names, all but a circle's radius."""
        self.take()
        if head == "Pi" and self.accept(")"):
            return []
        argument = self.name if head in SHAPES or head == "UseTheorem" else self.sum
        arguments = [argument()]
        if head == "Circle":
            argument = self.sum
        while self.accept(","):
            arguments.append(argument())
        if not self.accept(")"):
            self.unexpected("',' or ')'")
        return arguments

    def shape(self, head: str, arguments: list[Node], start: int) -> Term:
        match arguments:
            case [str(word)] if head not in ("Point", "Circle") and _POINT_RUN.fullmatch(word):
                arguments = _CAPITALS.findall(word)  # Triangle(ABC)
        return self.counted(head, arguments, start)

    def counted(self, head: str, arguments: list[Node], start: int) -> Term:
        if len(arguments) not in PREDICATES[head].arities:
            reason = f"{head} takes {PREDICATES[head].wanted()}, not {len(arguments)}"
            if _COMMA_IN_A_NUMBER.search(self.text):
                reason += " (write 1500.5 without a comma)"
            self.fail(reason, start)
        return Term(head, tuple(arguments))


def _is_number(token: str) -> bool:
    return "0" <= token[-1] <= "9" and token[0] in "0123456789."


def _is_name(token: str) -> bool:
    return token[0].isalpha() or token[0] == "$"


def _joined(head: str, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Term(head, tuple(parts))


def _chain(head: str, inverse: str, steps: list[tuple[str, Node]]) -> Node:
    """a - b + c, from the left. Each minus nests one deeper, so a long chain becomes (a + c + …) - (b + …)."""
    if len(steps) == 1:
        return steps[0][1]
    taken = [node for name, node in steps if name == inverse]
    if 2 * len(taken) >= limits.NESTING - 2:
        kept = [node for name, node in steps if name == head]
        return Term(inverse, (_joined(head, kept), _joined(head, taken)))
    parts: list[Node] = []
    for name, node in steps:
        if name == head:
            parts.append(node)
        else:
            parts = [Term(inverse, (_joined(head, parts), node))]
    return _joined(head, parts)


def _constant(node: Node) -> Fraction | None:
    """The value of a number, a fraction or the negative of one."""
    match node:
        case Fraction():
            return node
        case Term("Div", (Fraction() as top, Fraction() as bottom)) if bottom:
            return top / bottom
        case Term("Neg", (operand,)):
            value = _constant(operand)
            return None if value is None else -value
    return None


def _degree(node: Node) -> int:
    """The exponent that nested powers come to. A root counts as its index, as undoing it takes that power."""
    if not isinstance(node, Term) or not node.args:
        return 1
    if node.head == "Pow":
        exponent = _constant(node.args[1]) or Fraction(1)
        return _degree(node.args[0]) * max(abs(exponent.numerator), exponent.denominator)
    if node.head == "SquareOf":
        return 2 * _degree(node.args[0])
    return max(map(_degree, node.args))


def _depth(node: Node) -> int:
    """Level by level, since the node may be too deep for recursion."""
    level = [node]
    depth = -1
    while level:
        level = [argument for term in level if isinstance(term, Term) for argument in term.args]
        depth += 1
    return depth
