"""Splitting a literal into tokens, with LaTeX and Unicode spellings reduced to one."""

import re
import unicodedata
from string import ascii_letters

_TOKEN = re.compile(
    r"""
      [A-Za-z][A-Za-z0-9'′’]*(?:_[A-Za-z0-9]+|_\{[A-Za-z0-9]+\})*['′’]*  # a name: A', r_{1}
    | [(),]
    | [0-9]+(?:\.[0-9]+)? | \.[0-9]+     # a decimal
    | \$[0-9]*                           # a shape with no name
    | \^\s*(?:\\circ|\{\s*\\circ\s*\})   # LaTeX's degree sign
    | \\[A-Za-z]+ | \\[,;!\ ] | \*\*     # a LaTeX command or space, or Python's power
    | [⁰¹²³⁴⁵⁶⁷⁸⁹]+
    | \S
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"[A-Za-z0-9_(),.+\-/ $']*")

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "θ": "theta", "φ": "phi", "π": "pi"}
_SPELLINGS = {
    **_GREEK,
    **{f"\\{word}": word for word in (*_GREEK.values(), "sqrt", "sin", "cos", "tan", "cot", "angle")},
    **dict.fromkeys(("\\frac", "\\dfrac", "\\tfrac"), "\\frac"),
    **dict.fromkeys(("\\cdot", "\\times", "×", "·", "⋅"), "*"),
    **dict.fromkeys(("\\div", "÷", "⁄"), "/"),
    **dict.fromkeys("−–—‐‑", "-"),
    "**": "^",
    "√": "sqrt",
    "∠": "angle",
}
# Degree signs, spacing and invisible characters say nothing: angles are always in degrees.
_SILENT = {"°", "º", "\\degree", "\\left", "\\right", "\\,", "\\;", "\\!", "\\ ", "\u200b", "\ufeff"}
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Ａ（ from an East Asian keyboard
_IN_NAMES = str.maketrans({"′": "'", "’": "'", "{": None, "}": None})


def tokenize(text: str) -> list[str]:
    if _PLAIN.fullmatch(text):  # nearly every literal, and three times as fast
        return _TOKEN.findall(text)
    return [token for token, _ in located_tokens(text)]


def located_tokens(text: str) -> list[tuple[str, int]]:
    """Each token with its place in the text, which only error messages need."""
    matches = _TOKEN.finditer(text.translate(FULL_WIDTH))
    return [(token, match.start()) for match in matches for token in _respell(match.group())]


def _respell(token: str) -> list[str]:
    if token in _SPELLINGS:
        return [_SPELLINGS[token]]
    if token in _SILENT or (token.startswith("^") and "circ" in token):
        return []
    if token[0] in ascii_letters:
        return [token.translate(_IN_NAMES)]
    plain = unicodedata.normalize("NFKC", token)
    if token[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        return ["^", plain]
    if parts := re.fullmatch("([0-9]+)⁄([0-9]+)", plain):  # ½ and its like
        return ["\\frac", "{", parts[1], "}", "{", parts[2], "}"]
    return [token]
