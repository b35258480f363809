"""Concentric circles. A circle is named by its centre, so the second is told by its points' distance from it."""

from __future__ import annotations

from fractions import Fraction

from geokit.language import Node, Term, subterms
from geokit.language.terms import PI
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.meaning.things import centre_of, kind, line, rewrite, term

_DISSOLVED = ("Circle", "Equals", "Find", "PointLiesOnCircle", "Tangent", "AtLeast", "AtMost")


def share_centre(discourse: Discourse) -> None:
    """With no point on either circle, their centres do not matter."""
    pair = discourse.known.get(("concentric",))
    if not isinstance(pair, Term) or not any(discourse.figure.circles.values()):
        return
    circles = discourse.renamed(pair).args
    for kept, other in (circles, circles[::-1]):
        if not discourse.is_unnamed(centre_of(other)):
            continue
        uses = [fact for fact in discourse.facts if other in subterms(fact)]
        if all(fact.head in _DISSOLVED for fact in uses):
            _dissolve(discourse, other, centre_of(kept))
            return
    discourse.memory.notes.append('"Concentric" is not used: the circles were given separate centres.')


def _dissolve(discourse: Discourse, circle: Node, centre: str) -> None:
    figure = discourse.figure
    rim = figure.circles[centre_of(circle)] or discourse.invent(first="T")
    radius = term("LengthOf", line(centre, rim[0]))
    measures = {
        "RadiusOf": radius,
        "DiameterOf": term("Mul", Fraction(2), radius),
        "CircumferenceOf": term("Mul", Fraction(2), PI, radius),
        "AreaOf": term("Mul", PI, term("Pow", radius, Fraction(2))),
    }

    def change(node: Node) -> Node:
        if isinstance(node, Term) and node.args == (circle,):
            return measures.get(node.head, node)
        return node

    facts = []
    for fact, span in discourse.memory.facts:
        if fact.head == "PointLiesOnCircle" and fact.args[1] == circle:
            if fact.args[0] != rim[0]:
                facts.append((term("Equals", term("LengthOf", line(centre, str(fact.args[0]))), radius), span))
        elif fact.head == "Tangent" and fact.args[1] == circle and kind(fact.args[0]) == "line":
            contacts = [name for name in figure.along(fact.args[0]) if name in rim]
            facts += [(term("Perpendicular", line(centre, name), fact.args[0]), span) for name in contacts]
        elif fact != circle:
            facts.append((rewrite(fact, change), span))
    discourse.rename(centre_of(circle), centre)
    discourse.memory.facts = [(discourse.renamed(fact), span) for fact, span in facts]
