"""The Geometry Logic Graph."""

import re
import subprocess
import sys
from collections import Counter
from random import Random
from string import ascii_uppercase

import pytest
from shorthand import problem

import geokit
from geokit.engine import apply, start
from geokit.graph import EDGE_TYPES, INVERSE, WORDS, logic_graph
from geokit.learning.agent import load_agent


def state_of(*arguments, **points):
    return start(geokit.Problem.from_dict(problem(*arguments, **points)))


def words_of(graph):
    return {node.label: set(node.words) for node in graph.nodes}


def edges_of(graph):
    return {(graph.nodes[a].label, name, graph.nodes[b].label) for (a, b), name in graph.edges.items()}


def nameless(graph):
    looks = [(node.kind, node.words) for node in graph.nodes]
    return Counter(looks), Counter((looks[a], name, looks[b]) for (a, b), name in graph.edges.items())


def renamed(given, seed):
    letters = dict(zip(ascii_uppercase, Random(seed).sample(ascii_uppercase, 26)))
    literals = [re.sub(r"\b[A-Z]\b", lambda found: letters[found[0]], literal) for literal in given.literals]
    table = str.maketrans(letters)
    return geokit.Problem(
        literals=tuple(literals),
        points={name.translate(table): place for name, place in given.points.items()},
        lines=tuple(line.translate(table) for line in given.lines),
        circles=tuple(name.translate(table) for name in given.circles),
    )


def test_a_right_triangle():
    graph = logic_graph(state_of("Triangle(ABC) <C=90 |AC|=7 |BC|=7 ?|AB|"))
    assert Counter(node.kind for node in graph.nodes) == {
        "[GRAPH]": 1,
        "Point": 3,
        "Line": 3,
        "Angle": 3,
        "Triangle": 1,
    }
    words = words_of(graph)
    assert words["AB"] == {"goal", "unknown"} and words["∠ACB"] == {"90"} and words["[GRAPH]"] >= {"find length"}
    assert words["AC"] == {"number", "has EqualPerpendicular"}
    assert edges_of(graph) >= {
        ("A", "EndPointOf", "AB"),
        ("AB", "EndPointOf⁻¹", "A"),
        ("C", "VertexOfAngle", "∠ACB"),
        ("A", "SidePoint", "∠ACB"),
        ("AC", "SideOfAngle", "∠ACB"),
        ("AC", "EqualPerpendicular", "BC"),
        ("∠ACB", "InteriorAngleOf", "△ABC"),
        ("△ABC", "PartOfGraph", "[GRAPH]"),
    }


def test_a_variable_goal_marks_what_decides_it():
    words = words_of(logic_graph(state_of("Triangle(ABC) |AB|=2x+3 |BC|=x+y |AC|=z ?x")))
    assert words["AB"] == {"decides goal", "expression"}
    assert words["BC"] == {"linked to goal", "expression"}
    assert words["AC"] == {"expression"}


def test_a_theorem_changes_the_graph():
    before = state_of("Triangle(ABC) |AB|=|AC| ?<ABC")
    equal = ("∠ABC", "Equal", "∠ACB")
    assert equal not in edges_of(logic_graph(before))
    assert equal in edges_of(logic_graph(apply(before, geokit.THEOREMS["isosceles_angles"])))


def test_every_type_of_edge_occurs_and_has_its_inverse():
    states = [start(given) for given in geokit.load_builtin()]
    states.append(state_of("Congruent(Triangle(ABC),Triangle(DEF)) ?|AB|"))
    seen = set()
    for graph in map(logic_graph, states):
        assert {word for node in graph.nodes for word in node.words} <= set(WORDS)
        for (a, b), name in graph.edges.items():
            seen.add(name)
            assert name not in INVERSE or graph.edges[b, a] == INVERSE[name]
    assert set(EDGE_TYPES) - seen <= {"EqualParallel"}


def test_renaming_points_leaves_the_graph_and_the_q_values_unchanged():
    agent = load_agent()
    for seed, given in enumerate(geokit.load_builtin()):
        one, other = start(given), start(renamed(given, seed))
        assert nameless(logic_graph(one)) == nameless(logic_graph(other)), given.id
        assert agent.q_values(one) == pytest.approx(agent.q_values(other), abs=1e-4), given.id


def test_a_large_figure_keeps_its_goal_and_its_givens_whatever_the_names():
    points = {name: (10 * i, 0) for i, name in enumerate(ascii_uppercase[:25])} | {"Z": (3, 50)}
    given = geokit.Problem.from_dict(problem("|AB|=4 ?|XY|", "AY ZA ZB", **points))
    graph = logic_graph(start(given))
    assert 20 < len(graph.nodes) <= 256 < len(graph.nodes) + graph.dropped
    assert "goal" in words_of(graph)["XY"] and "number" in words_of(graph)["AB"]
    assert nameless(graph) == nameless(logic_graph(start(renamed(given, 1))))
    assert graph.to_data().validate()


def test_the_graph_needs_no_torch():
    subprocess.run([sys.executable, "-c", "import sys, geokit.graph; assert 'torch' not in sys.modules"], check=True)
