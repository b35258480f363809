"""Text and statements in LaTeX. Every name and sentence goes through `text`, so none can act as a command."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from geokit.engine import Equation, Relation, write
from geokit.engine.proof import notation
from geokit.engine.proof.notation import ATOM, POWER, PRODUCT, SUM, TRIGONOMETRY, Written, write_value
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
    return LatexNotation().write(value, degrees)[0]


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
    return LatexNotation().word(piece)


LATEX_FORMS = notation.TEXT_FORMS | {
    "pi": (r"\pi ", [], ATOM),
    "-": ("{} - {}", [SUM, PRODUCT], SUM),
    "neg": ("-{}", [PRODUCT], SUM),
    "/": (r"\frac{{{}}}{{{}}}", [SUM, SUM], PRODUCT),
    "^": ("{}^{{{}}}", [ATOM, SUM], POWER),
    "sqrt": (r"\sqrt{{{}}}", [SUM], POWER),
    **{name: ("\\" + name + " {}", [POWER], POWER) for name in TRIGONOMETRY},
    **{"a" + name: ("\\" + name + r"^{{-1}}\left({}\right)", [SUM], POWER) for name in TRIGONOMETRY},
}


class LatexNotation(notation.Notation):
    forms = LATEX_FORMS
    brackets = r"\left({}\right)"

    def short_form(self, operator: str, operands: list[str]) -> str:
        return ""

    def word(self, word: str) -> str:
        return rf"\text{{{text(word)}}}"

    def leaf(self, value: Value) -> Written:
        if isinstance(value, Fraction) and "/" in write_value(value):
            fraction = rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
            if value < 0:
                return f"-{fraction}", SUM
            return fraction, PRODUCT
        _, precedence = super().leaf(value)
        return _named(value), precedence

    def angle(self, value: Value) -> Written:
        body, precedence = self.write(value)
        if precedence != ATOM:
            body = self.brackets.format(body)
        return body + r"^\circ", POWER

    def product(self, product: Operation, degrees: bool) -> Written:
        first, second = self.operands(product, degrees, PRODUCT, PRODUCT)
        if product.operands[0] == Fraction(1, 2):
            first = r"\frac{1}{2}"
        if _COEFFICIENT.fullmatch(first) and _NEEDS_NO_DOT.match(second):
            return first + second, PRODUCT
        return rf"{first} \cdot {second}", PRODUCT
