"""Cut text into tokens, so that LaTeX, Unicode, plain words and PDF debris all look alike to the grammar."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from geokit.parsing.english.lexicon import GREEK, wordings


class Token(NamedTuple):
    """One word, number, symbol or name. "A" can be both a word and a name: the grammar decides."""

    word: str  # lower case; empty for what can only be a name
    start: int
    end: int
    points: tuple[str, ...] = ()  # the points that it may name
    number: Fraction | None = None
    fresh: bool = False  # a new clause may begin here without punctuation, as on a new line

    @property
    def is_name(self) -> bool:
        """Whether it can be nothing but a name."""
        return bool(self.points) and not self.word


END = Token("<end>", 0, 0, fresh=True)

_SYMBOLS = {
    symbol: word
    for (symbol,), word in wordings(r"""
        angle: ∠, ∡, ∢, \angle, \measuredangle, \sphericalangle; circle: ⊙, ⨀, ◯, ○, \odot, \bigodot, \circledcirc;
        triangle: △, Δ, ∆, ▵, ▲, \triangle, \Delta, \bigtriangleup, \vartriangle; parallelogram: ▱, \parallelogram;
        □: \square, \Box; arc: ⌒, ⌢, ⁀, ⏜, ◠, \widehat, \overarc, \arc, \frown, \overparen, \wideparen;
        ∥: ‖, ||, //, \|, \parallel; ⊥: ⟂, 丄, _|_, \perp, \bot; ≅: ≌, ≡, ~=, =~, \cong, \equiv;
        ∼: ~, ∽, \sim, \backsim; ≤: <=, ⩽, ≦, \le, \leq, \leqslant; ≥: >=, ⩾, ≧, \ge, \geq, \geqslant; <: \lt; >: \gt;
        =: ≈, ==, \approx; -: −, –, —, ‐, ‑; *: ×, ·, ⋅, ∙, \times, \cdot; /: ÷, ⁄, ∕, \div; ^: **;
        √: \sqrt, sqrt, \surd;
        pi: π, \pi; frac: \frac, \dfrac, \tfrac; °: \circ, \degree, ∘, ◦; .: 。; and: &; in: \ln; on: ∈, \in;
        l: \ell; ': ’, \prime; ": ”, “; _: \_, \underline; %: \%; ≠: !=, \ne, \neq;
        |: \lvert, \rvert, \vert
    """).items()
} | {letter: name for name, letter in GREEK.items()} | {"∶": ":"}  # fmt: skip

_DECORATION = re.compile(
    r"[$`]|\\(over(line|(left)?(right)?arrow|set)|stackrel|bar|vec|hat|left|right|math\w+|text\w*|operatorname|rm"
    r"|displaystyle|q?quad|mbox|boldsymbol|cal|emph|bf|it|[Bb]igg?[lr]?|[^A-Za-z|_%])"
)
_POINT = r"[A-Z](?:_?\d(?!\d)|_\{\d\})?(?:'(?!s\b)|\^\{?\\prime\}?)*"
_SEPARATOR = r"(?:,|,\\!|\{,\}|\\,)"  # of thousands
_TOKEN = re.compile(
    rf"""(?P<degree>\^\s*(?:\{{\s*(?:\\circ|o|°|∘)\s*\}}|\\circ|o\b|°|∘)|(?<=\d)o\b)
    |(?P<digits>(?<=frac)\d(?=\d)|(?<=frac\d)\d)
    |(?P<dots>\.{{4,}})
    |(?P<glued>(?:sin|cos|tan|Rt|rt)(?=angle|triangle))
    |(?P<vector>\\(?:vec|overrightarrow)(?=\s*\{{[^}}]*\}}\s*(?:[-+]|\\cdot)))
    |(?P<recurring>\d*\.\d*(?:\\(?:overline|bar|dot)\s*\{{?\d+\}}?|\.\.\.))
    |(?P<number>\d\.\d+[eE][-+]?\d\d?\b|[1-9]\d{{0,2}}(?:{_SEPARATOR}\d{{3}})+(?!\d|,\d|°)(?:\.\d+)?
        |\d+(?:\.\d+)?|(?<![\w)])\.\d+)
    |(?P<short>[a-z]_(?:\d|\{{\d\}})|d\.p\b|s\.f\b|[ap]\.m\b(?:\.(?=[,?]|\ [a-z]))?)
    |(?P<word>[A-Z]?[a-z]+|'s\b)
    |(?P<name>(?:{_POINT}(?![a-z]{{2}}))+)
    |(?P<symbol>\\[A-Za-z]+|\\.|\|\||//|_\|_|~=|=~|==|!=|<=|>=|\*\*|_+|\S)""",
    re.VERBOSE | re.ASCII,
)
_SPELLED_OUT = {"º": "°", "˚": "°", "′": "'", "’": "'", "″": '"', "ϕ": "φ"}
_SPELLED_OUT |= {chr(ord("₀") + digit): f"_{digit}" for digit in range(10)}
_LINE_END_HYPHEN = re.compile(r"(?<=[a-z]{2})[-\u00ad]\r?\n\s*(?=[a-z]{2})")
_MARKUP = re.compile(  # Markdown's bold and italics, and the layout of HTML and LaTeX
    r"""(?<![^\s(])(?P<stars>\*\*|\*(?=[A-Z]+\*))(?P<kept>[^*\s](?:[^*\n]*[^*\s])?)(?P=stars)(?![^\s.,;:?)])
    |</?(?:i|b|em|strong|p)>|\\(?:begin|end)\{(?:align|equation|gather)\*?\}|&(?=\s*=)|(?<=[\d$])~(?=\\|[a-z]{2})""",
    re.VERBOSE,
)
_LATEX_COMMAND = re.compile(r"\\[A-Za-z]+")
_ENDS_WITH_ANGLE = re.compile(r"(angle|∠)\s*$")
_SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+")
_OVER = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*?(\\over)(?![a-z])")  # TeX's {a \over b}
_RAISED_POINT = re.compile(r"(?<=\d)·(?=\d+ ?([cmk]?m\b|°))")  # the decimal point of British print
_STRUCK_THROUGH = "\u0334\u0335\u0336\u0337\u0338\u20d2\u20d3\u20e5\u20eb"
_FUNCTIONS = ("sin", "cos", "tan")
CIRCLE_NAMES = {"\\omega": "W0", "ω": "W0", "\\Omega": "W9", "Ω": "W9", "\\Gamma": "G0", "Γ": "G0"}  # of their centres
_HEADINGS = ("GIVEN", "PROVE", "PROOF", "SHOW", "FIND")
_MAX_DIGITS = 30


def tokenize(text: str, vocabulary: set[str]) -> list[Token]:
    """The tokens of a text. Their `start` and `end` index the text as it was given."""
    plain, origin = _normalize(text, vocabulary)
    shouted = not re.search(r"[a-z]{2}", _LATEX_COMMAND.sub("", plain))
    tokens: list[Token] = []
    for token in _with_brackets(_scan(plain, vocabulary if shouted else set())):
        last = tokens[-1] if tokens else END
        gap = plain[last.end : token.start]
        if len(token.points) == 1 and last.points and "\n" not in gap and _is_spaced_name(plain, last, token):
            tokens[-1] = last._replace(word="", end=token.end, points=last.points + token.points)
        else:
            tokens.append(token._replace(fresh=True) if "\n" in gap else token)
    return [token._replace(start=origin[token.start], end=origin[token.end - 1] + 1) for token in tokens]


def _normalize(text: str, vocabulary: set[str]) -> tuple[str, list[int]]:
    """The text without ligatures, accents and broken words, and where each of its characters came from."""
    dropped: set[int] = set()
    for hyphen in _LINE_END_HYPHEN.finditer(text):
        before = re.findall(r"[A-Za-z]+", text[max(0, hyphen.start() - 20) : hyphen.start()])[-1]
        after = re.findall(r"[a-z]+", text[hyphen.end() : hyphen.end() + 20])[0]
        if (before + after).lower() in vocabulary:
            dropped.update(range(*hyphen.span()))
    for markup in _MARKUP.finditer(text):
        dropped.update(set(range(*markup.span())).difference(range(*markup.span("kept"))))
    pieces = [_plain(char, before) for before, char in zip(f" {text}", text)]
    for at in dropped:
        pieces[at] = ""
    for fraction in _OVER.finditer(text):
        pieces[fraction.start()] = r"\frac{"
        pieces[slice(*fraction.span(1))] = ["}", "{", "", "", ""]
    for point in _RAISED_POINT.finditer(text):
        pieces[point.start()] = "."
    for power in _SUPERSCRIPTS.finditer(text):
        pieces[power.start()] = "^{" + pieces[power.start()]
        pieces[power.end() - 1] += "}"
    return "".join(pieces), [at for at, piece in enumerate(pieces) for _ in piece]


def _plain(char: str, before: str) -> str:
    if char.isascii():
        return char
    if unicodedata.category(char) == "Cf":  # zero-width spaces
        return ""
    if unicodedata.category(char) == "Mn":  # a bar over a letter decorates it, but one over a digit repeats it
        return char if char in _STRUCK_THROUGH or before.isdigit() else ""
    plain = _SPELLED_OUT.get(char) or unicodedata.normalize("NFKC", char)
    return re.sub(r"(\d+)⁄(\d+)", r"\\frac{\1}{\2}", plain)


def _scan(plain: str, shouted_words: set[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(plain):
        text = match.group()
        start, end = match.span()
        if match.lastgroup == "degree":
            yield Token("°", start, end)
        elif match.lastgroup in ("number", "digits") and len(text) <= _MAX_DIGITS:
            yield Token(text, start, end, number=Fraction(re.sub(_SEPARATOR, "", text)))
        elif match.lastgroup == "dots":  # a line to write the answer on
            yield Token("_", start, end)
        elif match.lastgroup == "vector":  # an arrow over a ray only decorates it, but vectors do not add as lengths
            yield Token("vector", start, end)
        elif match.lastgroup == "recurring":
            yield Token(text, start, end)
        elif match.lastgroup == "short":
            yield Token(re.sub(r"[_{}.]", "", text), start, end)
        elif match.lastgroup == "name":
            is_word = text in ("A", "NOT") or (len(text) > 1 and text.lower() in shouted_words)
            is_word = is_word or (text in _HEADINGS and plain[end : end + 1] == ":")
            word = text.lower() if is_word else ""
            yield Token(word, start, end, _points(text) if len(word) < 4 else ())
        elif text in CIRCLE_NAMES:
            yield Token("", start, end, (CIRCLE_NAMES[text],))
        elif not _DECORATION.fullmatch(text):
            yield Token(_word(text), start, end, fresh=match.lastgroup == "word" and text[0].isupper())


def _points(name: str) -> tuple[str, ...]:
    plain = [re.sub(r"[_{}^]", "", point) for point in re.findall(_POINT, name)]
    return tuple(point.replace("\\prime", "'") for point in plain)


def _word(text: str) -> str:
    if text[0] == "_" and "|" not in text:
        return "_"  # a blank to fill in
    return _SYMBOLS.get(text) or text.lstrip("\\").lower() or text


def _with_brackets(tokens: Iterator[Token]) -> Iterator[Token]:
    """Turn the braces that group an argument into round brackets, and drop those that only decorate."""
    owners: list[str] = []
    previous = ""
    for token in tokens:
        if token.word == "{":
            owners.append(previous if previous in ("frac", "numerator", "√", "]", "^", *_FUNCTIONS) else "")
            previous = ""
            if owners[-1]:
                yield token._replace(word="(")
        elif token.word == "}":
            owner = owners.pop() if owners else ""
            previous = "numerator" if owner == "frac" else ""
            if owner:
                yield token._replace(word=")")
        else:
            previous = token.word
            yield token


def _is_spaced_name(plain: str, last: Token, token: Token) -> bool:
    r"""Whether a letter continues a name, as in "A B C" and "A\hat{B}C"."""
    written = plain[last.start : last.end]
    if _ENDS_WITH_ANGLE.search(plain[max(0, last.start - 8) : last.start]) and len(last.points) == 2:
        return True
    return len(last.points) == 1 or " " in written or "{" in written or not plain[last.end : token.start].isspace()
