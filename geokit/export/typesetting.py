"""Text and statements in LaTeX. Every name and sentence goes through `text`, so none can act as a command."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from geokit.engine import Equation, Relation, write
from geokit.engine.proof.notation import (
    ATOM,
    POWER,
    PRODUCT,
    SUM,
    in_degrees,
    is_angle,
    is_plain,
    major_arc,
    write_value,
)
from geokit.engine.statements import Operation, Statement, Value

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


def text(words: str) -> str:
    r"""As typed. What pdfTeX has no letter for becomes `\unicode{4E2D}`, which the preamble defines."""
    return "".join(map(_character, " ".join(unicodedata.normalize("NFC", words).split())))


def _character(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    accented = character <= "ÿ" and unicodedata.normalize("NFD", character)[-1] in _ACCENTS
    return character if " " <= character <= "~" or accented else f"\\unicode{{{ord(character):04X}}}"


def formula(item: Statement | Value) -> str:
    """A statement or a value, for use in running text."""
    if isinstance(item, Relation):
        return text(write(item))
    sides = item if isinstance(item, Equation) else (item,)
    degrees = any(map(is_angle, sides))
    return "$" + " = ".join(_named(side) if major_arc(side) else _set(side, degrees)[0] for side in sides) + "$"


def _named(value: Value) -> str:
    """A number or a quantity. Points and variables are italic, and words are upright."""
    pieces = re.findall(r"[A-Z][a-z]{2,}|[a-z]{2,}|.", write_value(value))
    return "".join(_piece(piece) for piece in pieces)


def _piece(piece: str) -> str:
    if piece in _IN_MATH:
        return f"{_IN_MATH[piece]} " if piece not in "△⊙" else f"{{{_IN_MATH[piece]}}}"
    if re.fullmatch(r"[A-Za-z0-9().'+]", piece):
        return piece
    return r"\ " if piece == " " else f"\\text{{{text(piece)}}}"


def _set(value: Value, degrees: bool) -> tuple[str, int]:
    """The formula, and how tightly it binds."""
    if degrees and is_plain(value):
        body, level = _set(value, False)
        return f"{body if level == ATOM else _bracketed(body)}^\\circ", POWER
    if isinstance(value, Fraction) and "/" in write_value(value):
        fraction = f"\\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
        return (fraction, PRODUCT) if value > 0 else (f"-{fraction}", SUM)
    if not isinstance(value, Operation):
        return (name := _named(value)), SUM if name[0] == "-" else ATOM

    def operand(i: int, level: int = SUM) -> str:
        body, own = _set(value.operands[i], in_degrees(value, i, degrees))
        return body if own >= level and not (i and body[0] == "-") else _bracketed(body)

    match value.operator:
        case "pi":
            return r"\pi ", ATOM
        case "°":
            return _set(value.operands[0], True)
        case "+" | "-":
            return f"{operand(0)} {value.operator} {operand(1, SUM if value.operator == '+' else PRODUCT)}", SUM
        case "neg":
            return f"-{operand(0, PRODUCT)}", SUM
        case "*":
            first = r"\frac{1}{2}" if value.operands[0] == Fraction(1, 2) else operand(0, PRODUCT)
            second = operand(1, PRODUCT)
            tight = re.fullmatch(r"[\d.]+", first) and re.match(r"[a-z]|\\(sqrt|pi|left|sin|cos|tan)", second)
            return first + ("" if tight else r" \cdot ") + second, PRODUCT
        case "/":
            return f"\\frac{{{operand(0)}}}{{{operand(1)}}}", PRODUCT
        case "^":
            return f"{operand(0, ATOM)}^{{{operand(1)}}}", POWER
        case "sqrt":
            return f"\\sqrt{{{operand(0)}}}", POWER
        case "sin" | "cos" | "tan":
            return f"\\{value.operator} {operand(0, POWER)}", POWER
        case "asin" | "acos" | "atan":
            return f"\\{value.operator[1:]}^{{-1}}{_bracketed(operand(0))}", POWER
    return f"\\text{{{text(value.operator)}}}" + _bracketed(", ".join(map(operand, range(len(value.operands))))), ATOM


def _bracketed(body: str) -> str:
    return f"\\left({body}\\right)"
