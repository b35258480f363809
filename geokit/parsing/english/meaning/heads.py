"""What the noun at the head of a phrase refers to, once the rest of the phrase has its meaning."""

from __future__ import annotations

from geokit.language import Node, Term
from geokit.parsing.english import lexicon
from geokit.parsing.english.meaning import (
    cevians,
    circles,
    measures,
    nouns,
    parts,
    regions,
    roles,
    shapes,
    stories,
)
from geokit.parsing.english.meaning.measures import equate
from geokit.parsing.english.meaning.relations import relate
from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    kind,
    letters,
    name_of,
    only,
    point,
    term,
    variables,
)
from geokit.parsing.english.syntax import Phrase

SHAPE_NOUNS = frozenset(lexicon.SHAPES.values())
LINE_ROLES = ("side", "leg", "base", "altitude", "median", "radius", "diameter", "chord", "diagonal", "hypotenuse")
LINE_ROLES_AND_SIZES = (*LINE_ROLES, "apothem", "width", "length")


def head(scene: Scene, phrase: Phrase, hosts: list[Node], named: list[Node], links: Links) -> list[Node]:
    """`named` are the things that the phrase names, if it does, and `hosts` own it unless a link says otherwise."""
    if phrase.noun in ("distance", "scale factor"):
        return [_between_two(scene, phrase.noun, links, hosts)]
    owners = links.pop("of", []) or links.pop("in", []) or hosts
    if not owners and phrase.determiner == "their":
        owners = scene.memory.plural
    if (told := stories.refer(scene, phrase, owners, links)) is not None:
        return told
    if not phrase.noun:
        return [_in_context(scene, thing) for thing in named] if phrase.names else named
    if phrase.noun in ("it", "one", "that", "variable"):
        return _pronoun(scene, phrase, owners, named)
    if phrase.noun == "intersection":
        return _intersection(scene, owners, named)
    if phrase.noun == "length" and not _is_side(scene, owners, named):
        return _measure(scene, phrase, owners, named)
    phrase = phrase._replace(noun=_sense(scene, phrase, owners, named, links))
    if phrase.noun in roles.ROLES:
        return _role(scene, phrase, owners, named, links)
    if phrase.noun not in SHAPE_NOUNS:
        return _measure(scene, phrase, owners, named)
    if named and named != [regions.SHADED]:  # "the shaded region is inside ..." describes it, and names nothing
        things = [nouns.cast(scene, phrase.noun, each) for each in named]
    else:
        things = nouns.unnamed(scene, phrase, owners, links)
    _place(scene, things, links)
    return things


def _owner_kind(scene: Scene, owners: list[Node], *kinds: str) -> str:
    """The kind of the owner, or with none, of the latest thing of one of these kinds."""
    found = owners or scene.recall(lambda thing: kind(thing) in kinds)
    return kind(found[0]) if found else ""


def _is_side(scene: Scene, owners: list[Node], named: list[Node]) -> bool:
    """The length of a rectangle is one of its sides. That of a segment is its measure."""
    owner = _owner_kind(scene, owners, "polygon", "circle", "region", "line", "arc")
    return owner == "polygon" and not (named and kind(named[0]) == "line")


def _sense(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node], links: Links) -> str:
    """Which of its meanings a noun has here: the angle of a sector is a central angle."""
    if phrase.noun == "line" and not named and {"shaded", "minor", "major"} & {*phrase.adjectives}:
        return "circular segment"
    if phrase.noun != "angle" or named or {"between", "at"} & {*links}:
        return phrase.noun
    owner = _owner_kind(scene, owners, "polygon", "circle", "region")
    if "inscribed" in phrase.adjectives:
        return "inscribed angle"
    if "by" in links or owner in ("region", "arc"):
        return "central angle"
    return "interior angle" if owner in ("polygon", "name") else "angle"


def _role(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node], links: Links) -> list[Node]:
    if phrase.noun not in LINE_ROLES_AND_SIZES or not any(isinstance(each, str) for each in named):
        return roles.fill(scene, phrase, owners, [_as_part(scene, phrase.noun, each) for each in named], links)
    if phrase.noun == "side" and not owners:
        return named  # "side a"
    found = roles.fill(scene, phrase, owners, [], links)
    equate(scene, found, named)  # "radius r"
    return found


def _intersection(scene: Scene, owners: list[Node], named: list[Node]) -> list[Node]:
    if len(owners) < 2:
        raise MeaningError("it does not say of what")
    names = [name_of(each) for each in named] or [cevians.crossing(scene, owners[0], owners[1])]
    found: list[Node] = [point(name) for name in names]
    relate(scene, "meets", owners, [], {"at": found})
    return found


def _as_part(scene: Scene, noun: str, thing: Node) -> Node:
    if noun.endswith("angle"):
        return nouns.cast(scene, "angle", thing)
    return term("Line", thing) if isinstance(thing, str) and noun in ("perpendicular bisector", "tangent") else thing


def _place(scene: Scene, things: list[Node], links: Links) -> None:
    """As in "a point on AB", "a line through P"."""
    for word, linked in links.items():
        if word == "on":
            relate(scene, "on", things, linked, {})
        elif word in ("through", "from") and kind(things[0]) == "line":
            relate(scene, "passes through", things, linked, {})
        elif word not in ("at", "between", "by"):
            raise MeaningError("")


def _in_context(scene: Scene, thing: Node) -> Node:
    """Here "in ABC" is in a triangle, and "in O" in a circle."""
    is_circle = kind(thing) == "point" and letters(thing)[0] in scene.layout.circles
    return measures.as_shape(scene, thing) if is_circle or kind(thing) == "name" else thing


def _pronoun(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node]) -> list[Node]:
    memory = scene.memory
    if phrase.noun == "variable":
        return named or owners or [only(sorted(scene.drawn_variables.union(*map(variables, scene.facts))), "variable")]
    if phrase.noun == "that":
        if memory.measure in roles.ROLES and memory.measure != "length":
            return roles.fill(scene, Phrase(memory.measure, determiner="the"), owners, [], {})
        return _measure(scene, Phrase(memory.measure or "value"), owners, [])
    if phrase.noun == "it":
        return list(memory.plural) if phrase.plural and memory.plural else [only(memory.mentioned[-1:])]
    free = not scene.has_figure and all(
        n.isdigit() or scene.is_unnamed(n) for x in memory.candidates for n in letters(x)
    )
    return parts.pick(scene, phrase, memory.candidates, alike=False, free=free)


def _between_two(scene: Scene, noun: str, links: Links, hosts: list[Node]) -> Node:
    if noun == "distance":
        return measures.distance(scene, *measures.two_ends({"of": hosts} | links))
    if not links:
        similar = scene.layout.stated("Similar")
        return Term("ScaleFactorOf", similar[-1] if similar else (term("Shape", "$1"), term("Shape", "$2")))
    return Term("ScaleFactorOf", tuple(measures.as_shape(scene, each) for each in measures.two_ends(links)))


def _measure(scene: Scene, phrase: Phrase, owners: list[Node], named: list[Node]) -> list[Node]:
    if phrase.noun not in measures.MEASURES:
        raise MeaningError("")
    default, measure = measures.MEASURES[phrase.noun]
    scene.memory.measure = phrase.noun
    labels = [letters(x)[0] if kind(x) == "point" else x for x in named if kind(x) == "point" or isinstance(x, str)]
    if named and not owners and (not labels or phrase.noun in ("length", "measure", "value", "sine", "cosine")):
        owners, labels = named, []  # "length AB", "area ABC"
    owners = owners or _implicit_owners(scene, default, phrase)
    values = [measure(scene, owner) for owner in owners]
    for label in labels:  # "the area A of the region"
        scene.state("Equals", only(values), label)
    return values


def _implicit_owners(scene: Scene, noun: str, phrase: Phrase) -> list[Node]:
    also = {"line": ["Arc"], "arc": list(circles.SLICES.values())}.get(noun, [])
    known = scene.recall(lambda thing: shapes.is_a(thing, noun) or thing.head in also)
    if phrase.plural and known:
        return sorted(known[:2], key=str)
    if noun == "figure" and phrase.determiner != "its":
        centres = [letters(each)[:1] for each in known if kind(each) == "region"]
        whole = [x for x in known if kind(x) != "circle" or (letters(x) not in centres and phrase.noun != "perimeter")]
        return [only(whole or known, "shape")] if known else [_last_resort(scene)]
    if known:
        return [known[0]]
    if noun in ("circle", "polygon"):
        return [shapes.the_shape(scene, noun)]
    if noun == "arc":
        return circles.the_arc(scene, new=False)
    if noun == "line" and scene.last_resort and not scene.has_figure and {"width", "breadth", "wide"} & scene.words:
        return roles.fill(scene, Phrase("length"), [shapes.the_shape(scene, "rectangle")], [], {})
    if noun != "figure":
        raise MeaningError("it does not say of what")
    return [_last_resort(scene)]


def _last_resort(scene: Scene) -> Term:
    if not scene.last_resort:
        raise MeaningError("it does not say of what")
    return regions.whole_figure(scene)
