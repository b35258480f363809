"""Every word is used, known to be harmless, or named in a refusal."""

from pathlib import Path

import pytest

import geokit
from geokit.parsing.english import parse_text, refusal

REFUSED = (Path(__file__).parent / "data" / "english_refusals.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.parametrize("text", REFUSED, ids=[text[-50:] for text in REFUSED])
def test_no_word_is_dropped_to_get_an_answer(text):
    solution = geokit.solve(text)
    assert solution.value is None
    assert solution.message


def test_a_refusal_says_what_was_read_and_what_would_be():
    message = geokit.solve("A circle has radius 4. Chord AB skims the circle. Find AB.").message
    assert 'Understood "A circle has radius 4"' in message
    assert '"skims" is not known' in message
    assert "AB is a chord of circle O" in message


@pytest.mark.parametrize("example", [*refusal.STATEMENTS, *refusal.QUESTIONS])
def test_each_suggested_wording_is_read(example):
    assert parse_text(f"ABCDEF is a hexagon. {example}" if "Prove" in example else example).unread == ()


@pytest.mark.parametrize(
    "choices", ["(A) 3 (B) 4 (C) 9", "A. 3 cm  B. 4 cm  C. 9 cm  D. none of these", "a) 3 b) 4 c) 9"]
)
def test_choices_are_not_read(choices):
    text = "A square has side 5. Find its perimeter."
    assert parse_text(f"{text} {choices}").literals == parse_text(text).literals
