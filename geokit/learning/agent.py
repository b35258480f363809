"""An agent is a Q-network with the names of the theorems that its outputs stand for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Batch, Data

from geokit.engine import State
from geokit.learning.checkpoints import Checkpoint, choose_device, load_checkpoint, save_checkpoint
from geokit.learning.config import TrainingConfig
from geokit.learning.literals import LiteralNetwork
from geokit.learning.loading import in_vocabulary, load_shared
from geokit.learning.network import QNetwork
from geokit.learning.padding import batches_by_size
from geokit.theorems import FOR_CLUBS, THEOREMS

__all__ = ["Agent", "load_agent"]

NETWORKS: dict[str, type[QNetwork | LiteralNetwork]] = {"graph": QNetwork, "literals": LiteralNetwork}
UNFAMILIAR = 0.0  # the Q-value of a theorem that the agent never met: above the useless, below the promising
LAST_RESORT = -2.0  # in its place for the club theorems and the chases, which few problems need: below the useless
BEYOND_SCHOOL = {name for name, theorem in THEOREMS.items() if theorem.chases or theorem in FOR_CLUBS}
BATCH = 64


class Agent:
    """A new agent is untrained. `card` is whatever training has to say about it, and is saved with it."""

    def __init__(
        self,
        theorems: Iterable[str] = THEOREMS,
        *,
        reads: str = "graph",
        layers: int = 3,
        heads: int = 4,
        width: int = 64,
        seed: int = 0,
    ) -> None:
        if reads not in NETWORKS:
            raise ValueError(f"an agent reads {' or '.join(map(repr, NETWORKS))}, not {reads!r}")
        if min(layers, heads, width) < 1 or width % heads:
            raise ValueError(
                f"a network needs a layer, and a width that its heads divide: not {layers=} {heads=} {width=}"
            )
        self.theorems = tuple(theorems)
        self.shape = {"reads": reads, "layers": layers, "heads": heads, "width": width}
        self.card: dict[str, Any] = {}
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.network = NETWORKS[reads](len(self.theorems), layers=layers, heads=heads, width=width)
        self._inputs: WeakKeyDictionary[State, Data] = WeakKeyDictionary()

    def q_values(self, state: State) -> dict[str, float]:
        """How promising each theorem is: near 1 if it should solve the problem, under 0 if it should add nothing."""
        return dict(zip(self.theorems, self.q_table([state])[0].tolist()))

    def probabilities(self, state: State) -> dict[str, float]:
        """Eq. 8: the softmax of the Q-values."""
        q = torch.from_numpy(self.q_table([state])[0])
        return dict(zip(self.theorems, q.softmax(0).tolist()))

    def attention(self, state: State) -> np.ndarray:
        """[layer, head, i, j]: how much node i of `logic_graph(state)` attends to node j. Node 0 is [GRAPH]."""
        if not isinstance(self.network, QNetwork):
            raise ValueError("this agent reads literals, so it has no attention over the graph")
        with torch.no_grad():
            return self.network.attention(self._batch([self.encode(state)])).cpu().numpy()

    def q_table(self, states: Sequence[State], theorems: Sequence[str] | None = None) -> np.ndarray:
        """A row of Q-values for each state, and a column for each theorem: by default, the agent's own."""
        table = self.predict([self.encode(state) for state in states]).numpy()
        if theorems is None:
            return table
        columns = dict.fromkeys(BEYOND_SCHOOL, -2) | {name: column for column, name in enumerate(self.theorems)}
        table = np.hstack([table, np.full((len(table), 2), [LAST_RESORT, UNFAMILIAR], table.dtype)])  # -2 and -1
        return table[:, [columns.get(name, -1) for name in theorems]]

    def encode(self, state: State) -> Data:
        """The network's input, kept for as long as the state lives."""
        if state not in self._inputs:
            self._inputs[state] = self.network.encode(state)
        return self._inputs[state]

    def forward(self, inputs: Sequence[Data]) -> Tensor:
        """One batch through the network, in mixed precision on a CUDA device that has it."""
        batch = self._batch(inputs)
        mixed = batch.ptr.is_cuda and torch.cuda.is_bf16_supported(including_emulation=False)
        with torch.autocast("cuda" if mixed else "cpu", torch.bfloat16, enabled=mixed):
            return self.network(batch)

    @torch.no_grad()
    def predict(self, inputs: Sequence[Data]) -> Tensor:
        """Q-values for any number of inputs, with no gradient."""
        table = torch.empty(len(inputs), len(self.theorems))
        for rows in batches_by_size(inputs, range(len(inputs)), BATCH):
            table[rows] = self.forward([inputs[i] for i in rows]).cpu()
        return table

    def _batch(self, inputs: Sequence[Data]) -> Batch:
        return Batch.from_data_list(inputs).to(next(self.network.parameters()).device)

    # The rest describes, saves and loads an agent.

    def __repr__(self) -> str:
        size = sum(parameter.numel() for parameter in self.network.parameters())
        return f"<Agent: {size:,} parameters, {len(self.theorems)} theorems, {self.shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent.from_checkpoint, (self.to_checkpoint(),)  # how it reaches a worker process, on the CPU

    @property
    def config(self) -> TrainingConfig:
        """How it was trained: `train(agent.config)` trains it again."""
        if "training" not in self.card:
            raise ValueError("this agent has not been trained")
        settings = self.card["training"] | {"theorems": self.theorems}
        settings.pop("data", None)
        return TrainingConfig(**settings)

    def save(self, path: str | Path) -> Path:
        return save_checkpoint(path, "dqn", *self.to_checkpoint())

    def to_checkpoint(self) -> Checkpoint:
        config = {"network": self.shape, **self.card, "vocabulary": self.network.VOCABULARY}
        tensors = {name: tensor.cpu() for name, tensor in self.network.state_dict().items()}
        return Checkpoint(tensors, self.theorems, config)

    @staticmethod
    def from_checkpoint(checkpoint: Checkpoint) -> Agent:
        tensors, theorems, config = checkpoint
        agent = Agent(theorems, **config["network"])
        agent.card = {key: value for key, value in config.items() if key not in ("network", "vocabulary")}
        network = agent.network
        weights = {
            name: in_vocabulary(name, tensors[name], config["vocabulary"], network.VOCABULARY)
            for name in network.state_dict()
        }
        network.load_state_dict(weights)
        return agent


def load_agent(model: str | Path | Agent = "dqn", *, device: str | None = None) -> Agent:
    """A shipped agent by name, a checkpoint by its path, or "untrained". Each is loaded once, and shared.

    With a `device`, such as "cuda" or "auto", it is a copy of your own on that device.
    """
    if device is not None:
        agent = Agent.from_checkpoint(load_agent(model).to_checkpoint())
        agent.network.to(choose_device(device))
        return agent
    if isinstance(model, Agent):
        return model
    if model == "untrained":
        return _untrained()
    return load_shared(_read_agent, model, "dqn")


@cache
def _untrained() -> Agent:
    return Agent()


def _read_agent(path: Path) -> Agent:
    checkpoint = load_checkpoint(path, "dqn")
    try:
        return Agent.from_checkpoint(checkpoint)
    except (LookupError, TypeError, RuntimeError) as error:
        raise ValueError(f"{path} is damaged: its weights do not fit its config ({error}): train it again") from error
