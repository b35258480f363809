"""Inter-GPS's baseline: a predicted sequence, and then low-first search."""

from itertools import product

import pytest
import torch

import geokit
from geokit.engine.effort import counted
from geokit.learning.gan import SequenceGan
from geokit.learning.ordered_generator import OrderedGenerator
from geokit.notebook import builtin
from geokit.search.predicted import likeliest
from geokit.search.successors import Successors

CHAIN = builtin("chord-and-distance")


def untrained(theorems):
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(0)
        generator = OrderedGenerator(1, len(theorems) + 1, slots=2, width=8)
    return SequenceGan(generator, ("Find",), theorems, Successors({}))


def test_a_wide_beam_ranks_every_sequence_by_its_probability():
    model, condition = untrained(("a", "b")), torch.ones(1)

    def probability(symbols):
        chances = model.generator(condition[None], torch.tensor([symbols]))[0].softmax(dim=1)
        return (chances[0, symbols[0]] * chances[1, symbols[1]]).item()

    ranked = sorted(product(range(2), range(3)), key=probability, reverse=True)
    with counted() as effort:
        assert likeliest(model, condition, ["a", "b"], 6) == list(map(model.names, ranked))
    assert effort.passes >= 3
    assert set(likeliest(model, condition, ["b"], 2)) == {("b",), ("b", "b")}


def test_low_first_finishes_what_a_bad_prediction_leaves():
    with pytest.warns(UserWarning, match="trained without"):
        solution = geokit.solve(CHAIN, strategy="predicted", predictor=untrained(("centroid",)))
    alone = geokit.solve(CHAIN, strategy="low-first")
    assert (solution.value, solution.tried) == (alone.value, alone.tried + 1)


def test_the_shipped_predictor_needs_far_fewer_tries_than_low_first():
    def tries(strategy):
        solutions = [geokit.solve(one, strategy=strategy, polish=False) for one in geokit.load_builtin()[5:65:3]]
        assert sum(solution.status == "solved" for solution in solutions) >= 18
        return sum(solution.tried for solution in solutions)

    assert tries("predicted") < tries("low-first") / 2


@pytest.mark.parametrize("allowed", [["thales", "centroid"], []])
def test_it_keeps_to_the_allowed_theorems(allowed):
    solution = geokit.solve(CHAIN, strategy="predicted", theorems=allowed)
    assert solution.status == "unsolved" and solution.tried <= 2 * len(allowed)


@pytest.mark.parametrize(
    ("options", "cause"), [({"sequences": 0}, "sequences"), ({"predictor": "gan-printed"}, "order")]
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        geokit.solve(CHAIN, strategy="predicted", **options)
