"""The grammar of folding, rotating, reflecting and translating."""

from __future__ import annotations

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, rule
from geokit.parsing.english.grammar.phrases import after
from geokit.parsing.english.grammar.sentences import statement
from geokit.parsing.english.lexicon import wordings
from geokit.parsing.english.syntax import Clause, Item, Link, VerbPhrase

GRAMMAR.words("Move", wordings("""
    fold: folding; rotate: rotating; reflect: reflecting, flip; translate: translating, slide
"""))  # fmt: skip
GRAMMAR.words("Moved", wordings("""
    fold: folded, folded over; rotate: rotated, rotates; reflect: reflected, flipped; translate: translated
"""))  # fmt: skip
add("Axis -> (about | around | along | over | across | in | with respect to) Thing", after("about"))
add("Moving -> Axis")
add("Moving -> (along | in) the direction of Thing | (along | in) the Thing direction", after("about"))
add("Moving -> [by | through | for] [(an angle | a distance) of] Amount", after("by"))
add("Moving -> clockwise", lambda: Link("turning", "clockwise"))
add("Moving -> Anticlockwise", lambda _: Link("turning", "anticlockwise"))
add("Moving -> [,] Yielding Thing", lambda _, image: Link("to", image))
add("Anticlockwise -> anticlockwise | counterclockwise | (anti | counter) clockwise")
add("Yielding -> to (get | obtain | form | give | become) | (to | onto | into) [the position of] | giving | forming")


@rule("Related -> Moved {Moving}")
def moved(motion: str, links: list[Link]) -> VerbPhrase | None:
    if len({link.preposition for link in links}) < len(links):
        return None
    return VerbPhrase(motion, None, tuple(links))


@rule("Fact -> [after] Move Thing {Moving}")
def move(motion: str, thing: Item, links: list[Link]) -> Clause | None:
    predicate = moved(motion, links)
    return statement(thing, predicate) if predicate else None


@rule("Fact -> Thing is [the figure] (obtained | formed) (by | from) Move Thing {Moving}")
def obtained(image: Item, motion: str, thing: Item, links: list[Link]) -> Clause | None:
    return move(motion, thing, [*links, Link("to", image)])


@rule(
    "Related -> (symmetric | symmetrical) [to Things] Axis",
    "Related -> [the | a] (reflection | reflections | mirror image | symmetric point) (of Things) Axis",
)
def mirrored(other: Item | None, axis: Link) -> VerbPhrase:
    return VerbPhrase("symmetric", other, (axis,))


@rule("Fact -> the (image | corresponding point | images | corresponding points) of Things (is | are) Things")
def image_of(points: Item, images: Item) -> Clause:
    return statement(points, VerbPhrase("lands", images))
