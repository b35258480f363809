"""Word problems about ladders, shadows and angles of elevation, which are all about one right triangle.

Something upright stands on level ground. Its top, its foot and one point on the ground are the triangle's vertices:
a ladder is the hypotenuse, and a shadow the other leg.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SCENERY, SLANTED, STRAIGHT, UPRIGHT
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.relations import RelationMeaning, relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    absolute,
    angle,
    end_to_end,
    ends,
    expect,
    letters,
    line,
    only,
    point,
    same,
    term,
    total,
)
from geokit.parsing.english.syntax import Item, Phrase, VerbPhrase

# With letters, each of these is that segment and no more.
_LINES = {*UPRIGHT.values(), *SLANTED.values(), *STRAIGHT.values(), "shadow", "ground"}
_ON_THE_GROUND = ("boat", "car", "observer")
# "The pole" may be the flagpole of the sentence before.
_KINDS_OF = {"pole": ("flagpole", "lamppost"), "post": ("lamppost",), "wall": ("building", "house")}
_KINDS_OF |= {"building": ("wall",), "house": ("wall",), "person": ("man", "woman", "boy", "girl")}


class Stand(NamedTuple):
    top: str
    foot: str
    far: str  # the point on the ground

    @property
    def upright(self) -> Term:
        return line(self.top, self.foot)

    @property
    def ground(self) -> Term:
        return line(self.foot, self.far)


def _stands(discourse: Discourse) -> dict[Node, Stand]:
    return {key[1]: Stand(*letters(value)) for key, value in discourse.known.items() if key[0] == "stand"}


def _stand(discourse: Discourse, noun: str = "", owners: Things | None = None, *, is_new: bool = False) -> Stand:
    """The triangle of the upright thing with this noun, or else of the owner, or else of the latest one."""
    stands = _stands(discourse)
    if discourse.has_figure:
        raise MeaningError("the figure does not say which of its lines this is")
    if ("uprights",) in discourse.known:
        raise MeaningError("it is not clear which of the two is meant")
    if ("broken",) in discourse.known:
        raise MeaningError("it is not clear whether that is before the break or after it")
    meant = [each for each in stands if noun == each or (each in _KINDS_OF.get(noun, ()) and not is_new)]
    if meant:
        return stands[noun if noun in stands else only(meant, noun)]
    if stands and (not noun or "" in stands):
        names = {name for owner in owners or discourse.memory.mentioned[-1:] for name in letters(owner)}
        stand = max(stands.values(), key=lambda each: len(names & set(each)))
        if noun:  # the wall of a ladder that was mentioned first
            discourse.known["stand", noun] = discourse.known.pop(("stand", ""))
        return stand
    if stands and "shadow" not in discourse.words:
        raise MeaningError("it is not clear where the two stand")
    stand = Stand(*discourse.invent(3))
    triangle = Term("Triangle", stand)
    discourse.known["stand", noun] = triangle
    discourse.state("RightAngle", angle(*stand))
    discourse.state("Triangle", *stand)
    for other in stands.values():  # the sun stands equally high for both
        discourse.state("Similar", Term("Triangle", other), triangle)
    return stand


def are_upright(discourse: Discourse, things: Things) -> bool:
    return all(any(same(thing, stand.upright) for stand in _stands(discourse).values()) for thing in things)


def _of_two_uprights(discourse: Discourse, phrase: Phrase, owners: Things) -> Things:
    """Two poles stand on level ground, and are two sides of a quadrilateral."""
    if not phrase.plural or phrase.names or discourse.has_figure:
        return []
    if phrase.noun in UPRIGHT.values() and ("uprights",) not in discourse.known:
        if phrase.number != 2 or _stands(discourse):
            raise MeaningError("it is not clear where they stand")
        a, b, c, d = discourse.invent(4)
        discourse.known["uprights",] = term("Pair", line(a, b), line(d, c))
        discourse.state("Quadrilateral", a, b, c, d)
        discourse.state("RightAngle", angle(a, b, c))
        discourse.state("RightAngle", angle(b, c, d))
    pair = discourse.known.get(("uprights",))
    if not isinstance(pair, Term):
        return []
    if phrase.noun in ("top", "foot", "base"):
        return [point(ends(each)[phrase.noun != "top"]) for each in pair.args]
    return list(pair.args) if phrase.noun in (*UPRIGHT.values(), "altitude") else []


def _of_the_broken(discourse: Discourse, noun: str) -> Node:
    """The stump is the upright, and the part that fell is the hypotenuse."""
    if ("broken",) not in discourse.known:
        raise MeaningError("nothing has broken")
    stand = only(list(_stands(discourse).values()), "upright")
    if noun == "fall":
        return stand.ground
    return total([term("LengthOf", part) for part in (stand.upright, end_to_end(stand))])


def _from_the_eye(discourse: Discourse, noun: str, owners: Things) -> Things:
    sight = discourse.known.get(("sight",))
    if sight is None:
        return []
    if noun in ("point", *_ON_THE_GROUND, "sun", "shadow", "angle of depression"):
        raise MeaningError("it is not clear whether that is seen from the observer's eye")
    if noun == "eye":
        return [point(letters(sight)[1])]
    if noun != "angle of elevation":
        return []
    if any(letters(sight)[0] not in letters(owner) for owner in owners):
        raise MeaningError("only the top is sighted")
    return [sight]


def refer(discourse: Discourse, phrase: Phrase, owners: Things, named: Things, links: Links) -> Things | None:
    """What a noun means in such a story, or None if it has its usual meaning."""
    noun = phrase.noun
    if noun in ("way back", "way gone"):
        return [only([discourse.known[key] for key in discourse.known if key == (noun,)], "journey")]
    if noun in ("fall", "unbroken"):
        return [_of_the_broken(discourse, noun)]
    if seen := _from_the_eye(discourse, noun, owners):
        return seen
    if noun in ("minute hand", "hour hand"):
        if ("named", noun) not in discourse.known:
            discourse.known["named", noun] = line(*discourse.invent(2))
        return [discourse.known["named", noun]]
    if pair := _of_two_uprights(discourse, phrase, owners):
        return pair
    if noun in _LINES and named:
        segment = expect(only(named), "line")
        discourse.known["thing", segment] = discourse.known["named", noun] = segment
        return [segment]
    if ("named", noun) in discourse.known:
        return [discourse.known["named", noun]]
    if noun in ("width", "altitude") and len(owners) == 1 and ("thing", *owners) in discourse.known and not named:
        return owners  # "the width of the river AB"
    if noun in STRAIGHT.values() or (named and noun in SCENERY.values()):
        raise MeaningError(f"it is not clear which segment the {noun} is")
    if noun in UPRIGHT.values():
        stand = _stand(discourse, noun, is_new=phrase.determiner == "a" and "shadow" in discourse.words)
        return [discourse.mention(stand.upright)]
    if noun in SLANTED.values():
        if discourse.known.setdefault(("slanted",), noun) != noun:
            raise MeaningError(f"it is not clear where the {noun} is")
        return [discourse.mention(end_to_end(_stand(discourse)))]
    if noun in ("ground", "shadow"):
        return [_stand(discourse, "", owners).ground]
    if noun in (*_ON_THE_GROUND, "point") and ("moved",) in discourse.known and discourse.asking:
        raise MeaningError("it is not clear whether that is before the move or after it")
    if noun in _ON_THE_GROUND:
        if discourse.known.setdefault(("on the ground",), noun) != noun:
            raise MeaningError(f"it is not clear where the {noun} is")
        return [point(_stand(discourse).far)]
    if noun == "sun":
        return [point(_stand(discourse).top)]
    if noun in ("angle of elevation", "angle of depression"):  # equal, as alternate angles
        stand = _stand(discourse, "", owners)
        return [angle(stand.top, stand.far, stand.foot)]
    is_sighted = noun == "point" and not discourse.has_figure and discourse.words & {"elevation", "depression"}
    if not (_stands(discourse) or is_sighted) or phrase.names:
        return None
    if noun == "point":
        links.pop("on", None)
        return [point(_stand(discourse).far)]
    if noun not in ("top", "foot", "base", "altitude"):
        return None
    owner = only(owners or discourse.mentioned("Line")[:1])
    stand = _stand(discourse, "", [owner])
    if noun == "altitude":
        if ("slanted",) in discourse.known and same(owner, stand.upright) and "top" not in discourse.words:
            discourse.memory.notes.append(f"Took the {discourse.known['slanted',]} to reach the top.")
        return [stand.upright]
    return [point(stand.top if noun == "top" else ends(owner)[1])]


@relation("leans against", "stands on", takes="on at")
def stands_there(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The triangle says it already."""
    if discourse.known.get(("uprights",)) == term("Pair", *subjects) and not objects and not links:
        return
    vertices = set(_stand(discourse, "", subjects))
    if not all(letters(thing) and set(letters(thing)) <= vertices for thing in subjects + objects):
        raise MeaningError("")


@relation("casts")
def casts(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if not same(only(objects), _stand(discourse, "", subjects).ground):
        raise MeaningError("it is not clear whose shadow this is")


@relation("reaches up")
def reaches(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    discourse.state("Equals", term("LengthOf", _stand(discourse, "", subjects).upright), only(objects))


@relation("breaks")
def breaks(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if discourse.figure.stated("Equals") or not are_upright(discourse, subjects):
        raise MeaningError("tell of the break before any other length")
    reaches(discourse, subjects, objects, links)
    discourse.known["broken",] = only(subjects)


@relation("watched", takes="from")
def watched(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The observer, the ground, the level line of sight and the upright enclose a rectangle."""
    stand = _stand(discourse, "", subjects)
    if discourse.figure.measured("MeasureOf") or ("sight",) in discourse.known or not are_upright(discourse, subjects):
        raise MeaningError("say where the one observer stands before the angle")
    eye, level = discourse.invent(2)
    discourse.state("Rectangle", stand.foot, stand.far, eye, level)
    discourse.state("PointLiesOnLine", level, stand.upright)
    discourse.state("Triangle", stand.top, level, eye)
    discourse.state("Equals", term("LengthOf", stand.ground), only(objects))
    discourse.state("Equals", term("LengthOf", line(stand.far, eye)), only(links["from"]))
    discourse.known["sight",] = angle(stand.top, eye, level)


def _going(*, towards: bool) -> RelationMeaning:
    """The observer moves along the ground. What is said after that is of the new place."""

    def state(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
        noun, stand = only(list(_stands(discourse).items()), "upright")
        if not discourse.figure.measured("MeasureOf") or ("sight",) in discourse.known:
            raise MeaningError("give the first angle, from the ground, before the move")
        (place,) = discourse.invent()
        near, far = (place, stand.far) if towards else (stand.far, place)
        discourse.state("PointLiesOnLine", near, line(stand.foot, far))
        discourse.state("Equals", term("LengthOf", line(near, far)), only(objects))
        discourse.state("Triangle", stand.top, stand.foot, place)
        discourse.known["stand", noun] = term("Triangle", stand.top, stand.foot, place)
        discourse.known["moved",] = place

    return state


relation("goes towards")(_going(towards=True))
relation("goes away from")(_going(towards=False))


@relation("gone")
def gone(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    if discourse.known.setdefault(("way gone",), only(subjects)) != only(subjects):
        raise MeaningError("tell the journey in one sentence")


def travels(discourse: Discourse, predicate: VerbPhrase, refer: Callable[[Item], Things]) -> None:
    """The predicate has either the legs of a journey, or the word for who makes it."""
    if predicate.links:
        _journey(discourse, [(way, only(refer(far))) for way, far in predicate.links])
    else:
        _traveller(discourse, str(predicate.item))


def _traveller(discourse: Discourse, who: str) -> None:
    """Only one journey is kept, so it and the question must be about the same traveller."""
    if who not in ("it", "he", "she") and discourse.known.setdefault(("traveller",), who) != who:
        raise MeaningError("the journey was somebody else's")


def _journey(discourse: Discourse, legs: list[tuple[str, Node]]) -> None:
    """All that goes north or south is one leg of a right triangle, and all that goes east or west the other."""
    if ("way back",) in discourse.known or discourse.has_figure:
        raise MeaningError("tell the journey in one sentence")
    start, corner, end = discourse.invent(3)
    for leg, ways in ((line(start, corner), ("north", "south")), (line(corner, end), ("east", "west"))):
        forth, back = ([far for way, far in legs if way == wanted] for wanted in ways)
        if not (forth or back):
            raise MeaningError("the journey stays on one line")
        net = absolute(term("Sub", total(forth), total(back))) if forth and back else total(forth or back)
        discourse.state("Equals", term("LengthOf", leg), net)
    discourse.state("Triangle", start, corner, end)
    discourse.state("RightAngle", angle(start, corner, end))
    discourse.known["way back",] = line(start, end)
    discourse.known["way gone",] = total([far for _, far in legs])
