"""Reading and pressing a widget, with no browser."""

import html
import re

TRIANGLE = "In triangle ABC, AB = 6, BC = 8 and angle B = 90°. Find AC."


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def markup(widget):
    return "".join(part.value for part in descendants(widget) if type(part).__name__ in ("Screen", "HTML"))


def words(widget):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup(widget)))


def press(widget, label):
    next(part for part in descendants(widget) if getattr(part, "description", "") == label).click()
