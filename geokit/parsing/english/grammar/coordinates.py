"""The grammar of points with coordinates: "A(1, 2)", "with vertices at (0, 0), (4, 0) and (0, 3)"."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import add
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.syntax import Group, Phrase, VerbPhrase


def _at(place: VerbPhrase) -> Phrase:
    return Phrase("point", determiner="a", predicates=(place,))


add("Coordinates -> '(' Amount , Amount ')'", lambda x, y: VerbPhrase("located", Group((x, y))))
add("Located -> [[the] point] Name [= | at] Coordinates", lambda name, at: _at(at)._replace(names=(name,)))
add("Located -> Coordinates", _at)
add("Located -> the point [at | with coordinates] Coordinates", _at)
add("Located -> the origin", lambda: _at(VerbPhrase("located", Group((Fraction(0), Fraction(0))))))
add("Locations -> Located {[,] [and] Located}", lambda first, more: Group((first, *more)))
add("Phrase -> Located")
add("Things -> [[the] [Count] points] Locations", lambda _, points: points, when=lambda _, points: points.items[1:])
add("Middles -> Phrase", when=lambda it: it.plural and it.noun in ("center", "midpoint"))
add(
    "Vertices -> [its | the] (vertices | corners) [at | are | are at] (Locations | Labels | Middles)",
    saying("with vertices"),
)
add("Modifier -> [,] (with | having | whose) Vertices")
add("Ends -> [its | the] (endpoints | end points | ends) [at | are | are at] (Locations | Labels)", saying("joins"))
add("Modifier -> [,] (with | having | whose) Ends")
add("Predicate -> (has | have) Ends")
add("Remark -> (in | on) (the | a) [standard] ['(' x , y ')' | xy] [coordinate | cartesian] (plane | grid)")
