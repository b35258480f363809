"""A researcher changes one thing, without editing the library."""

import pickle
from itertools import islice
from random import Random

import pytest
import torch
from shorthand import problem
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from test_training import BRIEF, FEW, briefly, same_weights
from torch_geometric.nn import GAT, GCN, GCNConv, GraphSAGE, RGCNConv, TransformerConv, global_mean_pool

import geokit
from geokit.engine import Theorem, start
from geokit.graph import WORDS, logic_graph
from geokit.learning.agent import Agent, load_agent
from geokit.learning.padding import minibatches
from geokit.learning.pooled import EDGE_FEATURES, NODE_FEATURES
from geokit.learning.rollouts import play
from geokit.theorems import select

RIGHT = geokit.Problem.from_dict(problem("Triangle(ABC) <C=90 |AC|=9 |BC|=12 ?|AB|"))
ACTIONS = len(geokit.THEOREMS)


class BagOfWords(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = torch.nn.Linear(len(WORDS), ACTIONS)

    def forward(self, graphs):
        return global_mean_pool(self.linear(graphs.attributes.float()), graphs.batch)


class Classifier(torch.nn.Module):
    """As in PyG's tutorial, it pools for itself."""

    def __init__(self):
        super().__init__()
        self.layer = GCNConv(NODE_FEATURES, ACTIONS)

    def forward(self, x, edge_index, batch):
        return global_mean_pool(self.layer(x, edge_index), batch)


class BatchClassifier(Classifier):
    def forward(self, data):
        return super().forward(data.x, data.edge_index, data.batch)


NETWORKS = {
    "its own pooling": Classifier,
    "x from the batch": BatchClassifier,
    "lazy layers": lambda: GraphSAGE(-1, 8, 2, ACTIONS),
    "a model with no use for edge features": lambda: GAT(NODE_FEATURES, 8, 2, ACTIONS, v2=True),
    "such a layer": lambda: TransformerConv(NODE_FEATURES, ACTIONS),
    "a whole batch": BagOfWords,
    "a model with dropout": lambda: GCN(NODE_FEATURES, 8, 2, ACTIONS, dropout=0.5),
    "edge features": lambda: GAT(NODE_FEATURES, 8, 2, ACTIONS, edge_dim=EDGE_FEATURES),
    "edge types": lambda: RGCNConv(NODE_FEATURES, ACTIONS, EDGE_FEATURES, num_bases=2),
}


@pytest.mark.parametrize("make", NETWORKS.values(), ids=NETWORKS)
def test_a_network_of_ones_own_trains_plays_travels_and_loads(make, tmp_path):
    untrained = Agent(network=make())
    before = untrained.q_values(start(RIGHT))
    agent = briefly(agent=untrained, out=tmp_path).agent
    after = agent.q_values(start(RIGHT))
    assert untrained.q_values(start(RIGHT)) == before != after
    assert geokit.solve(RIGHT, strategy="dqn", model=agent).value == 15
    for copy in (pickle.loads(pickle.dumps(agent)), load_agent(tmp_path / "agent", network=make())):
        assert copy.q_values(start(RIGHT)) == pytest.approx(after)
    with pytest.raises(ValueError, match="pass network="):
        load_agent(tmp_path / "agent")


def test_a_lazy_network_needs_no_pass_before_it_is_shown_and_trained(tmp_path):
    agent = Agent(network=GraphSAGE(-1, 8, 2, ACTIONS))
    assert "GraphSAGE" in repr(agent)
    assert same_weights(briefly(agent=agent, out=tmp_path), briefly(agent=agent))


def test_no_batch_to_learn_from_is_a_lone_graph():
    graphs = [logic_graph(start(one)).to_data() for one in FEW[:9]]
    assert sorted(map(len, islice(minibatches(graphs, 4, Random(0)), 2))) == [4, 5]


def test_weights_fit_no_network_but_their_own(tmp_path):
    def deep(layers):
        return GCN(NODE_FEATURES, ACTIONS, layers)

    briefly(agent=Agent(network=deep(3)), out=tmp_path)
    with pytest.raises(ValueError, match="do not fit this network"):
        load_agent(tmp_path / "agent", network=deep(2))
    with pytest.raises(ValueError, match="differs in your network, features, reward"):
        briefly(agent=Agent(network=deep(2)), out=tmp_path)
    with pytest.warns(UserWarning, match="its network cannot be compared with yours"):
        briefly(agent=Agent(network=deep(3)), out=tmp_path)


def test_fine_tuning_is_resumed_from_the_same_weights_alone(tmp_path):
    first = briefly(agent=load_agent("dqn-reference"), out=tmp_path)
    assert same_weights(first, briefly(agent=load_agent("dqn-reference"), out=tmp_path))
    with pytest.raises(ValueError, match="differs in your network, features, reward"):
        briefly(agent=load_agent("dqn-reference-seed1"), out=tmp_path)


def test_features_change_nothing_else():
    def the_same(state):
        return logic_graph(state).to_data()

    def with_x(state):
        return the_same(state).update({"x": torch.ones(1)})

    assert same_weights(briefly(BRIEF.but(seed=3), features=the_same), briefly(BRIEF.but(seed=3)))
    with pytest.raises(ValueError, match="pass a network too"):
        briefly(features=with_x)
    with pytest.raises(ValueError, match="has its features already"):
        briefly(agent="dqn", features=the_same)


def test_outputs_keep_the_order_of_the_theorems_as_they_were_given():
    names = ["pythagoras", "thales"]
    config = BRIEF.but(imitation_steps=30, learning_rate=0.02)
    agent = briefly(config, problems=[RIGHT], agent=Agent(names, network=GCN(NODE_FEATURES, 8, 1, 2))).agent
    assert list(agent.theorems) == names and agent.q_table([start(RIGHT)]).argmax() == 0
    (episode,) = play(agent, [start(RIGHT)], select(names), epsilon=0, steps=1, chance=Random(0))
    assert episode.state.solved


def test_a_network_of_the_wrong_size_is_named():
    with pytest.raises(ValueError, match=f"{ACTIONS} theorems, but its output has the shape"):
        Agent(network=GCN(NODE_FEATURES, 8, 1, 3)).q_values(start(RIGHT))


def test_features_of_ones_own_are_all_that_the_network_sees(tmp_path):
    def wordless(state):
        graph = logic_graph(state).to_data()
        graph.attributes[:] = False
        return graph

    agent = briefly(agent=Agent(width=8, features=wordless), out=tmp_path).agent
    other_goal = geokit.Problem.from_dict(problem("Triangle(ABC) <C=90 |AC|=9 |AB|=15 ?|BC|"))
    assert agent.q_values(start(RIGHT)) == pytest.approx(agent.q_values(start(other_goal)), abs=1e-5)
    with pytest.raises(ValueError, match="own features, wordless"):
        load_agent(tmp_path / "agent")
    assert load_agent(tmp_path / "agent", features=wordless).q_values(start(RIGHT)) == agent.q_values(start(RIGHT))


def test_a_reward_of_ones_own_is_what_the_agent_earns(tmp_path):
    def flat(before, after):
        return 0.0

    run = briefly(reward=flat, out=tmp_path)
    assert run.metrics[-1]["reward"] == 0 and not same_weights(run, briefly())
    with pytest.raises(ValueError, match="differs in your network, features, reward"):
        briefly(out=tmp_path)
    with pytest.warns(UserWarning, match="its reward cannot be compared with yours"):
        briefly(reward=flat, out=tmp_path)


def test_fine_tuning_keeps_what_was_learned_and_takes_in_a_new_theorem():
    mine = Theorem("mine", "Mine", "Pythagoras again.", rules=geokit.THEOREMS["pythagoras"].rules)
    shipped = load_agent().q_values(start(RIGHT))
    config = BRIEF.but(learning_rate=1e-5)
    tuned = briefly(config, agent="dqn", theorems=[*geokit.THEOREMS, mine]).agent
    q_values = tuned.q_values(start(RIGHT))
    assert q_values.pop("mine") == pytest.approx(0, abs=0.02)
    assert q_values != shipped and q_values == pytest.approx(shipped, abs=0.05)
    assert tuned.config.width == load_agent().config.width and load_agent().q_values(start(RIGHT)) == shipped
    with pytest.warns(UserWarning, match="the library has no mine"):
        assert set(briefly(config, agent=tuned).agent.theorems) == set(geokit.THEOREMS)


def test_a_scorer_of_ones_own_orders_the_search():
    def cosines_only(state, q_values):
        return {"law_of_cosines": q_values["law_of_cosines"]}

    solution = geokit.solve(RIGHT, strategy="dqn", scorer=cosines_only)
    assert (solution.theorems, solution.tried) == (("law_of_cosines",), 1)
    with pytest.raises(ValueError, match="scorer must return"):
        geokit.solve(RIGHT, strategy="dqn", scorer=lambda state, q_values: [1.0])
    with pytest.raises(ValueError, match="'pithagoras', which is no theorem"):
        geokit.solve(RIGHT, strategy="dqn", scorer=lambda state, q_values: {"pithagoras": 1.0})
    every = dict.fromkeys(geokit.THEOREMS, 0.0)
    assert geokit.solve(RIGHT, strategy="dqn", theorems=["pythagoras"], scorer=lambda state, q: every).value == 15


def test_metrics_go_to_tensorboard_and_pandas(tmp_path):
    run = briefly(problems=FEW, tensorboard=tmp_path)
    logged = EventAccumulator(str(tmp_path)).Reload().Scalars("loss")
    frame = run.to_pandas()
    assert [event.step for event in logged] == list(frame.step)
    assert [event.value for event in logged] == pytest.approx(list(frame.loss))
