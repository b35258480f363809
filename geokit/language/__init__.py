"""Geometry3K's formal language (Lu et al., 2021): syntax tree, parser and printing."""

from geokit.language.parser import LanguageError, parse_expression, parse_literal
from geokit.language.predicates import PREDICATES, SHAPES
from geokit.language.repair import read_literals
from geokit.language.terms import Node, Term, show, subterms

__all__ = [
    "PREDICATES",
    "SHAPES",
    "LanguageError",
    "Node",
    "Term",
    "parse_expression",
    "parse_literal",
    "read_literals",
    "show",
    "subterms",
]
