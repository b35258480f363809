"""An agent is a Q-network with the names of the theorems that its outputs stand for."""

from __future__ import annotations

import copy
import inspect
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parameter import is_lazy
from torch_geometric.data import Batch, Data

from geokit.engine import State
from geokit.engine.effort import count_passes
from geokit.learning.checkpoints import Checkpoint, choose_device, find_checkpoint, load_checkpoint, save_checkpoint
from geokit.learning.config import TrainingConfig
from geokit.learning.literals import LiteralNetwork
from geokit.learning.loading import Vocabulary, in_vocabulary, load_shared, some_of, warn_of_new_words
from geokit.learning.network import QNetwork
from geokit.learning.padding import batches_by_size
from geokit.learning.pooled import Pooled, node_features
from geokit.theorems import FOR_CLUBS, THEOREMS

__all__ = ["Agent", "load_agent"]

Features: TypeAlias = Callable[[State], Data]

NETWORKS: dict[str, type[QNetwork | LiteralNetwork]] = {"graph": QNetwork, "literals": LiteralNetwork}
UNFAMILIAR = 0.0  # the Q-value of a theorem that the agent never met: above the useless, below the promising
LAST_RESORT = -2.0  # in its place for the club theorems and the chases, which few problems need: below the useless
BEYOND_SCHOOL = {name for name, theorem in THEOREMS.items() if theorem.chases or theorem in FOR_CLUBS}
OUTPUT_LAYERS = ("head.3.weight", "head.3.bias", "votes.3.weight", "votes.3.bias")  # with a row for each theorem
BATCH = 64


class Agent:
    """A new agent is untrained. `card` is whatever training has to say about it, and is saved with it.

    `network` is a module of your own, from a PyG `Batch` to [graph, theorem], or from `(x, edge_index)` to
    [node, theorem]. `features` is your own function from a state to the `Data` that the network reads.
    """

    def __init__(
        self,
        theorems: Iterable[str] = THEOREMS,
        *,
        reads: str = "graph",
        layers: int = 3,
        heads: int = 4,
        width: int = 64,
        votes: bool = False,
        seed: int = 0,
        network: nn.Module | None = None,
        features: Features | None = None,
    ) -> None:
        if reads not in NETWORKS:
            raise ValueError(f"an agent reads {' or '.join(map(repr, NETWORKS))}, not {reads!r}")
        if min(layers, heads, width) < 1 or width % heads:
            raise ValueError(
                f"a network needs a layer, and a width that its heads divide: not {layers=} {heads=} {width=}"
            )
        self.theorems = tuple(theorems)
        size: dict[str, Any] = {"layers": layers, "heads": heads, "width": width, "votes": votes}
        self.shape = {"reads": reads, **size}
        self.card: dict[str, Any] = {}
        self.features = features or NETWORKS[reads].encode
        self.own = {}  # the names of the parts that are the user's code, which no file can hold
        if features is not None:
            self.own["features"] = name_of(features)
        if network is None:
            with torch.random.fork_rng(devices=[]):
                torch.default_generator.manual_seed(seed)
                network = NETWORKS[reads](len(self.theorems), **size)
        else:
            self.own["network"] = name_of(network)
            if "edge_index" in inspect.signature(network.forward).parameters:
                network = Pooled(network)
        self.network: Any = network.eval()
        self._inputs: WeakKeyDictionary[State, Data] = WeakKeyDictionary()

    def q_values(self, state: State) -> dict[str, float]:
        """How promising each theorem is: toward 1 if it should solve the problem, −1 if it should add nothing."""
        return dict(zip(self.theorems, self.q_table([state])[0].tolist()))

    def probabilities(self, state: State) -> dict[str, float]:
        """Eq. 8: the softmax of the Q-values."""
        q = torch.from_numpy(self.q_table([state])[0])
        return dict(zip(self.theorems, q.softmax(0).tolist()))

    def attention(self, state: State) -> np.ndarray:
        """[layer, head, i, j]: how much node i of `logic_graph(state)` attends to node j. Node 0 is [GRAPH]."""
        if not isinstance(self.network, QNetwork):
            raise ValueError(
                "only the graph transformer has attention over the graph, and this agent has another network"
            )
        with torch.no_grad():
            return self.network.attention(self.batch([self.encode(state)])).cpu().numpy()

    def q_table(self, states: Sequence[State], theorems: Sequence[str] | None = None) -> np.ndarray:
        """A row of Q-values for each state, and a column for each theorem: by default, the agent's own."""
        table = self.predict([self.encode(state) for state in states]).numpy()
        if theorems is None:
            return table
        columns = {name: column for column, name in enumerate(self.theorems)}
        if unknown := [name for name in theorems if name not in columns]:
            warnings.warn(
                f"this agent was trained without {some_of(unknown)}, so a fixed Q-value stands in", stacklevel=1
            )
            stand_ins = [LAST_RESORT if name in BEYOND_SCHOOL else UNFAMILIAR for name in unknown]
            table = np.hstack([table, np.tile(np.array(stand_ins, table.dtype), (len(table), 1))])
            columns |= {name: column for column, name in enumerate(unknown, len(self.theorems))}
        return table[:, [columns[name] for name in theorems]]

    def encode(self, state: State) -> Data:
        """The network's input, kept for as long as the state lives."""
        if state not in self._inputs:
            inputs = self.features(state)
            if "x" in inputs and "network" not in self.own:
                raise ValueError("these features have an x, which geokit's networks do not read: pass a network too")
            self._inputs[state] = inputs
        return self._inputs[state]

    def forward(self, inputs: Sequence[Data], network: nn.Module | None = None) -> Tensor:
        """One batch through the network, or through a copy of it.

        On a CUDA device that has bfloat16, geokit's networks use it below their Q heads. Yours is left to choose.
        """
        network = network or self.network
        batch = self.batch(inputs)
        if "network" in self.own:
            if "node_type" in batch and "attributes" in batch:
                batch.x = node_features(batch)
            q = network(batch)
        elif self.device.type == "cuda" and _has_bfloat16():
            with torch.autocast("cuda", torch.bfloat16):
                q = network(batch).float()
        else:
            q = network(batch)
        if q.shape != (len(inputs), len(self.theorems)):
            wanted = f"a Q-value for each of {len(inputs)} graphs and {len(self.theorems)} theorems"
            raise ValueError(f"the network must give {wanted}, but its output has the shape {list(q.shape)}")
        return q

    def predict(self, inputs: Sequence[Data]) -> Tensor:
        """Q-values for any number of inputs, with no gradient."""
        count_passes(len(inputs))
        with torch.inference_mode():
            if len(inputs) == 1:
                return self.forward(inputs).cpu()
            table = torch.empty(len(inputs), len(self.theorems))
            for rows in batches_by_size(inputs, range(len(inputs)), BATCH):
                table[rows] = self.forward([inputs[i] for i in rows]).cpu()
        return table.clone()

    def batch(self, inputs: Sequence[Data]) -> Data:
        """PyG's batch, on the network's device. Making one costs as much as a pass, so a lone graph goes as it is."""
        device = self.device
        if len(inputs) == 1 and isinstance(self.network, QNetwork) and device.type == "cpu":
            return inputs[0]
        return Batch.from_data_list(list(inputs)).to(device, non_blocking=device.type == "cuda")

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    # The rest describes, copies, saves and loads an agent.

    def __repr__(self) -> str:
        size = sum(parameter.numel() for parameter in self.network.parameters() if not is_lazy(parameter))
        parts = self.own if "network" in self.own else self.shape | self.own
        return f"<Agent: {size:,} parameters, {len(self.theorems)} theorems, {parts}>"

    def __getstate__(self) -> dict[str, Any]:
        """How it reaches a worker process: on the CPU, and without the inputs that it keeps."""
        return vars(self) | {"network": copy.deepcopy(self.network).cpu(), "card": dict(self.card), "_inputs": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _inputs=WeakKeyDictionary())

    def copy(self, theorems: Iterable[str] | None = None) -> Agent:
        """A copy on the CPU. With other `theorems`, those that are new to it begin at a Q-value of 0."""
        theorems = self.theorems if theorems is None else tuple(theorems)
        if theorems == self.theorems:
            return copy.copy(self)
        if "network" in self.own:
            raise ValueError(f"the outputs of your network stand for its {len(self.theorems)} theorems: train on those")
        twin = Agent(theorems, **self.shape, features=self.features if self.own else None)
        twin.card = dict(self.card)
        before, after = dict.fromkeys(OUTPUT_LAYERS, self.theorems), dict.fromkeys(OUTPUT_LAYERS, theorems)
        twin.load_weights(self.network.state_dict(), before, after)
        return twin

    @property
    def config(self) -> TrainingConfig:
        """How it was trained: `train(agent.config)` trains it again."""
        if "training" not in self.card:
            raise ValueError("this agent has not been trained")
        settings = self.card["training"] | {"theorems": self.theorems}
        return TrainingConfig(**{name: value for name, value in settings.items() if name not in ("data", "own")})

    @property
    def vocabulary(self) -> Vocabulary:
        return getattr(self.network, "VOCABULARY", {})

    def save(self, path: str | Path) -> Path:
        return save_checkpoint(path, "dqn", *self.to_checkpoint())

    def to_checkpoint(self) -> Checkpoint:
        config = {"network": self.shape, "own": self.own, **self.card, "vocabulary": self.vocabulary}
        tensors = {name: tensor.cpu() for name, tensor in self.network.state_dict().items()}
        return Checkpoint(tensors, self.theorems, config)

    @staticmethod
    def from_checkpoint(checkpoint: Checkpoint, **own: Any) -> Agent:
        tensors, theorems, config = checkpoint
        for part, name in config.get("own", {}).items():
            if own.get(part) is None:
                raise ValueError(f"this agent has its own {part}, {name}, and a file holds no code: pass {part}=...")
        agent = Agent(theorems, **config["network"], **own)
        agent.card = {key: value for key, value in config.items() if key not in ("network", "own", "vocabulary")}
        agent.load_weights(tensors, config["vocabulary"], agent.vocabulary)
        return agent

    def load_weights(self, tensors: dict[str, Tensor], saved: Vocabulary, current: Vocabulary) -> None:
        names = [name for name in tensors if not name.startswith("optimizer.")]
        self.network.load_state_dict({name: in_vocabulary(name, tensors[name], saved, current) for name in names})


def load_agent(
    model: str | Path | Agent = "dqn",
    *,
    device: str | None = None,
    network: nn.Module | None = None,
    features: Features | None = None,
) -> Agent:
    """A shipped agent by name, a checkpoint by its path, or "untrained". Each is loaded once, and shared.

    With a `device`, such as "cuda" or "auto", it is a copy of your own on that device. An agent that was trained with
    your `network` or `features` needs them again.
    """
    if isinstance(model, Agent):
        agent = model
    elif network is not None or features is not None:
        agent = _read_agent(find_checkpoint(model, "dqn"), network=network, features=features)
    elif model == "untrained":
        agent = _untrained()
    else:
        agent = load_shared(_read_agent, model, "dqn")
    if device is not None:
        agent = agent.copy()
        agent.network.to(choose_device(device))
    return agent


def name_of(code: object) -> str:
    """Of a function, or else of an object's class."""
    return getattr(code, "__name__", type(code).__name__)


@cache
def _untrained() -> Agent:
    return Agent()


@cache
def _has_bfloat16() -> bool:
    return torch.cuda.is_bf16_supported(including_emulation=False)


def _read_agent(path: Path, **own: Any) -> Agent:
    checkpoint = load_checkpoint(path, "dqn")
    try:
        agent = Agent.from_checkpoint(checkpoint, **own)
    except (LookupError, TypeError, RuntimeError) as error:
        if own.get("network") is not None:
            raise ValueError(f"the weights in {path} do not fit this network ({error})") from error
        raise ValueError(f"{path} is damaged: its weights do not fit its config ({error}): train it again") from error
    warn_of_new_words(path, checkpoint.config["vocabulary"], agent.vocabulary)
    return agent
