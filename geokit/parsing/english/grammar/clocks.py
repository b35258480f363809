"""The grammar of clock faces: the angle between the hands, and what a hand sweeps."""

from __future__ import annotations

from fractions import Fraction

from geokit.parsing.english.grammar.arithmetic import GRAMMAR, add, operation, rule
from geokit.parsing.english.grammar.sentences import question
from geokit.parsing.english.syntax import Item, Phrase

_MINUTES_A_TURN = {"minute hand": Fraction(60), "hour hand": Fraction(720)}

add("Clock -> (a | an | the) [standard] [12 hour] [analog | analogue | wall] (clock | watch) [face]")
add("OfClock -> (of | on) Clock")
add("HandName -> minute", lambda: "minute hand")
add("HandName -> hour", lambda: "hour hand")
add("Hand -> [the] HandName hand [OfClock]", lambda name, _: Phrase(name))
add("Phrase -> Hand")
add("Hands -> the [two] hands [OfClock]", lambda _: True)
add("Hands -> [the] HandName [hand] and [the] HandName (hand | hands) [OfClock]", lambda a, b, _: a != b or None)

add("Hour -> Count", when=lambda hour: hour <= 24)
add("Minute -> Digits", when=lambda minute: minute < 60)
GRAMMAR.token("Meridiem", lambda token: token.word in ("am", "pm") or None)  # no words, as "am" may be a segment
add("Time -> Hour : Minute [Meridiem]", lambda hour, minute, _: (hour % 12, minute))
add("Time -> Hour Meridiem", lambda hour, _: (hour % 12, Fraction(0)))
add("Time -> Hour o ' clock", lambda hour: (hour % 12, Fraction(0)))
add("Time -> half past Hour", lambda hour: (hour % 12, Fraction(30)))
add("Time -> noon | midnight", lambda: (0, Fraction(0)))
add("Duration -> in Number (minute | minutes)")
add("Duration -> in Number (hour | hours)", lambda hours: 60 * hours)
add("Duration -> in an hour", lambda: Fraction(60))
add("Narrow -> smaller | smallest | lesser", lambda: ())
add("Narrow -> acute", lambda: ("acute",))
add("Narrow -> obtuse", lambda: ("obtuse",))


@rule("Phrase -> the [Narrow] angle (between | (formed | made) (by | between)) Hands at [exactly] Time [OfClock]")
def between_the_hands(kind: tuple[str, ...] | None, _: bool, time: tuple[int, Fraction], __: bool) -> Phrase | None:
    """The hour hand turns 30° in an hour, and the minute hand 6° in a minute."""
    hour, minute = time
    hour_hand = operation("Mul", Fraction(30), operation("Add", Fraction(hour), operation("Div", minute, Fraction(60))))
    minute_hand = operation("Mul", Fraction(6), minute)
    lead = 30 * (hour + minute / 60) - 6 * minute
    if not lead:
        return None
    size = operation("Sub", hour_hand, minute_hand) if lead > 0 else operation("Sub", minute_hand, hour_hand)
    if abs(lead) > 180:
        size = operation("Sub", Fraction(360), size)
    return Phrase("angle", determiner="a", adjectives=kind or (), size=size)


def _turned(hand: Phrase, minutes: Fraction, *whole_turn: Item) -> Item:
    return operation("Mul", operation("Div", minutes, _MINUTES_A_TURN[hand.noun]), operation("Pi"), *whole_turn)


@rule("Item -> the area swept [out] by Hand Duration")
def swept(hand: Phrase, minutes: Fraction) -> Item | None:
    if minutes > _MINUTES_A_TURN[hand.noun]:  # it would sweep some of the face twice
        return None
    return _turned(hand, minutes, operation("Pow", hand, Fraction(2)))


@rule("Item -> Tip Duration")
def travelled(hand: Phrase, minutes: Fraction) -> Item:
    return _turned(hand, minutes, Fraction(2), hand)


add(
    "Asking -> how [far] (does | will) the tip of Hand (move | travel) Duration",
    lambda hand, minutes: question(travelled(hand, minutes)),
)


@rule("Item -> the ratio of Tip to Tip AnyWhile")
def travelled_together(first: Phrase, second: Phrase, _: bool) -> Item:
    """Both hands move for the same time, so it does not matter how long that is."""
    return operation("Ratio", *(travelled(hand, Fraction(60)) for hand in (first, second)))


add("Tip -> the distance (travelled | traveled | covered | moved) by the tip of Hand")
add("AnyWhile -> Duration", lambda _: True)
add("AnyWhile -> (from | between) Time (to | until | and) Time", lambda *_: True)
