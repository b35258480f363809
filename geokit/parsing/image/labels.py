"""What a piece of text could mean: a point's name, a value, or a whole statement."""

import re
from dataclasses import dataclass, replace

from geokit.language import LanguageError, parse_expression
from geokit.parsing.image.marks import Symbol
from geokit.parsing.image.ocr import SAME_SHAPE, Transcript
from geokit.units import raised

UNIT_WORDS = {"f": "ft", "feet": "ft", "inch": "in", "inches": "in", "unit": "units", "yards": "yd", "miles": "mi"}
UNIT_WORDS |= dict.fromkeys(("meters", "metres"), "m")
UNIT = re.compile(
    r"(?<=[\d}a-z)π]) ?(cm|mm|km|dm|in|ft|yd|mi|units?|feet|inch(?:es)?|yards|miles|meters|metres"
    r"|(?:(?<=\d)|(?<=\d ))f|(?<=[\d})xyzπ ])m)\.? ?([23²]?)$",
    re.IGNORECASE,
)
FEET_AND_INCHES = re.compile(r"(\d+) ?ft\.? ?(\d+) ?in\.?")
DEGREES_AND_MINUTES = re.compile(r"(\d+)° ?(\d\d?)'")
GREEK = str.maketrans({"π": r"\pi ", "θ": r"\theta ", "α": r"\alpha ", "β": r"\beta ", "γ": r"\gamma ", "ℓ": "l"})
GREEK_LOOK_ALIKES = {"θ": "0", "α": "a", "β": "B", "γ": "y"}
STATEMENT = re.compile(r"([A-Z]{1,2}|Area|[rdh]|m? ?∠ ?\w{1,3}) ?=(.+)")
NAMED_VALUE = re.compile(r"([a-zθαβγ]) ?= ?(.+)")  # as GeoGebra writes an angle: "α = 65°"
NUMBERED_NAME = re.compile("[A-HJ-NP-RT][1-4]")
LONE_LETTER = re.compile(r"([A-Za-z0])[ .,]*('*)")  # with its primes
MISREAD_DEGREE = re.compile(r"(?<=[a-zX)}])[oO]$|(?<=[xyzXYZ)}])0$")
ARROW_TAIL = re.compile(r"^-+(?=\(|[\d.]+$|[xyzXYZ]$)")  # no measure is negative
DIMENSION_ENDS = re.compile(r"[-+]*([\d.]+ ?(?:[cm]?m|in\.?|ft|yd))[-+=l1I]+")  # its arrows, or a bar, touch the label
MISREAD_ZERO = re.compile(r"(?<=\d)[oO]|[oO](?=\d)")
MISREAD_ONE = re.compile(r"(?<=\d)[lI](?![a-z])|(?<![a-z])[lI](?=\d)")
THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3})")
ROOT = re.compile(r"√(\d+|[a-z])")
POWER = re.compile(r"(?<=[a-z])([23])(?!\d)")  # a coefficient would come before its variable
BRACKETED = re.compile(r"\([^()]*\)")
COMMAND = re.compile(r"\\[a-zA-Z]+")
WORD = re.compile(r"[a-z]{3}|^-?[a-z]{2}$|[cmk]m")

# In the English.
OPENING_ARTICLE = re.compile(r"^A (?=[a-z]{3})")
POINT_NAME = re.compile(r"[A-Z]'*(?![a-z])")
MEASURE_OR_ARTICLE = re.compile(r"m ?(?=\\angle|\\widehat|∠)|\ba (?=[a-z]{3})(?![a-z]+ +[a-z]\b)")
VARIABLE = re.compile(r"(?<![A-Za-z'])[a-z](?![a-z])")
ASKED_VARIABLE = re.compile(r"(?:[Ff]ind|for|value of) ([a-z])\b(?! ?(?:\\|∠))")
ANGLE_NUMBER = re.compile(r"(?:angle|∠) ?(\d+)")
TALK_OF_LINES = re.compile(r"\\parallel|\\perp|\\\||[∥⊥]|\|\||\b(?:lines?|parallel|perpendicular)\b")


@dataclass(frozen=True)
class Label:
    """A lone "x" has both a `name` and a `value`; its place in the figure will decide between them."""

    symbol: Symbol
    text: str
    name: str = ""
    value: str = ""
    subject: str = ""  # the left side of "AB = 5"
    degrees: bool = False
    unit: str = ""  # its symbol, such as "cm" or "cm²"
    variable: str = ""  # the left side of "α = 65°"
    others: tuple[tuple[str, float], ...] = ()
    names_a_line: bool = False

    @property
    def number(self) -> float | None:
        if re.fullmatch(r"\d+(\.\d+)?", self.value):
            return float(self.value)
        return None

    def reread(self, text: str) -> "Label":
        return interpret(Transcript(text, self.symbol.confidence, self.symbol.box, self.others))


def interpret(transcript: Transcript) -> Label:
    text = transcript.text
    symbol = Symbol("text", transcript.box, confidence=transcript.confidence)
    label = Label(symbol, text, others=transcript.others)
    if statement := STATEMENT.fullmatch(text):
        label = replace(label, subject=statement[1].replace(" ", ""))
        text = statement[2].strip()
    elif named := NAMED_VALUE.fullmatch(text):
        variable, text = named.groups()
        if text == "?":
            text = variable
        else:
            label = replace(label, variable=_expression(variable))
    elif NUMBERED_NAME.fullmatch(text):
        return replace(label, name=text)
    elif lone := LONE_LETTER.fullmatch(text):
        letter, primes = lone.groups()
        label = replace(label, name=letter.replace("0", "O").replace("l", "I").upper() + primes)
        if not primes and (letter.islower() or letter.lower() in SAME_SHAPE):
            return replace(label, value=letter.lower())
        return label
    if bare := DIMENSION_ENDS.fullmatch(text):
        text = bare[1]
    text = MISREAD_DEGREE.sub("°", text)
    text = FEET_AND_INCHES.sub(lambda found: f"{12 * int(found[1]) + int(found[2])} in", text)
    text = DEGREES_AND_MINUTES.sub(r"\1+\2/60°", text)
    if written := UNIT.search(text):
        unit = UNIT_WORDS.get(written[1].lower(), written[1].lower())
        label = replace(label, unit=raised(unit, 2 if written[2] else 1))
        text = text[: written.start()]
    # Brackets around the whole of a label are there for a degree sign, even if that was lost.
    degrees = "°" in text or (not label.unit and bool(BRACKETED.fullmatch(text)))
    return replace(label, value=_expression(text), degrees=degrees)


def _expression(text: str) -> str:
    """The text in the formal language, or "" when it is not arithmetic."""
    text = re.sub(r"[°' ]", "", text).replace("=", "-").strip(".,").removesuffix("-")
    text = ARROW_TAIL.sub("", text)
    text = MISREAD_ZERO.sub("0", text)
    text = MISREAD_ONE.sub("1", text).lower()
    text = THOUSANDS_COMMA.sub("", text).replace(",", ".")
    text = ROOT.sub(r"\\sqrt{\1}", text)
    if WORD.search(COMMAND.sub("", text)):
        return ""
    text = POWER.sub(r"^{\1}", text).replace("²", "^{2}")
    if text.count("(") + text.count(")") == 1 or BRACKETED.fullmatch(text):
        text = text.replace("(", "").replace(")", "")
    text = text.translate(GREEK).strip()
    try:
        parse_expression(text)
    except LanguageError:
        return ""
    return text


def settled(label: Label, text: str) -> Label:
    """A lone character that the English does not use gives way to a look-alike that it does, as "g" to "q"."""
    wanted = variables_in(text)
    if label.text[:-1] in wanted and label.text.endswith("'") and label.name not in names_in(text):
        return label.reread(label.text[0] + "°")
    if label.text == "+" and "x" in wanted:  # an x on a slope
        return label.reread("x")
    if label.unit == "m" and "m" in ASKED_VARIABLE.findall(text):
        return replace(label, value=_expression(label.text), unit="")
    for letter, look_alikes in GREEK_LOOK_ALIKES.items():
        asked = letter in text or letter.translate(GREEK).strip() in text
        if asked and label.text.rstrip("°") in set(look_alikes) - wanted - names_in(text):
            return label.reread(letter + "°" * label.degrees)
    if len(label.value) != 1 or label.names_a_line or label.value in wanted or label.symbol.confidence > 0.95:
        return label
    return next((label.reread(other) for other, _ in label.others if other.rstrip("°") in wanted), label)


def names_in(text: str) -> set[str]:
    """The points that the English mentions."""
    return set(POINT_NAME.findall(COMMAND.sub(" ", OPENING_ARTICLE.sub(" ", text))))


def variables_in(text: str) -> set[str]:
    return set(VARIABLE.findall(COMMAND.sub(" ", MEASURE_OR_ARTICLE.sub(" ", text))))


def angle_numbers_in(text: str) -> list[str]:
    return ANGLE_NUMBER.findall(text)


def lines_in(text: str) -> set[str]:
    """The letters that the English may use for lines, as in "a ∥ b" or "line m"."""
    if not speaks_of_lines(text):
        return set()
    return variables_in(text) - set(ASKED_VARIABLE.findall(text)) - set("xyz")


def speaks_of_lines(text: str) -> bool:
    return bool(TALK_OF_LINES.search(text))
