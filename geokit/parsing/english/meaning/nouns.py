"""What a noun for a shape refers to, with a name ("arc AB") or without ("the figure", "two angles")."""

from __future__ import annotations

import itertools
from fractions import Fraction

from geokit.language import Node, Term
from geokit.parsing.english.lexicon import SIDE_COUNTS
from geokit.parsing.english.meaning import angles, cevians, circles, incidence, measures, regions, shapes
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.picking import ordinal, pick
from geokit.parsing.english.meaning.things import (
    Links,
    MeaningError,
    Things,
    all_letters,
    angle,
    end_to_end,
    expect,
    head,
    is_among,
    kind,
    letters,
    line,
    linked,
    name_of,
    only,
    placeholders,
    point,
    spelled,
    term,
    unclear,
)
from geokit.parsing.english.syntax import Phrase

_NAME_LENGTHS = {"point": (1,), "circle": (1,), "angle": (1, 3), "arc": (2, 3)}
_BARE_HEADS = {1: "Point", 2: "Line", 3: "Name"}
_PICKING = ("largest", "smallest", "other", "first")
MAX_VERTICES = 12  # a polygon with more sides is described by their number alone


def bare(discourse: Discourse, names: tuple[str, ...]) -> Term:
    """What capital letters name on their own. Three may be a triangle or an angle: their use decides."""
    if len(set(names)) != len(names):
        raise MeaningError(f"{''.join(names)} repeats a point")
    if len(names) > 3:
        return discourse.polygon("Polygon", names)
    if labelled := discourse.known.get(("labelled", *names)):
        return expect(labelled, "polygon")
    if len(names) == 1 and names[0] in discourse.memory.invented:  # ω stands for the centre that was made up for it
        return discourse.circle(names[0])
    return Term(_BARE_HEADS[len(names)], names)


def cast(discourse: Discourse, noun: str, thing: Node) -> Node:
    """The thing that a noun makes of a name or a label: "angle" of ABC, or of 1, or of x."""
    if isinstance(thing, Fraction):
        return discourse.mention(term("Angle", str(thing)))
    if isinstance(thing, str):
        return _cast_letter(discourse, noun, thing)
    names = letters(thing)
    if noun == "□":
        noun = _boxed(discourse, names)
    if noun == "semicircle" and len(names) == 1:
        known = [each for each in discourse.mentioned("Semicircle") if letters(each)[0] == names[0]]
        return circles.the_slice(discourse, noun, (), discourse.circle(names[0]), new=not known)
    if noun in SIDE_COUNTS and kind(thing) == "point" and _is_label(discourse, names[0]):  # "square A"
        thing = discourse.known["labelled", *names] = shapes.invent_shape(discourse, noun)
        return thing
    if noun in SIDE_COUNTS or noun in ("polygon", "figure"):
        wanted = SIDE_COUNTS.get(noun, max(len(names), 3))
        if kind(thing) in ("name", "polygon", "region") and len(names) in (0, wanted):
            return discourse.polygon("Polygon" if noun == "figure" else noun.title(), names or ("$",))
    if noun in circles.SLICES and len(names) == 3:
        return circles.the_slice(discourse, noun, names, None, new=True)
    if noun == "line" and kind(thing) in ("line", "name", "polygon"):
        if len(names) > 2:  # no polygon after all
            discourse.retract(thing)
            discourse.memory.mentioned = [each for each in discourse.memory.mentioned if each != thing]
            incidence.in_line(discourse, names)
        return discourse.mention(end_to_end(names) if len(names) > 1 else thing)
    if noun == "arc" and len(names) == 3 and not (discourse.figure.circles or discourse.mentioned("circle")):
        noun = "angle"  # a hat over three letters is an angle in many countries
    if len(names) not in _NAME_LENGTHS.get(noun, ()):
        raise MeaningError(f"{spelled(thing)} cannot name a {noun}")
    if noun == "circle":
        return discourse.circle(names[0])
    return discourse.mention(Term(noun.title(), names))


def _is_label(discourse: Discourse, letter: str) -> bool:
    return not discourse.has_figure and all(name == (letter,) for name in discourse.names if letter in name)


def _boxed(discourse: Discourse, names: tuple[str, ...]) -> str:
    """The sign □ stands for any quadrilateral, and also for ▱. A figure shows which is meant."""
    if len(names) != 4 or shapes.parallel_pairs(discourse.figure, names) < 2:
        return "quadrilateral"
    discourse.memory.notes.append(f"Took □{''.join(names)} to be a parallelogram.")
    return "parallelogram"


def _cast_letter(discourse: Discourse, noun: str, letter: str) -> Node:
    if noun == "line":
        return incidence.as_line(discourse, letter)
    is_point = letter.upper() in discourse.drawn_points or any(letter.upper() in name for name in discourse.names)
    if noun in ("point", "circle") or (noun == "angle" and is_point and letter not in discourse.drawn_variables):
        return cast(discourse, noun, point(letter.upper()))
    if noun not in ("angle", "arc"):
        raise MeaningError(f"{letter} cannot name a {noun}")
    return letter


def unnamed(discourse: Discourse, phrase: Phrase, owners: Things, links: Links) -> Things:
    """The things that a noun without a name refers to."""
    noun = phrase.noun
    new = phrase.determiner == "a" or (not phrase.determiner and phrase.number is not None)
    if discourse.asking and phrase.number == 1 and shapes.mentioned(discourse, noun):  # "one slice"
        new = False
    if regions.is_told_by_colour(discourse, phrase):
        return [regions.by_colour(discourse, phrase)]
    if noun == "border" or (phrase.says("other") and noun == "figure" and ("rest",) in discourse.known):
        return [regions.rest(discourse)]
    if noun == "ring" or (noun == "figure" and (links or owners or phrase.says("shaded", "unshaded"))):
        bounds = owners + links.pop("between", []) + links.pop("inside", [])
        return [regions.region(discourse, phrase, bounds, links.pop("outside", []))]
    if "outside" in links and not new:  # "the square that is not covered by the circle"
        return [regions.region(discourse, phrase, [shapes.the_shape(discourse, noun)], links.pop("outside"))]
    if noun in circles.SLICES:
        if phrase.plural and not discourse.has_figure:
            raise MeaningError(f"give each {noun} a sentence of its own")
        return [_slice(discourse, phrase, owners, new)]
    if noun == "arc":
        return [_arc(discourse, owners + linked(links, "by") + links.pop("on", []), new)]
    if noun == "angle" and len(owners) == 2 and all(kind(each) == "line" for each in owners):
        links["between"] = owners  # "formed by"
    elif noun in ("angle", "line") and owners and not discourse.has_figure:
        raise MeaningError(f"it is not clear which {noun} that is")
    if noun in ("point", "line", "angle"):
        return _simple(discourse, phrase, links, new)
    bounds = owners + linked(links, "between")
    if noun in SIDE_COUNTS and len(bounds) > 2 and all(kind(each) in ("point", "line") for each in bounds):
        if len(bounds) != SIDE_COUNTS[noun] or kind(bounds[0]) != "point":  # "the triangle formed by the centres"
            raise MeaningError(f"name that {noun} by its vertices")
        return [discourse.polygon(noun.title(), list(map(name_of, bounds)))]
    is_fitted = phrase.says("inscribed", "circumscribed") and noun in ("circle", *SIDE_COUNTS)
    if is_fitted and not (phrase.plural or discourse.has_figure):
        return [_fitted(discourse, phrase, owners, new)]
    if noun in SIDE_COUNTS and owners and not discourse.has_figure:
        raise MeaningError(f"name the {noun} by its vertices")
    if noun == "circle" and any(kind(each) in ("circle", "polygon") for each in owners) and not discourse.has_figure:
        raise unclear(noun)
    each_drawn = phrase.determiner == "each" and discourse.has_figure and (noun in SIDE_COUNTS or not phrase.plural)
    if phrase.determiner == "apparent" or (each_drawn and phrase.number is None):
        found: Things = [shapes.declare(discourse, shape) for shape in shapes.drawn_shapes(discourse, noun)]
        return found or [shapes.the_shape(discourse, noun, new=True)]
    for word in phrase.adjectives:
        if word.endswith("-sided"):
            count = word.removesuffix("-sided")
            return [polygon_with(discourse, Fraction(count) if count.isdigit() else count)]
    if alike := _one_of_the_alike(discourse, phrase):
        return [alike]
    if phrase.plural:
        discourse.memory.candidates = shapes.the_shapes(discourse, noun, phrase.number, new=new)
        return list(discourse.memory.candidates)
    if phrase.says(*_PICKING):
        return [_one_of_several(discourse, phrase)]
    if noun == "figure":
        return [regions.whole_figure(discourse)]
    known = shapes.mentioned(discourse, noun)
    if phrase.says("original") and len(known) > 1:
        return discourse.as_told(known)[:1]
    if phrase.says("new") and len(known) > 1 and not new:
        return discourse.as_told(known)[-1:]
    if not new and noun == "quadrilateral" and known and known[0].head == "Quadrilateral":
        known = discourse.mentioned("Quadrilateral")  # and not the rectangle that it lies in
    are_settled = discourse.asking and all(shapes.is_measured(discourse, each) for each in known)
    if are_settled and not discourse.has_figure and _is_defined_by_size(phrase):
        new = True  # "the circle whose area is the sum of theirs" is one more
    is_one_of_several = len(known) > 1 and discourse.words.isdisjoint(["this", "that"])
    is_bare = not (new or phrase.adjectives or phrase.predicates)
    if discourse.asking and is_bare and is_one_of_several and not discourse.has_figure:
        raise unclear(noun)
    return [shapes.the_shape(discourse, noun, new=new)]


def _one_of_the_alike(discourse: Discourse, phrase: Phrase) -> Node | None:
    """As in "each square" and "one of the small squares", of those that were said to be congruent."""
    is_any = phrase.determiner in ("each", "a") and phrase.size is None and not phrase.predicates
    if not (is_any and discourse.asking) or discourse.has_figure:
        return None
    congruent = {shape for pair in discourse.figure.stated("Congruent") for shape in pair}
    known = shapes.mentioned(discourse, phrase.noun)
    if ("pieces",) in discourse.known and set(phrase.adjectives) <= {"smallest", "of two"}:
        known = [each for each in known if each != discourse.known["pieces",]]
    elif phrase.adjectives:
        return None
    if not known or not congruent.issuperset(known):
        return None
    discourse.memory.picks += 1
    return discourse.as_told(known)[0]


def _fitted(discourse: Discourse, phrase: Phrase, owners: Things, new: bool) -> Term:
    """As in "its inscribed square", which is not the circumscribed one that the text has had."""
    for owner in owners:  # the adjective fits it to the latest shape
        discourse.mention(measures.as_shape(discourse, owner))
    if phrase.noun == "circle" and discourse.mentioned("region") and not discourse.mentioned("polygon"):
        raise MeaningError("an inscribed or circumscribed circle is read only of a polygon")
    pairs = [pair for pair in discourse.figure.nested() if not owners or is_among(owners[0], pair)]
    fitting = [inner if phrase.says("inscribed") else outer for inner, outer in pairs]
    taken = [shape for pair in discourse.figure.nested() for shape in pair]
    known = shapes.mentioned(discourse, phrase.noun)
    found = [each for each in known if is_among(each, fitting)] or [each for each in known if not is_among(each, taken)]
    if found and not new:
        return discourse.mention(found[0])
    return shapes.invent_shape(discourse, phrase.noun)


def _is_defined_by_size(phrase: Phrase) -> bool:
    owned = [each.item for each in phrase.predicates if each.relation == "has"]
    return any(isinstance(part, Phrase) and not part.names and (part.size or part.predicates) for part in owned)


def _slice(discourse: Discourse, phrase: Phrase, owners: Things, new: bool) -> Term:
    if phrase.says("shaded") and regions.is_shading_known(discourse):
        return discourse.mention(regions.SHADED)
    if phrase.says("shaded") and discourse.has_figure:
        note = f"The figure's literals do not give the shading: took the {phrase.noun} of the marked arc."
        discourse.memory.notes.append(note)
    known: Things = list(discourse.mentioned("circle"))
    if new and known and not owners and phrase.noun in ("semicircle", "quadrant") and discourse.are_unnamed(known):
        owners = [shapes.invent_shape(discourse, "circle")]  # it is no part of a circle that the text has had
    owner = only(owners) if owners else None
    return circles.the_slice(discourse, phrase.noun, (), owner if isinstance(owner, Term) else None, new=new)


def polygon_with(discourse: Discourse, count: Node) -> Term:
    if isinstance(count, Fraction) and count < 3:
        raise MeaningError("a polygon has at least three sides")
    if isinstance(count, Fraction) and count <= MAX_VERTICES:
        if discourse.has_figure and discourse.figure.polygons(int(count)):
            return discourse.polygon("Polygon", discourse.figure.polygons(int(count))[0])
        return discourse.polygon("Polygon", discourse.invent(int(count)))
    polygon = term("Polygon", "$")
    discourse.known["sides", polygon] = count
    return discourse.mention(polygon)


def _one_of_several(discourse: Discourse, phrase: Phrase) -> Node:
    """As in "the smaller triangle", "the second circle", "another square"."""
    discourse.memory.picks += 1
    discourse.known["one",] = phrase.noun
    known: Things = list(shapes.mentioned(discourse, phrase.noun))
    place = ordinal(phrase)
    if len(known) < 2 and discourse.has_figure:
        known = shapes.the_shapes(discourse, phrase.noun, 2, new=False)
    elif len(known) == 1 and phrase.determiner == "a" and phrase.says("of two"):  # "a larger circle"
        new = shapes.invent_shape(discourse, phrase.noun)
        small, large = (known[0], new) if phrase.says("largest") else (new, known[0])
        discourse.known["smaller", *sorted([small, large], key=str)] = small
        measures.rank(discourse, [large], [small, large], largest=True)
        return new
    elif phrase.says("other") and phrase.determiner != "the":
        were_counted = len(known) > 1 and place <= len(known) and set(known) == set(discourse.memory.candidates)
        if not were_counted:
            return shapes.invent_shape(discourse, phrase.noun)
    in_order = sorted(known, key=str)
    if 0 < place <= len(known):
        return discourse.mention(expect(discourse.as_told(known)[place - 1], "polygon", "circle", "region"))
    if len(known) != 2 or place or phrase.says("but one"):
        raise unclear(phrase.noun)
    if phrase.says("other"):
        spoken_of = discourse.memory.subject if discourse.memory.subject in known else in_order[0]
        if len(measured := [each for each in known if shapes.is_measured(discourse, each)]) == 1:
            (spoken_of,) = measured
        return discourse.known.setdefault(("other", *in_order), in_order[in_order[0] == spoken_of])
    smaller, larger = regions.by_size(discourse, in_order)
    return larger if phrase.says("largest") else smaller


def _arc(discourse: Discourse, owners: Things, new: bool) -> Term:
    new = new and not discourse.mentioned("angle")
    if not owners:
        return circles.the_arc(discourse, new=new)
    if kind(owners[0]) == "circle":
        return circles.the_arc(discourse, new=new, circle=expect(owners[0], "circle"))
    names = letters(expect(only(owners), "angle", "line", "region"))
    if len(names) < 2:
        raise unclear("arc")
    if kind(owners[0]) == "region":
        names = names[1:]  # its centre comes first
    return term("Arc", names[0], names[-1])


def _simple(discourse: Discourse, phrase: Phrase, links: Links, new: bool) -> Things:
    """Points, lines and angles that belong to no shape."""
    noun = phrase.noun
    if noun == "line" and "from" in links and "to" in links:
        return [line(name_of(only(links.pop("from"))), name_of(only(links.pop("to"))))]
    if noun == "angle" and "between" in links:
        return [_angle_between(discourse, phrase, links.pop("between"))]
    if noun == "angle" and "at" in links and "by" in links:  # subtended by a chord or an arc, at a point
        a, *_, b = letters(expect(only(links.pop("by")), "line", "arc"))
        return [angle(a, name_of(only(links.pop("at"))), b)]
    if noun == "angle" and "at" in links:
        return [cast(discourse, "angle", each) for each in links.pop("at")]
    known: Things = list(reversed(discourse.mentioned(noun)))
    is_defined = "through" in links or any(each.relation == "passes through" for each in phrase.predicates)
    new = new or (is_defined and not discourse.has_figure)  # "the line through A and B"
    if noun == "line" and discourse.has_figure and not known:
        if phrase.plural and (phrase.says("parallel") or not discourse.figure.circles):
            return list(placeholders("Line", phrase.least))
        return [tangent for tangent, _, _ in discourse.figure.touching()] or [term("Line", "$")]
    picks = phrase.says(*_PICKING)
    if known and (picks or (not new and phrase.determiner) or (phrase.number == 1 and len(known) > 1)):
        if phrase.determiner != "the" or picks:
            return pick(discourse, phrase, sorted(known, key=str), free=discourse.are_unnamed(known))
        if phrase.plural and not phrase.number:
            return known
        return known[-phrase.least :]
    if discourse.has_figure or not (new or phrase.plural or discourse.last_resort):
        raise unclear(noun)
    if phrase.least > MAX_VERTICES:
        raise MeaningError(f"at most {MAX_VERTICES} {noun}s are drawn")
    discourse.memory.candidates = [discourse.mention(_invent(discourse, noun)) for _ in range(phrase.least)]
    return list(discourse.memory.candidates)


def _angle_between(discourse: Discourse, phrase: Phrase, arms: Things) -> Node:
    """Lines that cross make two angles, of which the smaller is meant unless the text says otherwise."""
    are_lines = discourse.asking and all(head(arm) == "WholeLine" for arm in arms)
    if len(arms) != 2 or not (len(all_letters(*arms)) == 4 or are_lines) or discourse.has_figure:
        return angles.angle_between(arms)
    size = term("MeasureOf", cevians.angle_at_crossing(discourse, *arms))
    if phrase.determiner == "a" and not discourse.asking and discourse.are_unnamed(arms):
        return size
    discourse.memory.picks += 1
    if not phrase.says("acute", "obtuse", "smallest", "largest"):
        discourse.memory.notes.append("Took the angle between the lines to be the smaller one.")
    return term("MaxOf" if phrase.says("obtuse", "largest") else "MinOf", size, term("Sub", Fraction(180), size))


def _invent(discourse: Discourse, noun: str) -> Term:
    if noun == "point":
        return point(*discourse.invent(first="P"))
    if noun == "line":
        return line(*discourse.invent(2, first="P"))
    taken = {letters(thing)[0] for thing in discourse.mentioned("angle")}
    numbers = map(str, itertools.count(1))
    return term("Angle", next(number for number in numbers if number not in taken))
