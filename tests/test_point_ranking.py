"""The learned ranking of auxiliary points: its data, its graph, its training, and choosing a ranking by name."""

import json
from functools import cache, partial

import numpy as np
import pytest
import torch
from torch_geometric.data import Batch

import geokit
from geokit.cli import main
from geokit.datasets.constructed import chased, signature
from geokit.engine.auxiliary import relations
from geokit.engine.auxiliary.proposing import proposals
from geokit.engine.auxiliary.ranking import by_landings, ranking_from
from geokit.engine.effort import counted
from geokit.evaluation import rankings
from geokit.evaluation.rankings import compare_rankings, until_proved
from geokit.learning import point_ranker, point_training
from geokit.learning.point_graph import Encoder
from geokit.learning.point_labels import distinct, labels_for, statements_of
from geokit.learning.point_ranker import PointNetwork, load_point_ranker
from geokit.learning.point_training import PointsConfig, example, fit, ranking_loss
from geokit.search.auxiliary import attempts
from geokit.search.baselines import saturate

BIMEDIAN = "a b c d = eq_quadrangle; m = midpoint a b; n = midpoint c d ? eqangle a d m n m n b c"
TRAPEZOID = "a b c d = eq_trapezoid ? cyclic a b c d"
DIAGONALS = {("midpoint", ("A", "C")), ("midpoint", ("B", "D"))}


@cache
def stuck(statement=BIMEDIAN):
    _, state = chased(statement)
    return state, proposals(state.figure)


def diagonals_first(state, found):
    return [100.0 * ((one.kind, one.points) in DIAGONALS) for one in found]


@cache
def labelled():
    return labels_for(diagonals_first, 2, BIMEDIAN)


def test_every_relation_holds_on_the_model():
    state, _ = stuck("a b c = triangle; o = circle a b c; h = orthocenter a b c; m = midpoint b c ? coll a b c")
    seen = state.figure.coincidences
    places = np.array([2 * seen.at[seen.names.index("M")] - seen.at[seen.names.index("H")], 0.3 + 0.7j])
    a, b = seen.at[seen.pairs.T]
    steps = np.concatenate([b - a, places[0] - seen.at])
    for kind, place, segments in relations.relations_at(seen, places):
        assert set(place) == {0}, kind  # the point opposite A has every kind, and a point at random has none
        first, second, third, fourth = steps[segments.T]
        ratio = first / second / (third / fourth)
        if kind in relations.OF_LENGTHS:
            assert np.allclose(abs(np.log2(abs(ratio))), kind == "double"), kind
        else:
            assert np.allclose(abs(np.sin(np.angle(ratio))), kind == "perpendicular"), kind


def test_a_relation_is_open_until_the_chase_derives_it():
    def open_kinds(statement):
        state, _ = stuck(statement)
        own = relations.own_relations(state.figure.coincidences)
        return {one.kind for one in own if relations.is_open(state, one).any()}

    assert "concyclic" in open_kinds(TRAPEZOID)
    assert not open_kinds("a b c = triangle; d = foot b a c; e = foot c a b ? coll a b c")


def test_a_point_bridges_only_if_its_relations_say_something_new():
    state, _ = stuck()
    seen = state.figure.coincidences
    at = dict(zip(seen.names, seen.at))
    places = np.array([at["A"] + at["C"], at["A"] + at["M"]]) / 2
    found = relations.relations_at(seen, places)
    bridging = {place for one, rows in zip(found, relations.bridges(state, found, 2)) for place in one.place[rows]}
    assert bridging == {0}


def test_a_generated_statement_is_true_and_beyond_the_chase():
    (statement,) = statements_of(19)
    assert not chased(statement)[1].finished
    assert "holds on every figure" in geokit.solve({"constructions": statement}, theorems=["angle_chasing"]).message
    assert statements_of(0) == []


def test_a_statement_under_other_names_is_left_out():
    renamed = "p q r s = eq_quadrangle; y = midpoint r s; x = midpoint p q ? eqangle p s x y x y q r"
    assert signature(renamed) == signature(BIMEDIAN)
    assert list(distinct([[BIMEDIAN], [renamed], [renamed, TRAPEZOID]])) == [[BIMEDIAN], [TRAPEZOID]]


def test_labels_say_which_points_give_the_proof():
    useful = {(kind, tuple(points.split())) for kind, points, is_useful in labelled() if is_useful}
    assert useful >= DIAGONALS
    assert len(useful) < len(labelled()) / 2


def test_training_learns_the_labels_and_repeats():
    graph = example(BIMEDIAN, labelled())
    first, second = (fit([graph], PointsConfig(epochs=25, device="cpu")) for _ in range(2))
    graphs = Batch.from_data_list([graph], follow_batch=["proposals"])
    scores = first.network(graphs)
    assert scores[graph.useful].min() > scores[~graph.useful].max()
    assert torch.equal(scores, second.network(graphs))


def test_a_batch_scores_as_its_graphs_do_and_keeps_to_its_device():
    graphs = [Encoder(*stuck(one)).graph(stuck(one)[1][:20]) for one in (BIMEDIAN, TRAPEZOID)]
    network = PointNetwork(layers=1, width=8)
    apart = torch.cat([network(Batch.from_data_list([graph])) for graph in graphs])
    assert torch.allclose(network(Batch.from_data_list(graphs)), apart, atol=1e-5)

    batch = Batch.from_data_list([example(BIMEDIAN, labelled())], follow_batch=["proposals"]).to("meta")
    assert ranking_loss(network.to("meta")(batch), batch).is_meta


def test_many_proposals_are_scored_in_counted_passes(monkeypatch):
    state, found = stuck()
    whole = load_point_ranker()(state, found)
    monkeypatch.setattr(point_ranker, "CELLS", 21 * (len(found) - 1))  # 6 points and 15 segments
    with counted() as effort:
        assert load_point_ranker()(state, found) == pytest.approx(whole, abs=1e-4)
    assert effort.passes == 2
    monkeypatch.setattr(point_ranker, "CELLS", 21 * 10)
    scores = load_point_ranker()(state, found)
    assert sum(score > min(scores) for score in scores) == 10 * point_ranker.MOST_PASSES
    assert load_point_ranker()(state, []) == []


def test_the_shipped_ranking_finds_points_sooner_than_chance():
    statements = load_point_ranker().training["held_out"][1:5]

    def first_attempt(statement, name):
        search, state = chased(statement)
        return next(attempts(search, state, partial(saturate, search), ranking_from(name))).solved

    learned, chance = (sum(first_attempt(one, name) for one in statements) for name in ("learned", "random"))
    assert learned > chance


@pytest.mark.parametrize("ranking", ["learned", "random"])
def test_a_ranking_is_chosen_by_name(ranking):
    solution = geokit.solve({"constructions": TRAPEZOID}, ranking=ranking, seconds=60)
    assert solution.status == "proved" and geokit.check(solution)


def test_the_learned_ranking_serves_a_value_too():
    text = "In triangle ABC, M is the midpoint of BC. AD bisects angle BAC and BD is perpendicular to AD."
    assert geokit.solve(f"{text} AB = 7 and AC = 13. Find DM.", ranking="learned", seconds=60).value == 3


def test_a_bad_ranking_is_refused_before_any_problem(tmp_path, capsys):
    with pytest.raises(ValueError, match="unknown ranking 'learnt'"):
        geokit.solve({}, ranking="learnt")
    path = load_point_ranker().save(tmp_path / "old")
    path.write_bytes(path.read_bytes().replace(b"nearness", b"nearnest"))
    with pytest.raises(ValueError, match="other words for the graph's proposals"):
        geokit.solve({}, ranking=path)
    assert main(["evaluate", "--strategy", "random", "--ranking", "learned"]) == 2
    assert "--ranking goes with" in capsys.readouterr().err


def test_the_command_trains_resumes_and_its_model_is_used(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(point_training, "statements_of", [[TRAPEZOID], [], [BIMEDIAN]].__getitem__)
    command = ["train", "points", "--figures", "3", "--epochs", "2", "--device", "cpu", "--out", str(tmp_path)]
    assert main(command) == 0
    monkeypatch.setattr(point_training, "statements_of", None)
    monkeypatch.setattr(point_training, "labels_for", lambda *_: pytest.fail("the labels were not kept"))
    assert main([*command, "--seed", "1", "--save", str(tmp_path / "other")]) == 0
    assert load_point_ranker(tmp_path / "other")(*stuck()) != load_point_ranker(tmp_path / "points")(*stuck())

    problem = tmp_path / "problem.json"
    problem.write_text(json.dumps({"constructions": TRAPEZOID}))
    assert main(["solve", "--ranking", str(tmp_path / "other"), "--seconds", "60", str(problem)]) == 0


def test_the_comparison_counts_points_until_the_first_proof(monkeypatch):
    easy = "a b c = triangle; m = midpoint a b; n = midpoint a c ? para m n b c"
    monkeypatch.setattr(rankings, "_statements", lambda _: {"hard": BIMEDIAN, "easy": easy})
    (row,) = json.loads(json.dumps(compare_rankings({"own": 60}, {"told": diagonals_first}, seeds=(0, 1))))
    assert (row["statements"], row["proved"], row["points"], len(row["runs"])) == (1, 1, 1, 2)
    assert not until_proved(BIMEDIAN, by_landings, 0, 1e-6)["proved"]
