"""Text and statements in LaTeX. Every name and sentence goes through `text`, so none can act as a command."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from geokit.engine import Equation, Relation, write
from geokit.engine.proof import notation
from geokit.engine.proof.notation import ATOM, POWER, PRODUCT, SUM, Written, write_value
from geokit.engine.statements import Operation, Statement, Value

WIDEST = 36  # characters of a formula that is sure to fit in a column
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau
upsilon phi chi psi omega"""  # in Unicode's order; TeX has no omicron
_SIGNS = "∠angle △triangle ⊙odot ∥parallel ⊥perp ∼sim ≅cong ≈approx ·cdot ×times √surd ≤le ≥ge ≠ne ±pm ΔDelta ÷div"
_IN_MATH = {
    **{chr(ord("α") + i): f"\\{name}" for i, name in enumerate(_GREEK.split()) if name != "-"},
    **{sign[0]: f"\\{sign[1:]}" for sign in _SIGNS.split()},
    **{digit: f"{{}}^{n}" for n, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{digit: f"{{}}_{n}" for n, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{"−": "-", "°": r"{}^\circ", "⁻": "{}^-", "½": r"\frac12", "′": "{}'", "<": "<", ">": ">", "|": "|"},
}
_IN_TEXT = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"\\ensuremath{{{command}}}" for character, command in _IN_MATH.items()},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", '"': r"\texttt{\char34}"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", "`": r"\`{}", "-": "-{}"},
    **{character: character for character in "‘’“”–—…ßæÆøØœŒłŁ"},
}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u0327"  # those that every TeX can put on a letter
_WORD_OR_CHARACTER = re.compile(r"[A-Z][a-z]{2,}|[a-z]{2,}|.")
_SAME_IN_MATH = re.compile(r"[A-Za-z0-9().'+]")
_COEFFICIENT = re.compile(r"[\d.]+")
_NEEDS_NO_DOT = re.compile(r"[a-z]|\\(sqrt|pi|left|sin|cos|tan)")  # after a coefficient


def text(words: str) -> str:
    r"""As typed. What pdfTeX has no letter for becomes `\unicode{4E2D}`, which the preamble defines."""
    return "".join(map(_character, " ".join(unicodedata.normalize("NFC", words).split())))


def _character(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    accented = character <= "ÿ" and unicodedata.normalize("NFD", character)[-1] in _ACCENTS
    if " " <= character <= "~" or accented:
        return character
    return f"\\unicode{{{ord(character):04X}}}"


def formula(item: Statement | Value) -> str:
    """A statement or a value, for use in running text."""
    if isinstance(item, Relation):
        return text(write(item))
    sides = item if isinstance(item, Equation) else (item,)
    degrees = any(map(notation.is_angle, sides))
    return "$" + " = ".join(_side(side, degrees) for side in sides) + "$"


def _side(value: Value, degrees: bool) -> str:
    if notation.major_arc(value):
        return _named(value)
    return _typeset(value, degrees)[0]


def _named(value: Value) -> str:
    """A number or a quantity. Points and variables are italic, and words are upright."""
    return "".join(map(_piece, _WORD_OR_CHARACTER.findall(write_value(value))))


def _piece(piece: str) -> str:
    if piece in ("△", "⊙"):  # in braces, or TeX would space them as operators
        return "{" + _IN_MATH[piece] + "}"
    if piece in _IN_MATH:
        return _IN_MATH[piece] + " "
    if _SAME_IN_MATH.fullmatch(piece):
        return piece
    if piece == " ":
        return r"\ "
    return _upright(piece)


def _typeset(value: Value, degrees: bool) -> Written:
    """Fraction bars, roots and raised powers group what they hold, so this needs fewer brackets than text does."""
    if degrees and notation.is_plain(value):
        body, precedence = _typeset(value, False)
        if precedence != ATOM:
            body = _bracketed(body, _is_long(value))
        return body + r"^\circ", POWER
    if isinstance(value, Fraction) and "/" in write_value(value):
        fraction = rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
        if value < 0:
            return f"-{fraction}", SUM
        return fraction, PRODUCT
    if not isinstance(value, Operation):
        name = _named(value)
        return name, SUM if name[0] == "-" else ATOM

    def operand(i: int, needed: int = SUM) -> str:
        body, precedence = _typeset(value.operands[i], notation.in_degrees(value, i, degrees))
        if precedence < needed or (i > 0 and body[0] == "-"):
            return _bracketed(body, _is_long(value.operands[i]))
        return body

    match value.operator:
        case "pi":
            return r"\pi ", ATOM
        case "°":
            return _typeset(value.operands[0], True)
        case "+":
            return f"{operand(0)} + {operand(1)}", SUM
        case "-":
            return f"{operand(0)} - {operand(1, PRODUCT)}", SUM
        case "neg":
            return f"-{operand(0, PRODUCT)}", SUM
        case "*":
            first, second = operand(0, PRODUCT), operand(1, PRODUCT)
            if value.operands[0] == Fraction(1, 2):
                first = r"\frac{1}{2}"
            if _COEFFICIENT.fullmatch(first) and _NEEDS_NO_DOT.match(second):
                return first + second, PRODUCT
            if first.startswith(r"\left(") and first.endswith(r"\right)") and second.startswith(r"\left("):
                return rf"{first}\allowbreak {second}", PRODUCT
            return rf"{first} \cdot {second}", PRODUCT
        case "/":
            if max(len(write_value(part)) for part in value.operands) > WIDEST:
                return rf"{operand(0, PRODUCT)} / \allowbreak {operand(1, POWER)}", PRODUCT
            return rf"\frac{{{operand(0)}}}{{{operand(1)}}}", PRODUCT
        case "^":
            return f"{operand(0, ATOM)}^{{{operand(1)}}}", POWER
        case "sqrt":
            if _is_long(value):
                return rf"\surd {_bracketed(operand(0), is_long=True)}", POWER
            return rf"\sqrt{{{operand(0)}}}", POWER
        case "sin" | "cos" | "tan":
            return f"\\{value.operator} {operand(0, POWER)}", POWER
        case "asin" | "acos" | "atan":
            return f"\\{value.operator[1:]}^{{-1}}{_bracketed(operand(0), _is_long(value))}", POWER
    arguments = ", ".join(map(operand, range(len(value.operands))))
    return _upright(value.operator) + _bracketed(arguments), ATOM


def _upright(word: str) -> str:
    return rf"\text{{{text(word)}}}"


def _is_long(value: Value) -> bool:
    """TeX cannot break a line under a root sign, in a fraction or between brackets that stretch."""
    return len(write_value(value)) > WIDEST


def _bracketed(body: str, is_long: bool = False) -> str:
    return rf"\bigl({body}\bigr)" if is_long else rf"\left({body}\right)"
