"""The grammar of points with coordinates: "A(1, 2)", "with vertices at (0, 0), (4, 0) and (0, 3)"."""

from __future__ import annotations

from geokit.parsing.english.grammar.arithmetic import add
from geokit.parsing.english.grammar.phrases import saying
from geokit.parsing.english.syntax import Group, Phrase, VerbPhrase

add("Coordinates -> '(' Amount , Amount ')'", lambda x, y: VerbPhrase("located", Group((x, y))))
add("Located -> [point] Name [= | at] Coordinates", lambda name, at: Phrase("point", names=(name,), predicates=(at,)))
add("Located -> Coordinates", lambda at: Phrase("point", determiner="a", predicates=(at,)))
add("Locations -> Located {[,] [and] Located}", lambda first, more: Group((first, *more)))
add("Phrase -> Located")
add("Things -> [[the] [Count] points] Locations", lambda _, points: points, when=lambda _, points: points.items[1:])
add("Middles -> Phrase", when=lambda it: it.plural and it.noun in ("center", "midpoint"))
add(
    "Vertices -> [its | the] (vertices | corners) [at | are | are at] (Locations | Labels | Middles)",
    saying("with vertices"),
)
add("Modifier -> [,] (with | having | whose) Vertices")
