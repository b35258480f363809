"""What a piece of text could mean: a point's name, a value, or a whole statement."""

import re
from dataclasses import dataclass, replace

from geokit.language import LanguageError, parse_expression
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.ocr import Reading

UNIT = re.compile(
    r"(?<=[\d}a-z)π])( ?(cm|mm|km|in|ft|yd|mi|units?)|(?<=\d) ?f|(?<=[\d})xyz]) ?m| m)\.? ?[23]?$", re.IGNORECASE
)
SAME_SHAPE = "cosuvwxzpky"  # letters whose capital the recogniser cannot tell from them
GREEK = {"π": r"\pi ", "θ": r"\theta ", "α": r"\alpha ", "β": r"\beta ", "ℓ": "l"}


@dataclass(frozen=True)
class Label:
    """A lone "x" has both a `name` and a `value`; its place in the figure will decide between them."""

    symbol: Symbol
    text: str
    name: str = ""
    value: str = ""
    subject: str = ""  # the left side of "AB = 5"
    degrees: bool = False
    unit: bool = False
    others: tuple[tuple[str, float], ...] = ()

    @property
    def number(self) -> float | None:
        return float(self.value) if re.fullmatch(r"\d+(\.\d+)?", self.value) else None

    def reread(self, text: str) -> "Label":
        return replace(interpret(Reading(text, self.symbol.confidence, self.symbol.box)), others=self.others)


def interpret(reading: Reading) -> Label:
    text = reading.text
    label = Label(Symbol("text", reading.box, confidence=reading.confidence), text, others=reading.others)
    if statement := re.fullmatch(r"([A-Z]{1,2}|Area|[rdh]|m ?∠ ?\w{1,3}) ?=(.+)", text):
        label, text = replace(label, subject=statement[1].replace(" ", "")), statement[2].strip()
    elif letter := re.fullmatch(r"([A-Za-z0])[ .,]*('*)", text):
        name = letter[1].replace("0", "O").replace("l", "I").upper() + letter[2]
        variable = not letter[2] and letter[1] != "0" and (letter[1].islower() or letter[1].lower() in SAME_SHAPE)
        return replace(label, name=name, value=letter[1].lower() if variable else "")
    text = re.sub(r"(?<=[a-zX)])[oO]$|(?<=[xyzXYZ)])0$", "°", text)
    bare = UNIT.sub("", text)
    return replace(label, value=_expression(bare), degrees="°" in text, unit=bare != text)


def _expression(text: str) -> str:
    """The text in the formal language, or "" when it is not arithmetic."""
    text = re.sub(r"[°' ]", "", text).replace("=", "-").strip(".,").removesuffix("-")
    text = re.sub(r"^-+(?=\(|[\d.]+$)", "", text)  # the tail of an arrow: no measure is negative
    text = re.sub(r"(?<=\d)[oO]|[oO](?=\d)", "0", text)
    text = re.sub(r"(?<=\d)[lI](?![a-z])|(?<![a-z])[lI](?=\d)", "1", text).lower()
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text).replace(",", ".")
    text = re.sub(r"√(\d+|[a-z])", r"\\sqrt{\1}", text)
    if re.search(r"[a-z]{3}", re.sub(r"\\[a-z]+", "", text)) or re.fullmatch(r"[a-z]{2}", text):
        return ""
    text = re.sub(r"(?<=[a-z])([23])(?!\d)", r"^{\1}", text)  # a coefficient comes before its variable
    if text.count("(") + text.count(")") == 1 or re.fullmatch(r"\([^()]*\)", text):
        text = text.replace("(", "").replace(")", "")
    text = "".join(GREEK.get(character, character) for character in text).strip()
    try:
        parse_expression(text)
    except LanguageError:
        return ""
    return text


def settled(label: Label, text: str) -> Label:
    """A lone character that the English does not use gives way to a look-alike that it does, as "g" to "q"."""
    wanted = variables_in(text)
    if len(label.value) != 1 or label.value in wanted or label.symbol.confidence > 0.95:
        return label
    return next((label.reread(other) for other, _ in label.others if other in wanted), label)


def names_in(text: str) -> set[str]:
    """The points that the English mentions."""
    plain = re.sub(r"\\[a-zA-Z]+|^A (?=[a-z]{3})", " ", text)
    return set(re.findall(r"[A-Z]'*(?![a-z])", plain))


def variables_in(text: str) -> set[str]:
    plain = re.sub(r"\\[a-zA-Z]+", " ", re.sub(r"m ?(?=\\angle|\\widehat|∠)|\ba (?=[a-z]{3})", " ", text))
    return set(re.findall(r"(?<![A-Za-z'])[a-z](?![a-z])", plain))


def speaks_of_lines(text: str) -> bool:
    return bool(re.search(r"\\parallel|\\perp|\\\||[∥⊥]|\|\||\blines?\b", text))
