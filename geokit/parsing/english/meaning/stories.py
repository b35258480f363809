"""Word problems about ladders, shadows and angles of elevation, which are all about one right triangle.

Something upright stands on level ground. Its top, its foot and one point on the ground are the triangle's vertices:
a ladder is the hypotenuse, and a shadow the other leg.
"""

from __future__ import annotations

from typing import NamedTuple

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SLANTED, UPRIGHT
from geokit.parsing.english.meaning.relations import relation
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    angle,
    ends,
    letters,
    line,
    only,
    point,
    same,
    term,
)
from geokit.parsing.english.syntax import Phrase

_UPRIGHT, _SLANTED = set(UPRIGHT.values()), set(SLANTED.values())


class Stand(NamedTuple):
    top: str
    foot: str
    far: str  # the point on the ground


def _stands(scene: Scene) -> dict[Node, Stand]:
    return {key[1]: Stand(*letters(value)) for key, value in scene.memory.known.items() if key[0] == "stand"}


def _stand(scene: Scene, noun: str = "", owners: list[Node] | None = None) -> Stand:
    """The triangle of the upright thing with this noun, or else of the owner, or else of the latest one."""
    stands = _stands(scene)
    if scene.has_figure:
        raise MeaningError("the figure does not say which of its lines this is")
    if noun in stands:
        return stands[noun]
    if stands and (not noun or "" in stands):
        names = {name for owner in owners or scene.memory.mentioned[-1:] for name in letters(owner)}
        stand = max(stands.values(), key=lambda each: len(names & set(each)))
        if noun:  # the wall of a ladder that was mentioned first
            scene.memory.known["stand", noun] = scene.memory.known.pop(("stand", ""))
        return stand
    if stands and "shadow" not in scene.words:
        raise MeaningError("it is not clear where the two stand")
    stand = Stand(*scene.invent(3))
    triangle = Term("Triangle", stand)
    scene.memory.known["stand", noun] = triangle
    scene.state("RightAngle", angle(*stand))
    scene.state("Triangle", *stand)
    for other in stands.values():  # the sun stands equally high for both
        scene.state("Similar", Term("Triangle", other), triangle)
    return stand


def refer(scene: Scene, phrase: Phrase, owners: list[Node], links: Links) -> list[Node] | None:
    """What a noun means in such a story, or None if it has its usual meaning."""
    noun = phrase.noun
    if noun in _UPRIGHT:
        return [scene.mention(line(*_stand(scene, noun)[:2]))]
    if noun in _SLANTED:
        return [scene.mention(line(*_stand(scene)[::2]))]
    if noun in ("ground", "shadow"):
        return [line(*_stand(scene, "", owners)[1:])]
    if noun == "boat":
        return [point(_stand(scene).far)]
    if noun == "sun":
        return [point(_stand(scene).top)]
    if noun in ("angle of elevation", "angle of depression"):  # equal, as alternate angles
        stand = _stand(scene, "", owners)
        return [angle(stand.top, stand.far, stand.foot)]
    if not _stands(scene) or phrase.names:
        return None
    if noun == "point":
        links.pop("on", None)
        return [point(_stand(scene).far)]
    if noun not in ("top", "foot", "base", "altitude"):
        return None
    owner = only(owners or scene.recall(lambda thing: thing.head == "Line")[:1])
    stand = _stand(scene, "", [owner])
    if noun == "altitude":
        return [line(stand.top, stand.foot)]
    return [point(stand.top if noun == "top" else ends(owner)[1])]


@relation("leans against", "stands on", takes="on at")
def stands_there(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    """The triangle says it already."""
    vertices = set(_stand(scene, "", subjects))
    if not all(letters(thing) and set(letters(thing)) <= vertices for thing in subjects + objects):
        raise MeaningError("")


@relation("casts")
def casts(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    if not same(only(objects), line(*_stand(scene, "", subjects)[1:])):
        raise MeaningError("it is not clear whose shadow this is")


@relation("reaches up")
def reaches(scene: Scene, subjects: list[Node], objects: list[Node], links: Links) -> None:
    scene.state("Equals", term("LengthOf", line(*_stand(scene, "", subjects)[:2])), only(objects))
