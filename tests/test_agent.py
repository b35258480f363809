"""The Q-network, its checkpoints, and beam search."""

import json
import math
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from shorthand import problem
from torch_geometric.data import Batch

import geokit
from geokit.engine import Theorem, start
from geokit.graph import WORDS, logic_graph
from geokit.learning import checkpoints
from geokit.learning.agent import Agent, load_agent
from geokit.learning.config import ABLATIONS, PRESETS
from geokit.learning.network import EdgeBiasAttention, QNetwork
from geokit.resources import resource
from geokit.storage import Format

RIGHT = problem("Triangle(ABC) <C=90 |AC|=9 |BC|=12 ?|AB|")
OPEN = problem("Triangle(ABC) |AC|=9 |BC|=12 ?|AB|")
STATES = [start(given) for given in geokit.load_builtin()[10::20]]


def test_attention_is_equations_5_and_6():
    torch.manual_seed(0)
    layer, x = EdgeBiasAttention(6, 2, edge_types=3), torch.randn(4, 6)
    edges = {(0, 1): 2, (2, 1): 0, (1, 0): 1}
    query, key, value = layer.project(x).view(4, 3, 2, 3).permute(1, 2, 0, 3)
    bias = torch.full((2, 4, 4), -math.inf)
    bias[:, range(4), range(4)] = 0
    for (source, target), kind in edges.items():
        bias[:, target, source] = layer.edge_bias.weight[kind]
    weights = (query @ key.mT / math.sqrt(3) + bias).softmax(-1)
    inputs = x, torch.tensor(list(edges)).T, torch.tensor(list(edges.values()))
    torch.testing.assert_close(layer.weights(*inputs), weights)
    torch.testing.assert_close(layer(*inputs), layer.merge((weights @ value).transpose(0, 1).flatten(1)))


def test_the_dense_form_agrees_with_message_passing():
    graphs, layer = Batch.from_data_list([logic_graph(state).to_data() for state in STATES]), EdgeBiasAttention(8, 2)
    x = torch.randn(graphs.num_nodes, 8, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(layer.dense(x, graphs), layer(x, graphs.edge_index, graphs.edge_type))
    graph, x = graphs[0], x[: graphs[0].num_nodes]
    torch.testing.assert_close(layer.dense(x, graph), layer(x, graph.edge_index, graph.edge_type))


@pytest.mark.parametrize("votes", [False, True])
@pytest.mark.parametrize("reads", ["graph", "literals"])
def test_q_values_do_not_depend_on_the_batch_and_survive_mixed_precision(reads, votes):
    agent = Agent(reads=reads, votes=votes)
    table = agent.q_table(STATES)
    np.testing.assert_allclose(table, [agent.q_table([state])[0] for state in STATES], atol=1e-5)
    with torch.autocast("cpu", torch.bfloat16):
        halved = agent.network(Batch.from_data_list([agent.encode(state) for state in STATES])).float()
    halved.sum().backward()
    np.testing.assert_allclose(halved.detach(), table, atol=0.05)


def test_attention_goes_along_edges_only():
    graph, weights = logic_graph(STATES[1]), load_agent().attention(STATES[1])
    np.testing.assert_allclose(weights.sum(-1), 1, atol=1e-5)
    assert {(j, i) for i, j in np.argwhere(weights.any(axis=(0, 1))).tolist() if i != j} == set(graph.edges)


def test_the_papers_network_has_its_44_million_parameters():
    paper = PRESETS["paper"]
    with torch.device("meta"):
        network = QNetwork(24, layers=paper.layers, heads=paper.heads, width=paper.width)
    assert sum(parameter.numel() for parameter in network.parameters()) == pytest.approx(44e6, rel=0.02)


@pytest.mark.parametrize("reads", ["graph", "literals"])
def test_an_agent_survives_a_file_and_a_trip_to_a_worker(tmp_path, reads):
    agent = Agent(["thales", "pythagoras"], reads=reads, width=16, seed=3)
    path = agent.save(tmp_path / "mine")
    assert json.loads((tmp_path / "mine.json").read_text())["theorems"] == ["thales", "pythagoras"]
    for copy in (load_agent(path), pickle.loads(pickle.dumps(agent))):
        assert copy.q_values(STATES[0]) == agent.q_values(STATES[0])


def test_a_checkpoint_outlives_new_words_and_new_theorems(tmp_path):
    agent = Agent(["thales", "chords"], width=16)
    tensors, theorems, config = agent.to_checkpoint()
    tensors["words.weight"] = tensors["words.weight"][:-1].flip(0)
    config["vocabulary"] = config["vocabulary"] | {"words.weight": WORDS[:-1][::-1]}
    path = checkpoints.save_checkpoint(tmp_path / "old", "dqn", tensors, theorems, config)
    with pytest.warns(UserWarning, match=WORDS[-1]):
        assert load_agent(path).q_values(STATES[0]) == pytest.approx(agent.q_values(STATES[0]))
    with pytest.warns(UserWarning, match="trained without circle_definition"):
        assert geokit.solve(RIGHT, strategy="dqn", model=path).value == 15


def test_bad_models_are_refused_by_name(tmp_path, monkeypatch):
    whole = Agent(width=8).save(tmp_path / "whole")
    (tmp_path / "cut.safetensors").write_bytes(whole.read_bytes()[:-9])
    checkpoints.save_checkpoint(tmp_path / "other", "gan", {}, [], {})
    checkpoints.save_checkpoint(tmp_path / "empty", "dqn", {}, ["thales"], {"network": {}})
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "CHECKPOINT", Format("checkpoint", 3, ""))
        Agent(width=8).save(tmp_path / "later")
    cases = {
        "none": "no model at .* are dqn, dqn-[^ ]*(, dqn-[^ ]*)*$",
        "cut": "damaged",
        "other": "geokit-gan",
        "empty": "do not fit",
        "later": "newer",
    }
    for name, message in cases.items():
        with pytest.raises(ValueError, match=message):
            geokit.solve(RIGHT, strategy="dqn", model=tmp_path / name)
    with pytest.raises(ValueError, match="beam must be"):
        geokit.solve(RIGHT, strategy="dqn", beam=0)


def test_the_shipped_agents_are_what_their_names_say():
    assert sum(path.stat().st_size for path in resource("models").glob("dqn*.safetensors")) < 5e6
    main, reference = load_agent().config, load_agent("dqn-reference").config
    assert (main.but(theorems=None), reference.but(theorems=None)) == (PRESETS["deep"], PRESETS["study"])
    assert [load_agent(f"dqn-seed{seed}").config for seed in (1, 2)] == [main.but(seed=1), main.but(seed=2)]
    for name, changes in (ABLATIONS | {"reference": {}}).items():
        for seed, ending in enumerate(["", "-seed1", "-seed2"]):
            agent = load_agent(f"dqn-{name}{ending}")
            assert agent.config == reference.but(**changes, seed=seed)
            assert {weights.dtype for weights in agent.network.parameters()} == {torch.float32}


def test_what_ships_has_the_options_that_did_best():
    variants = json.loads((Path(__file__).parents[1] / "results/training-options.json").read_text())["variants"]
    best = max(variants.values(), key=lambda variant: sum(run["solved"] for run in variant["runs"]))
    config = load_agent().config
    assert config.but(**best["changes"]) == config


def test_the_shipped_agent_beats_the_baselines_in_five_tries():
    def strict(**options):
        return geokit.evaluate("builtin", tries=5, **options).measures["strict"]

    baselines = [strict(strategy="low-first"), strict(strategy="dqn", beam=1, model="untrained")]
    assert strict(strategy="dqn", beam=1) > max(baselines) + 30


def test_solutions_are_distinct_and_keep_to_a_subset():
    solution = geokit.solve(RIGHT, strategy="dqn")
    proofs = [one.theorems for one in (solution, *solution.alternatives)]
    assert ("pythagoras",) in proofs and len(set(proofs)) == len(proofs) > 1
    assert proofs == sorted(proofs, key=len)
    allowed = ["thales", "law_of_cosines"]
    limited = geokit.solve(RIGHT, strategy="dqn", theorems=allowed)
    assert limited.theorems == ("law_of_cosines",)
    assert {node.theorem for node in limited.record.nodes[1:]} <= set(allowed)
    assert geokit.solve(RIGHT, strategy="dqn", theorems=[]).status == "unsolved"


@pytest.mark.parametrize("beam", [1, 5])
def test_the_tree_holds_every_try_scored_by_equations_8_and_9(beam):
    solution = geokit.solve(OPEN, strategy="dqn", beam=beam, tries=17, monotone=False)
    root, *tries = solution.record.nodes
    assert solution.status == "unsolved" and solution.tried == len(tries) == solution.fresh == 17
    assert max(map(len, solution.record.beams)) <= beam
    q_values = load_agent().q_values(root.state)
    odds = {name: math.exp(q) for name, q in q_values.items() if not geokit.THEOREMS[name].chases}  # a free figure
    ranked = [(name, odds[name] / sum(odds.values())) for name in sorted(odds, key=odds.get, reverse=True)[:beam]]
    assert [(node.theorem, pytest.approx(math.exp(node.score), rel=1e-4)) for node in tries[:beam]] == ranked
    second = tries[beam]
    earlier = next(node for node in tries[:beam] if node.state.key == solution.record.nodes[second.parent].state.key)
    assert second.score == pytest.approx(earlier.score + math.log(second.probability))


def test_the_search_ends_by_itself_and_has_no_fallback():
    assert geokit.solve(OPEN, strategy="dqn", seconds=None).status == "unsolved"
    assert geokit.solve(RIGHT, strategy="dqn", model="untrained", beam=1, tries=1).status == "unsolved"
    assert geokit.solve(problem("Triangle(ABC) <A=100 <B=100 ?<C"), strategy="dqn").status == "contradictory"


def test_a_theorem_of_ones_own_gets_its_turn():
    mine = Theorem("mine", "Mine", "Pythagoras again.", rules=geokit.THEOREMS["pythagoras"].rules)
    with pytest.warns(UserWarning, match="trained without mine"):
        assert geokit.solve(RIGHT, strategy="dqn", beam=1, theorems=["thales", mine]).theorems == ("mine",)


def test_breadth_first_search_is_never_longer_and_sometimes_shorter():
    gains = []
    for given in geokit.load_builtin()[30::2]:
        shortest, usual = geokit.solve(given, strategy="shortest"), geokit.solve(given)
        assert shortest.value == pytest.approx(usual.value)
        gains.append(len(usual.theorems) - len(shortest.theorems))
    assert min(gains) == 0 < max(gains)


def test_an_older_agent_says_what_it_does_not_know_and_tries_the_later_theorems_last(tmp_path):
    path = shutil.copy(Path(__file__).parent / "released/9922e21/agent.safetensors", tmp_path)
    with pytest.warns(UserWarning, match="blind to them .*prove equation"):
        agent = load_agent(path)
    with pytest.warns(UserWarning, match="trained without ceva, my_own"):
        *known, ceva, own = agent.q_table([STATES[0]], [*agent.theorems, "ceva", "my_own"])[0]
    assert ceva < min(known) < own < max(known)
    assert (agent.config.moves_per_step, agent.config.self_imitation) == (0, 0)


@pytest.mark.parametrize("model", ["dqn", "untrained"])
def test_a_wider_beam_begins_with_all_that_a_narrower_one_tries(model):
    for seed in range(3):
        chain, earlier, steps = geokit.generate(seed, steps=3), [], math.inf
        for beam in (1, 2, 5):
            nodes = geokit.solve(chain, strategy="dqn", model=model, beam=beam, tries=1000).record.nodes
            tries = [(node.parent, node.theorem) for node in nodes]
            fewest = min(len(node.state.steps) for node in nodes if node.outcome == "solved")
            assert tries[: len(earlier)] == earlier and len(tries) > len(earlier) and fewest <= steps
            earlier, steps = tries, fewest
