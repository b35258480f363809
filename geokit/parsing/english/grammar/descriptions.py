"""Noun phrases with a pattern of their own: "AB produced", "the point where they meet", "the larger of the two"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english import lexicon
from geokit.parsing.english.grammar.arithmetic import add, operation
from geokit.parsing.english.grammar.phrases import core, owned
from geokit.parsing.english.syntax import Group, Item, Link, Phrase, VerbPhrase, members


def _extension(segment: Item, end: Item | None) -> Phrase:
    beyond = () if end is None else (Link("beyond", end),)
    return Phrase("extension", links=(Link("of", segment), *beyond))


def _meeting_point(lines: Item, _: bool, others: Item | None) -> Phrase:
    return owned("intersection")(lines if others is None else Group((lines, others)))


def _projection(point: Item, floor: Item) -> Phrase:
    return owned("foot")(Phrase("perpendicular", links=(Link("from", point), Link("to", floor))))


def _is_apposition(_: Item, role: Phrase, __: bool) -> bool:
    """As in "M, the midpoint of BC"."""
    return role.determiner == "the" and not role.names and role.noun in ("midpoint", "center", "foot", "intersection")


def _is_its_role(_: Item, role: Phrase) -> bool:
    """As in "AC (the hypotenuse)"."""
    return role.determiner == "the" and not role.names and role.noun in lexicon.ROLES.values()


def _are_roles(names: Group, role: Phrase, _: bool) -> bool:
    """As in "AC and BD, the diagonals of ABCD, meet"."""
    return role.plural and not role.names and role.noun in lexicon.ROLES.values()


def _largest_within(inner: Phrase, _: bool, outer: Item) -> Phrase | None:
    """It is the inscribed one, for these pairs."""
    pair = inner.noun, getattr(outer, "noun", "")
    if pair not in (("square", "circle"), ("circle", "square"), ("circle", "triangle")):
        return None
    return inner._replace(determiner="a", predicates=(VerbPhrase("inscribed in", outer),))


def _filling(angles: Phrase, degrees: int) -> Phrase:
    return angles._replace(predicates=(VerbPhrase("sum to", Fraction(degrees)),))


def _chosen_from(selector: str, things: Item) -> Phrase | None:
    """As in "the shorter of BD and DC" and "the larger of two concentric circles"."""
    is_listed = isinstance(things, Group) or (isinstance(things, Phrase) and (things.number or things.names[1:]))
    if not is_listed or selector not in ("larger", "smaller", "largest", "smallest"):
        return None
    return core("the", None, [selector], Phrase("one", links=(Link("among", things),)))


def _some_of(count: int, owner: Item, parts: Phrase) -> Phrase | None:
    """As in "two of a triangle's angles"."""
    return core(None, count, [], parts._replace(plural=count > 1, links=(Link("of", owner),)))


def _is_one_shape(phrase: Phrase) -> bool:
    return phrase.noun in ("circle", "polygon", *lexicon.SIDE_COUNTS) and not phrase.plural


def _angle_between(arms: Item) -> Phrase:
    return Phrase("angle", determiner="the", links=(Link("between", arms),))


def _of_a_linear_pair(angle: Phrase) -> Phrase | None:
    if angle.noun != "angle" or angle.names:
        return None
    return angle._replace(adjectives=(*angle.adjectives, "supplementary"))


def _named_last(phrase: Phrase, owner: Item, name: Item) -> Phrase:
    """As in "the bisector of angle A AD", which is how translations put it."""
    return phrase._replace(names=(name,), links=(Link("of", owner),))


def _named_between_commas(phrase: Phrase, owners: Item, names: Item, _: bool) -> Phrase | None:
    """As in "the bisectors of angles B and C, BE and CD, meet at F"."""
    if not phrase.plural or phrase.names or not phrase.noun.endswith("bisector"):
        return None
    return phrase._replace(names=members(names), links=(Link("of", owners),))


add("Phrase -> Count of (Core | Name) 's Head", _some_of)
add("Phrase -> (Core | Name) 's Phrase", lambda owner, it: it._replace(links=(Link("of", owner), *it.links)))
add("Phrase -> Name (of | in) Phrase", lambda name, owner: Phrase("", names=(name,), links=(Link("of", owner),)))
add("Phrase -> (Name | NamedLine) (produced | extended) [(beyond | past | through) Name]", _extension)
add("NamedLine -> Core", when=lambda it: it.names and it.noun in ("line", "side", "chord", "diameter", "base"))
add("Phrase -> [the] angle measures of Things", lambda it: Phrase("interior angle", True, links=(Link("of", it),)))
add("Across -> between [two] opposite (corners | vertices) | from (a | one) corner to (the | its) opposite corner")
add("Holding -> forming | containing | enclosing | adjacent to | (that | which) (form | contain | meet at)")
add("Legs -> the [two] sides Holding the right angle", lambda _: Phrase("leg", plural=True, determiner="the"))
add("Phrase -> Legs")
add("Phrase -> Legs (of | in) Thing", lambda legs, it: legs._replace(links=(Link("of", it),)))
add("Phrase -> the distance Across", lambda _: Phrase("diagonal", determiner="the"))
add("Phrase -> Labelled (marked | labeled | labelled) Letter", lambda _, x: Phrase("value", links=(Link("of", x),)))
add("Labelled -> [the] (angle | side | length | segment | line | arc)")
add("Phrase -> Name arc", lambda name: Phrase("arc", names=(name,)))  # AB⌢
add("Phrase -> Labels [Count] points", lambda names, _: Phrase("point", True, names=members(names)))
add("Phrase -> Core of Thing Name", _named_last, when=lambda it, *_: it.noun.endswith("bisector") and not it.names)
add(
    "Phrase -> the angle ([that | which] Thing (makes | forms) | (made | formed) by Thing) with Thing",
    lambda *arms: _angle_between(Group(arms)),
)
add(
    "Item -> [the | its] (semiperimeter | semi perimeter) [of Thing]",
    lambda it: operation("Div", owned("perimeter")(it) if it else Phrase("perimeter"), Fraction(2)),
)
add("Rest -> supplementary angle", lambda: "supplement")
add("Rest -> complementary angle", lambda: "complement")
add("Phrase -> the Rest of Thing", lambda noun, angle: owned(noun)(angle))
add("Phrase -> its Rest", lambda noun: Phrase(noun, determiner="its"))
add("Phrase -> the number of degrees in Things", owned("measure"))
add("Phrase -> [the] point (where | at which) Things Meeting [Things]", _meeting_point)
add("Predicate -> (is | be) where Things Meeting [Things]", lambda *lines: VerbPhrase("is", _meeting_point(*lines)))
add("Phrase -> the (largest | biggest) Head [that | which] Fits Thing", _largest_within)
add("Fits -> can be (inscribed | drawn) (in | inside) | (can fit | fits) (in | inside) | can be cut (from | out of)")
add("Phrase -> Angles (around | round | at | about) a point", lambda it: _filling(it, 360))
add("Phrase -> Angles on a [straight] line", lambda it: _filling(it, 180))
add("Phrase -> Core (of | in) a linear pair", _of_a_linear_pair)
add("Angles -> Core", when=lambda it: it.noun == "angle" and it.plural)
add("Phrase -> the [orthogonal] projection of Name (on | onto) Thing", _projection)
add("Phrase -> Core of Things , Labels , BeforeVerb", _named_between_commas)
add("Phrase -> Labels , Phrase , BeforeVerb", lambda names, role, _: role._replace(names=names.items), when=_are_roles)
add("Phrase -> Name '(' Core ')'", lambda name, role: role._replace(names=(name,)), when=_is_its_role)
add("Phrase -> Name , Phrase End", lambda name, role, _: role._replace(names=(name,)), when=_is_apposition)
add("Phrase -> the (region (enclosed | bounded) by | interior of) Phrase", when=_is_one_shape)
add("Phrase -> the distance around Thing", owned("perimeter"))
add("Phrase -> the distance across Phrase", owned("diameter"), when=lambda it: it.noun == "circle")
add("Phrase -> it", lambda: Phrase("it"))
add("Phrase -> they | them", lambda: Phrase("it", plural=True))
add("Phrase -> (that | those) of Things", owned("that"))
add("Phrase -> one [of them]", lambda: Phrase("one", determiner="a"))
add(
    "Core -> [the] Selector of (the two | these [two] | those [two]) Head",
    lambda word, it: core("the", None, [word], it._replace(plural=False)),
)
add("Phrase -> the other Count", lambda count: core("the", count, ["other"], Phrase("one", plural=True)))
add("Phrase -> the Selector of Things", _chosen_from)
add("Phrase -> (another | a second | a third) [one]", lambda: core(None, None, ["other"], Phrase("one")))
add("Phrase -> (the one | that) at Name", lambda vertex: Phrase("that", links=(Link("at", vertex),)))
add("Phrase -> [the] Selector [one | of the two | of them]", lambda word: core("the", None, [word], Phrase("one")))
add(
    "Phrase -> the Adjective [one]",
    lambda colour: core("the", None, [colour], Phrase("figure")),
    when=lambda adjective: adjective in lexicon.COLOURS,
)
add("Phrase -> (the value | the measure) of Sum", owned("value"))
