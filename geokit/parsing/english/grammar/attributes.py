"""The grammar of what follows "has", "with" and "whose": "legs of 3 and 4", "AB as a diameter"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, listed, rule
from geokit.parsing.english.grammar.phrases import NUMERIC, PARTS
from geokit.parsing.english.lexicon import wordings
from geokit.parsing.english.syntax import Group, Item, Name, Phrase, VerbPhrase, is_amount, is_operation


@rule(
    "Attribute -> Core [each] [of [length | lengths | measure] | = | equal to | measuring] Amounts [long | each]",
    "Attribute -> Core [of | =] Ratio",
)
def sized(phrase: Phrase, size: Item) -> Phrase | None:
    if is_operation(size, "Neg") and any(isinstance(name, str) for name in phrase.names):
        return None  # "width x − 1"
    if is_operation(size, "Ratio") and not phrase.plural and phrase.noun != "scale factor":
        return None  # "side 5 to 6"
    fits = phrase.size is None and phrase.noun in PARTS | NUMERIC and is_amount(size)
    return phrase._replace(size=size) if fits else None


@rule("Attribute -> Phrase")
def part(phrase: Phrase) -> Phrase | None:
    informative = phrase.names or phrase.size is not None or phrase.predicates or phrase.number or phrase.adjectives
    is_fitted = phrase.noun in ("incircle", "circumcircle") or phrase.says("inscribed", "circumscribed")
    return phrase if is_fitted or (informative and phrase.noun in PARTS) else None


@rule("SizedNames -> Core Label = Amount {, Label = Amount} ([,] and | ,) Label = Amount")
def labelled(phrase: Phrase, first: Item, size: Item, middle: list[Item], last: Item, last_size: Item) -> Phrase | None:
    """Names with their sizes: "legs a = 5 and b = 12"."""
    if not phrase.plural or phrase.names:
        return None
    names = (first, *middle[::2], last)
    if phrase.number not in (None, len(names)) or len({len(getattr(name, "points", "")) for name in names}) > 1:
        return None
    sizes = Group((size, *middle[1::2], last_size))
    return phrase._replace(names=names, size=sizes, number=len(names))


def _with_size(thing: Item, size: Item) -> Phrase | None:
    phrase = Phrase("", names=(thing,)) if isinstance(thing, Name) else thing
    if not isinstance(phrase, Phrase) or len(phrase.names) != 1 or phrase.plural or phrase.size is not None:
        return None
    return phrase._replace(size=size)


# A name with its size may be a subject: "AC = 25 is a diameter", "chords AB = 6 and CD = 8 are parallel".
GRAMMAR.peek("BeforeBe", lambda tokens, at: tokens[at].word in ("is", "are"))
add("Sized -> (Name | Core) = Amount", _with_size)
add("Phrase -> Sized BeforeBe")
add("Phrase -> SizedNames BeforeVerb")
add("Attribute -> SizedNames")
add("Items -> Sized and Sized BeforeBe", lambda first, last, _: Group((first, last)))
add(
    "Attribute -> [[the] (point | side | [line] segment)] Name as Phrase",
    lambda name, role: role._replace(names=(name,)),
)
add(
    "Attribute -> Phrase as [the | a | its] diameter | as (a | its) diameter Phrase",
    lambda it: Phrase("diameter", names=(it,)),
    when=lambda it: it.noun in ("side", "leg", "hypotenuse", "base", "diagonal"),
)
add("Being -> equal to | (that | which) (is | are | equals | measures | measure)")
add(
    "Attribute -> Core (whose | with a) sum (is | of) Amount",
    lambda it, x: it._replace(predicates=(VerbPhrase("sum to", x),)),
)
add("Attribute -> Core Being Item", lambda it, _, x: it._replace(predicates=(VerbPhrase("equal", x),)))
add("Attribute -> [interior] angles [that | which] AddUp to Amount", lambda _, x: Phrase("angle sum", size=x))
add("AddUp -> sum | summing | add up | adding up")
add("Attribute -> Count diagonals", lambda n: Phrase("number of diagonals", size=Fraction(n)), when=lambda n: n > 2)
add("Attribute -> [a | the | its] (center | centre) at Thing", lambda at: Phrase("center", names=(at,)))
add(
    "Attribute -> [a] diameter of Name",
    lambda name: Phrase("diameter", names=(name,)),
    when=lambda name: name.points[1:],
)
add("Attribute -> (center | centre) Located", lambda at: Phrase("center", names=(at,)))
add("Attribute -> Core Shares", lambda phrase, shares: phrase._replace(predicates=(shares,)))
add("Attribute -> Letter sides", lambda n: Phrase("number of sides", size=n))
add("Attributes -> Attribute")
add("Attributes -> [both] Attribute {, Attribute} ([,] and | ,) Attribute", listed)
add("Possession -> Phrase Predicate", lambda it, predicate: it._replace(predicates=(*it.predicates, predicate)))
add("Possessions -> Possession")
add("Possessions -> Possession {, [whose] Possession} [,] and [whose] Possession", listed)
GRAMMAR.words("Direction", wordings("length: long, in length; width: wide, in width; altitude: high, tall, in height"))
add("Direction -> in Head", lambda it: it.noun, when=lambda it: it.noun in ("diameter", "radius", "area"))
add("Direction -> across", lambda: "diameter")
add("Direction -> on (a | each) side", lambda: "side")
add("Extent -> Amount Direction", lambda size, noun: Phrase(noun, size=size))
add("Extents -> Extent {(and | by | ,) Extent}", lambda first, more: Group((first, *more)))
add("Attributes -> [both] Either")
