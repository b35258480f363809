"""A shape that is made larger or smaller, cut or bordered. The changed shape is a second one, with new letters."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.meaning import regions
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.measures import quantity
from geokit.parsing.english.meaning.relations import relation
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    expect,
    head,
    is_among,
    kind,
    letters,
    only,
    rewrite,
    sides,
    term,
)
from geokit.parsing.english.meaning.units import symbol_of
from geokit.units import size

_ONE_SIDE = ("one", "base", "height", "width")


def _shapes(discourse: Discourse) -> tuple[Term, Term]:
    """The shape before the change and after it."""
    if ("changed",) not in discourse.known:
        raise MeaningError("nothing has been changed")
    old, new = expect(discourse.known["changed",], "quantity").args
    return expect(old, "polygon", "circle"), expect(new, "polygon", "circle")


def before(discourse: Discourse, thing: Node) -> Node:
    discourse.known["dated",] = str(discourse.span)
    return thing


def after(discourse: Discourse, thing: Node) -> Node:
    renaming: dict[Node, Node] = dict(zip(*map(letters, _shapes(discourse))))
    if not isinstance(thing, Term) or not all_letters(thing) & renaming.keys():
        raise MeaningError("that has not been changed")
    return rewrite(expect(before(discourse, thing), kind(thing)), lambda node: renaming.get(node, node))


@relation("changed", takes="Add Sub Mul Div")
def changed(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    ((operation, (amount,)),) = links.items()
    if [kind(each) for each in subjects] in (["polygon"], ["circle"]) and operation == "Mul":
        subjects = _lengths(expect(subjects[0], "polygon", "circle"), discourse.words)
    measures = [quantity(discourse, each) for each in subjects]
    if ("changed",) in discourse.known:
        _state_effect(discourse, subjects)
    else:
        _begin(discourse, subjects, objects, is_scaled=operation in ("Mul", "Div"))
    for measure in measures:
        discourse.state("Equals", after(discourse, measure), term(operation, measure, amount))


def _lengths(shape: Term, words: set[str]) -> Things:
    """A shape that is enlarged has all its lengths multiplied. One that is "doubled" may have its area doubled."""
    if words.isdisjoint(["scale", "scaled", "dilated"]):
        raise MeaningError("say which of its measures changes")
    return _breadths(shape) if shape.head == "Circle" else list(sides(letters(shape)))


def _begin(discourse: Discourse, parts: Things, images: Things, *, is_scaled: bool) -> None:
    named = all_letters(*parts)
    owners = [shape for shape in discourse.mentioned("polygon", "circle") if named and named <= set(letters(shape))]
    old = only([] if discourse.has_figure else owners, "shape")
    count = len(letters(old))
    names = letters(only(images)) if images else discourse.invent(count, first="P")
    if len(names) != count:
        raise MeaningError("the changed shape has other vertices")
    new = term(old.head, *names)
    discourse.known["changed",] = term("Change", old, new)
    discourse.state(new.head, *names)
    qualities = [each for each in ("Regular", "Equilateral") if discourse.says(each, old)]
    for quality in qualities:
        discourse.state(quality, new)
    is_every_side = len(parts) == count and all(kind(part) == "line" for part in parts)
    if old.head == "Rectangle":
        _keep_other_side(discourse, parts)
    elif old.head in ("Circle", "Square") or qualities:
        is_the_side = len(parts) == 1 and "side" in discourse.words and discourse.words.isdisjoint(_ONE_SIDE)
        if kind(parts[0]) == "line" and not (is_every_side or is_the_side or old.head == "Circle"):
            raise MeaningError("it does not say what becomes of the other sides")
    elif is_every_side and is_scaled:
        discourse.state("Similar", old, new)
    elif not (is_every_side and count == 3):
        raise MeaningError("it does not say what becomes of the rest of the shape")


def _directions(rectangle: Term, parts: Things) -> set[int]:
    """0 for its length and 1 for its width."""
    edges = sides(letters(rectangle))
    if not all(is_among(part, edges) for part in parts):
        raise MeaningError("it does not say what becomes of the sides")
    return {at % 2 for at, edge in enumerate(edges) if is_among(edge, parts)}


def _unchanged(discourse: Discourse, direction: int) -> Term:
    return term("Equals", *(term("LengthOf", sides(letters(shape))[direction]) for shape in _shapes(discourse)))


def _keep_other_side(discourse: Discourse, parts: Things) -> None:
    for direction in {0, 1} - _directions(_shapes(discourse)[0], parts):
        discourse.state("Equals", *_unchanged(discourse, direction).args)


def _state_effect(discourse: Discourse, parts: Things) -> None:
    """A second change is of a rectangle's other side, or else tells what the first did: "its area grows by 20"."""
    old, _ = _shapes(discourse)
    if all(kind(part) == "quantity" for part in parts):
        discourse.known["effect",] = old
        return
    kept = [_unchanged(discourse, each) for each in _directions(old, parts)] if old.head == "Rectangle" else [old]
    if not all(fact.head == "Equals" and fact in discourse.facts for fact in kept):
        raise MeaningError("the shape is changed twice")
    for fact in kept:
        discourse.retract(fact)


@relation("cut from")
def cut_from(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    regions.leave(discourse, only(objects), subjects)


@relation("cut into")
def cut_into(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """However the pieces lie, they share the area."""
    whole, piece = expect(only(subjects), "polygon"), expect(objects[0], "polygon")
    if len(objects) in (2, 3, 5, 7) and "Square" in (whole.head, piece.head) and piece.head != "Triangle":  # one row
        in_a_row(discourse, objects, subjects, links)
    discourse.state("Equals", term("AreaOf", whole), term("Mul", Fraction(len(objects)), term("AreaOf", piece)))
    discourse.known["pieces",] = whole


@relation("in a row")
def in_a_row(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """Congruent rectangles make a square, or congruent squares a rectangle."""
    whole, piece = expect(only(objects), "polygon"), expect(subjects[0], "polygon")
    if {whole.head, piece.head} != {"Square", "Rectangle"} or not discourse.are_unnamed([whole, *subjects]):
        raise MeaningError("it does not say how the pieces lie")
    square, rectangle = sorted([whole, piece], key=lambda shape: shape.head != "Square")
    side = _breadths(square)[0]
    length, width = _breadths(rectangle)
    count = Fraction(len(subjects))
    # Either side of the rectangle may be the longer, so only their sum and product are stated.
    other = term("Div" if whole == square else "Mul", side, count)
    discourse.state("Equals", term("Add", length, width), term("Add", side, other))
    discourse.state("Equals", term("AreaOf", whole), term("Mul", count, term("AreaOf", piece)))


def tiles(discourse: Discourse, tile: Things, floor: Node) -> Node:
    """The ratio of the areas, if the tiles fit in rows with none cut."""
    given = {pair[0]: pair[1] for pair in discourse.figure.stated("Equals")}
    if head(floor) not in ("Rectangle", "Square"):
        raise MeaningError("tiles are counted only on a rectangle")
    edges = [given.get(each) for each in _breadths(expect(floor, "polygon"))]
    if head(floor) == "Square":
        edges = [edges[0]] * 2
    a, b = _in_metres(edges)
    c, d = _in_metres(list(tile))
    if not any((a / x).denominator == (b / y).denominator == 1 for x, y in ((c, d), (d, c))):
        raise MeaningError("the tiles do not fit in whole rows")
    discourse.known["tried",] = floor
    return term("Div", term("Mul", a / c, b), d)


def _in_metres(sizes: Sequence[Node | None]) -> list[Fraction]:
    """In "2 by 3 feet", the last unit is for both."""
    found = []
    metres = None
    for each in reversed(sizes):
        if isinstance(each, Term) and each.head == "Unit" and each.args[1] != "unit" and each.args[2] == 1:
            metres = size(symbol_of(*each.args[1:]), "m") if each.args[1] not in ("degree", "radian") else None
            each = each.args[0]
        if metres is None or not isinstance(each, Fraction) or each <= 0:
            raise MeaningError("give both sides of the tile and of what it covers, with their units")
        found.append(each * metres)
    return found[::-1]


@relation("bordered", takes="Add Sub")
def bordered(discourse: Discourse, subjects: Things, objects: Things, links: Links) -> None:
    """The far edge of a path is a second shape, which is larger or smaller by the path's width all round."""
    ((operation, (width,)),) = links.items()
    shape = expect(only(subjects), "polygon", "circle")
    if shape.head not in ("Circle", "Square", "Rectangle"):
        raise MeaningError("a path is read only round a circle, a square or a rectangle")
    if discourse.has_figure:
        raise MeaningError("the figure does not say where the path is")
    edge = term(shape.head, *discourse.invent(len(letters(shape)), first="P"))
    discourse.state(edge.head, *edge.args)
    for near, far in zip(_breadths(shape), _breadths(edge)):
        discourse.state("Equals", far, term(operation, near, term("Mul", Fraction(2), width)))
    outer, inner = (edge, shape) if operation == "Add" else (shape, edge)
    regions.leave(discourse, outer, [inner])


def _breadths(shape: Term) -> Things:
    if shape.head == "Circle":
        return [term("DiameterOf", shape)]
    return [term("LengthOf", side) for side in sides(letters(shape))[:2]]


def settle(discourse: Discourse, earlier: int) -> None:
    """After a change, "the area" is asked of the new shape. A given must say which shape it is of."""
    if ("changed",) not in discourse.known or discourse.known.get(("dated",)) == str(discourse.span):
        return
    old, new = _shapes(discourse)
    facts = discourse.memory.facts
    for at, (fact, span) in enumerate(facts[earlier:], earlier):
        if fact.head not in ("Equals", "Find") or all_letters(fact).isdisjoint(letters(old)):
            continue
        if fact.head == "Equals" or ("effect",) in discourse.known:
            raise MeaningError('say "original" or "new"')
        if not any(letters(old) == name for name in discourse.names) and all_letters(fact).isdisjoint(letters(new)):
            facts[at] = expect(after(discourse, fact), "quantity"), span
        elif not any(letters(new) == name for name in discourse.names):
            raise MeaningError('say "original" or "new"')
