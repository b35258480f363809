"""What the noun at the head of a phrase refers to, once the rest of the phrase has its meaning."""

from __future__ import annotations

from geokit.language import Node, Term
from geokit.parsing.english import lexicon
from geokit.parsing.english.meaning import (
    cevians,
    circles,
    measures,
    nouns,
    placements,
    positions,
    regions,
    roles,
    shapes,
    stories,
)
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import equate
from geokit.parsing.english.meaning.picking import pick
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    head,
    interior_angle,
    is_among,
    kind,
    letters,
    name_of,
    only,
    paired,
    placeholders,
    point,
    spelled,
    term,
    unclear,
    variables,
    vertex_of,
    without,
)
from geokit.parsing.english.syntax import Phrase

SHAPE_NOUNS = frozenset(lexicon.SHAPES.values())
LINE_ROLES = ("side", "leg", "base", "altitude", "median", "radius", "diameter", "chord", "diagonal", "hypotenuse")
LINE_ROLES_AND_SIZES = (*LINE_ROLES, "apothem", "width", "length")
_RELATIVE: dict[str, tuple[str, ...]]  # adjectives, and the nouns that heed each
_RELATIVE = {"adjacent": ("side", "leg", "interior angle"), "opposite": ("side", "leg", "interior angle", "vertex")}
_RELATIVE |= dict.fromkeys(["equal", "congruent"], ("side", "leg", "interior angle", "base angle"))
_RELATIVE |= {"included": ("interior angle", "arc"), "common": ("tangent", "chord", "midpoint"), "concentric": ()}
_SCALING = ("altitude", "median", "bisector", "diagonal")
_PLACING = {"between": placements.between, "inside": positions.inside, "outside": positions.outside}


def referents(discourse: Discourse, phrase: Phrase, hosts: Things, named: Things, links: Links) -> Things:
    """`named` are the things that the phrase names, if it does, and `hosts` own it unless a link says otherwise."""
    if phrase.noun == "distance" and phrase.plural and set(links) == {"from", "to"}:
        if len(links["from"]) == len(links["to"]) == 1:  # the rest of the list belongs here too
            raise unclear("distances")
        return [measures.gap(discourse, a, b) for a, b in paired(links["from"], links["to"])]
    if phrase.noun in ("distance", "scale factor"):
        return [_between_two(discourse, phrase.noun, links, hosts)]
    if phrase.noun == "angle" and not named and [head(each) for each in links.get("in", [])] == ["Semicircle"]:
        return [circles.angle_in(discourse, links["in"][0])]
    if phrase.noun == "point" and "in" in links:
        if len(links) > 1 or kind(links["in"][0]) == "circle":  # it only sets the scene
            raise MeaningError("")
        links = {"inside": links["in"]}
    if "among" in links:
        return _chosen_from(discourse, phrase, links["among"])
    if phrase.noun == "perpendicular" and "of" in links and "to" not in links:  # as translations put it
        links["to"] = links.pop("of")
    owners = links.pop("of", []) or links.pop("in", []) or hosts
    if phrase.noun in SHAPE_NOUNS and any(kind(each) == "quantity" and head(each) != "Extension" for each in owners):
        raise MeaningError(f"a number has no {phrase.noun}")
    if not owners and phrase.determiner == "their":
        owners = discourse.memory.plural
    if not named and not links and (pair := _corresponding(discourse, phrase, owners)):
        return pair
    if not (named or phrase.plural or discourse.has_figure):
        _require_partner(phrase, _sense(discourse, phrase, owners, named, links))
    if told := stories.refer(discourse, phrase, owners, named if phrase.names else [], links):
        return told
    if not phrase.noun and phrase.names:
        return [_in_context(discourse, thing) for thing in named]
    if not phrase.noun:
        return named
    if phrase.noun in ("it", "one", "variable"):
        return _pronoun(discourse, phrase, owners, named)
    if phrase.noun == "vertex" and not named and [kind(each) for each in owners] == ["angle"]:
        return [point(vertex_of(owners[0]))]
    if phrase.noun == "intersection":
        return _intersection(discourse, owners, named)
    if phrase.noun == "trisection point" and named:
        placements.trisects(discourse, named, owners, {})
        return named
    if (
        phrase.noun == "chord"
        and phrase.says("largest")
        and not phrase.says("of two")
        and not discourse.figure.stated("IsChordOf")
    ):
        discourse.memory.picks += 1
        phrase = Phrase("diameter")
    if phrase.noun == "length" and not _is_side(discourse, owners, named):
        return _measure(discourse, phrase, owners, named)
    phrase = phrase._replace(noun=_sense(discourse, phrase, owners, named, links))
    if phrase.noun in roles.ROLES:
        return _role(discourse, phrase, owners, named, links)
    if phrase.noun not in SHAPE_NOUNS:
        return _measure(discourse, phrase, owners, named)
    if named and named != [regions.SHADED]:  # "the shaded region is inside ..." describes it, and names nothing
        things = [_in_its_polygon(discourse, nouns.cast(discourse, phrase.noun, each), owners) for each in named]
    else:
        things = nouns.unnamed(discourse, phrase, owners, links)
    if phrase.noun == "arc":
        things = [_arc_by_a_point(arc, links) for arc in things]
        for circle in links.pop("on", []):  # "arc RS on the circle"
            placements.on(discourse, [point(name) for arc in things for name in letters(arc)], [circle], {})
    if phrase.noun == "point" and owners and phrase.says("internal", "external"):
        links["inside" if phrase.says("internal") else "outside"] = owners
    elif phrase.noun == "point" and owners and kind(owners[0]) != "polygon":  # "a point of the circle"
        links.setdefault("on", owners)
    _place(discourse, things, links)
    return things


def _corresponding(discourse: Discourse, phrase: Phrase, owners: Things) -> Things:
    """Corresponding lengths of similar shapes are in the shapes' own ratio, so the shapes can stand for them."""
    is_length = phrase.noun in ("side", "length") or (phrase.noun in _SCALING and phrase.says("corresponding"))
    if not (is_length and phrase.plural and phrase.number in (None, 2)) or set(phrase.adjectives) - {"corresponding"}:
        return []
    for pair in reversed(discourse.figure.stated("Similar")):
        both = owners or list(pair)
        if len(both) != 2 or not all(is_among(each, pair) for each in both):
            continue
        return both if owners or phrase.says("corresponding") or phrase.noun == "length" else []
    return []


def _require_partner(phrase: Phrase, noun: str) -> None:
    """One thing is "adjacent" or "equal" only to another, which the parts of a polygon know how to find."""
    for adjective in phrase.adjectives:
        if noun not in _RELATIVE.get(adjective, (noun,)):
            raise MeaningError(f'it is not clear what "{adjective}" says here')


def _in_its_polygon(discourse: Discourse, thing: Node, owners: Things) -> Node:
    """∠A is the angle of the triangle that it is said to be of, or that "in triangle ABC" has just brought up."""
    if head(thing) != "Angle" or len(letters(thing)) != 1:
        return thing
    (vertex,) = letters(thing)
    latest = [each for each in discourse.mentioned("polygon") if vertex in letters(each)][:1]
    for owner in owners or [each for each in latest if each == discourse.known.get(("scene",))]:
        if len(letters(owner)) == 3 and vertex in letters(owner) and kind(owner) in ("polygon", "name"):
            return discourse.mention(interior_angle(letters(owner), vertex))
    return thing


def _arc_by_a_point(arc: Node, links: Links) -> Node:
    """As in "the arc AB that does not contain C"."""
    for word in ("containing", "not containing"):
        for inner in links.get(word, []):
            if head(arc) != "Arc" or len(letters(arc)) != 2 or name_of(inner) in letters(arc):
                raise unclear("arc")
            a, b = letters(arc)
            arc = term("Arc", a, name_of(inner), b)
            if word == "not containing":
                arc = term("RestOf", arc)
    return arc


def _owner_kind(discourse: Discourse, owners: Things, *kinds: str) -> str:
    """The kind of the owner, or with none, of the latest thing of one of these kinds."""
    found = owners or discourse.mentioned(*kinds)
    return kind(found[0]) if found else ""


def _is_side(discourse: Discourse, owners: Things, named: Things) -> bool:
    """The length of a rectangle is one of its sides. That of a segment is its measure."""
    owner = _owner_kind(discourse, owners, "polygon", "circle", "region", "line", "arc")
    return owner == "polygon" and not (named and kind(named[0]) == "line")


def _sense(discourse: Discourse, phrase: Phrase, owners: Things, named: Things, links: Links) -> str:
    """Which of its meanings a noun has here: the angle of a sector is a central angle."""
    if phrase.noun == "altitude" and not named and len(links.get("to", [])) > len(links.get("from", [])) == 1:
        return "perpendicular"  # from one point to several sides
    if phrase.noun == "midsegment" and "on" in links:  # one word in many languages
        return "median"
    if phrase.noun == "line" and not named and phrase.says("shaded", "minor", "major"):
        return "circular segment"
    if phrase.noun != "angle" or named or "between" in links or "at" in links:
        return phrase.noun
    owner = _owner_kind(discourse, owners, "polygon", "circle", "region")
    if phrase.says("inscribed"):
        return "inscribed angle"
    if "by" in links or owner in ("region", "arc"):
        return "central angle"
    return "interior angle" if owner in ("polygon", "name") else "angle"


def _role(discourse: Discourse, phrase: Phrase, owners: Things, named: Things, links: Links) -> Things:
    if phrase.noun not in LINE_ROLES_AND_SIZES or not any(isinstance(each, str) for each in named):
        return roles.fill(discourse, phrase, owners, [_as_part(discourse, phrase.noun, each) for each in named], links)
    if phrase.noun == "side" and not owners:
        return named  # "side a"
    found = roles.fill(discourse, phrase, owners, [], links)
    equate(discourse, found, named)  # "radius r"
    return found


def _intersection(discourse: Discourse, owners: Things, named: Things) -> Things:
    if len(owners) < 2:
        raise MeaningError("it does not say of what")
    names = [name_of(each) for each in named] or [cevians.crossing(discourse, owners[0], owners[1])]
    found: Things = [point(name) for name in names]
    placements.meets(discourse, owners, [], {"at": found})
    return found


def _as_part(discourse: Discourse, noun: str, thing: Node) -> Node:
    if noun.endswith("angle"):
        return nouns.cast(discourse, "angle", thing)
    if isinstance(thing, str) and noun in ("perpendicular bisector", "tangent"):
        return term("Line", thing)
    return thing


def _place(discourse: Discourse, things: Things, links: Links) -> None:
    """As in "a point on AB", "a line through P"."""
    if "on" in links:
        placements.on(discourse, things, links.pop("on"), links)
        links = {word: links[word] for word in without(links, "between", "beyond")}
    for word, objects in links.items():
        if word in ("through", "from") and kind(things[0]) == "line":
            placements.on(discourse, objects, things, {})
        elif word in _PLACING and kind(things[0]) == "point":
            _PLACING[word](discourse, things, objects, {})
        elif word not in ("at", "between", "by", "containing", "not containing"):
            raise MeaningError("")


def _in_context(discourse: Discourse, thing: Node) -> Node:
    """Here "in ABC" is in a triangle, and "in O" in a circle."""
    is_circle = kind(thing) == "point" and letters(thing)[0] in discourse.figure.circles
    if is_circle or kind(thing) == "name":
        return measures.as_shape(discourse, thing)
    return thing


def _pronoun(discourse: Discourse, phrase: Phrase, owners: Things, named: Things) -> Things:
    memory = discourse.memory
    if phrase.noun == "variable":
        used = discourse.drawn_variables.union(*map(variables, discourse.facts))
        return named or owners or [only(sorted(used), "variable")]
    if phrase.noun == "one" and phrase.adjectives and (noun := _left_out_shape(discourse, phrase)):
        return nouns.unnamed(discourse, phrase._replace(noun=noun), [], {})
    if phrase.noun == "one":
        return pick(discourse, phrase, memory.candidates, free=discourse.are_unnamed(memory.candidates))
    if phrase.plural:
        if not memory.plural:
            raise unclear("group")
        return list(memory.plural)
    return [only(memory.mentioned[-1:])]


def _left_out_shape(discourse: Discourse, phrase: Phrase) -> str:
    """The noun of "the smaller", "the first" or "another", if that is a shape and no part of one."""
    candidates = discourse.memory.candidates
    if len(candidates) > 1 and all(kind(each) in ("polygon", "circle") for each in candidates):
        return head(candidates[0]).lower() if head(candidates[0]) != "Shape" else "figure"
    known = discourse.mentioned("polygon", "circle")
    are_two = len(known) == 2 and known[0].head == known[1].head
    if len(candidates) < 2 and known and (are_two or phrase.determiner != "the"):
        return known[0].head.lower()
    is_owner = phrase.says("first", "second") and are_two and discourse.known.get(("one",)) == known[0].head.lower()
    return known[0].head.lower() if is_owner else ""


def _chosen_from(discourse: Discourse, phrase: Phrase, things: Things) -> Things:
    if len(things) == 2 and all(kind(each) in ("polygon", "circle") for each in things):
        discourse.memory.picks += 1
        smaller, larger = regions.by_size(discourse, things)
        return [larger if phrase.says("largest") else smaller]
    return pick(discourse, phrase, things, free=discourse.are_unnamed(things))


def _between_two(discourse: Discourse, noun: str, links: Links, hosts: Things) -> Node:
    if noun == "distance":
        return measures.gap(discourse, *measures.two_ends({"of": hosts} | links))
    if not links:
        similar = discourse.figure.stated("Similar")
        pair = similar[-1] if similar else placeholders("Shape", 2)
    else:
        pair = [measures.as_shape(discourse, each) for each in measures.two_ends(links)]
    return term("ScaleFactorOf", *pair)


def _measure(discourse: Discourse, phrase: Phrase, owners: Things, named: Things) -> Things:
    if phrase.noun not in measures.MEASURES:
        raise MeaningError("")
    default, measure = measures.MEASURES[phrase.noun]
    labels = [spelled(each) or each for each in named if kind(each) == "point" or isinstance(each, str)]
    if named and not owners and (not labels or phrase.noun in ("length", "measure", "value", "sine", "cosine")):
        return [measure(discourse, each) for each in named]  # "length AB", "area ABC"
    pair: Things = sorted(discourse.mentioned("polygon", "circle"), key=str)
    if not owners and phrase.says("of two") and default in ("figure", "circle") and _are_similar(discourse, pair):
        owners = _chosen_from(discourse, phrase, pair)  # "the larger area"
    owners = owners or _implicit_owners(discourse, default, phrase)
    values = [measure(discourse, owner) for owner in owners]
    for label in labels:  # "the area A of the region"
        discourse.state("Equals", only(values), label)
    return values


def _are_similar(discourse: Discourse, pair: Things) -> bool:
    are_alike = list(map(head, pair)) in (["Circle"] * 2, ["Square"] * 2)
    return are_alike or tuple(pair) in discourse.figure.stated("Similar")


def _implicit_owners(discourse: Discourse, noun: str, phrase: Phrase) -> Things:
    if phrase.says("other") and noun == "figure" and ("rest",) in discourse.known:  # "the remaining area"
        return [regions.rest(discourse)]
    also = {"line": ["Arc"], "angle": ["Arc"], "arc": list(circles.SLICES.values())}.get(noun, [])
    known = discourse.recall(lambda thing: shapes.is_a(thing, noun) or thing.head in also)
    if phrase.noun == "circumference" and discourse.mentioned("region") and "circle" not in discourse.words:
        raise MeaningError("say the perimeter, or the length of the arc")
    if known and (phrase.plural or (phrase.says("total") and set(known) == set(discourse.memory.plural))):
        return discourse.as_told(known)
    if known and noun == "figure" and phrase.determiner != "its":
        return [only(_without_side_circles(known, phrase.noun) or known, "shape")]
    if noun == "figure" and "circle" not in discourse.words:  # a sector's circle is not "it"
        known = _without_side_circles(known, "area")
    is_a_part = len(known) > 1 and len(set(letters(known[0])) & set(letters(known[1]))) > 1
    if is_a_part and noun == "figure" and known[0] != discourse.memory.subject:
        raise unclear("shape")  # "its" may be the whole's or the part's
    if known:
        return [known[0]]
    if noun in ("circle", "polygon"):
        return [shapes.the_shape(discourse, noun)]
    if noun == "arc":
        return [circles.the_arc(discourse)]
    if noun == "figure" and discourse.last_resort:
        return [regions.whole_figure(discourse)]
    has_width = not discourse.words.isdisjoint(["width", "breadth", "wide"])
    if noun == "line" and discourse.last_resort and has_width and not discourse.has_figure:
        return roles.fill(discourse, Phrase("length"), [shapes.the_shape(discourse, "rectangle")], [], {})
    raise MeaningError("it does not say of what")


def _without_side_circles(known: list[Term], measure: str) -> list[Term]:
    """A circle is not what is measured if a slice of it has been mentioned, or if the measure is a perimeter."""
    if measure == "perimeter":
        return [each for each in known if kind(each) != "circle"]
    sliced = [letters(each)[:1] for each in known if kind(each) == "region"]
    return [each for each in known if kind(each) != "circle" or letters(each) not in sliced]
