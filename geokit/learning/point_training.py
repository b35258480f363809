"""Training the ranking of auxiliary points, in two rounds.

The heuristic picks the first points to label, and a network learns from those. That network picks the next, which finds
more useful points and shows it its own mistakes. The ranking learns from both.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import Batch
from torch_geometric.utils import scatter, softmax
from tqdm import tqdm

from geokit.datasets.constructed import chased
from geokit.engine.auxiliary.proposing import proposals
from geokit.engine.auxiliary.ranking import by_landings
from geokit.learning.checkpoints import choose_device
from geokit.learning.point_graph import Encoder, PointGraph
from geokit.learning.point_labels import Label, distinct, labels_for, statements_of
from geokit.learning.point_ranker import PointNetwork, PointRanker
from geokit.parallel import parallel_map
from geokit.search.options import require_whole
from geokit.storage import exclusive

HELD_OUT_EVERY = 6  # of the figures that have statements


@dataclass(frozen=True)
class PointsConfig:
    figures: int = 21_000
    first_round: int = 100  # statements
    draws: int = 4  # of six points, for a statement in each round
    layers: int = 2
    width: int = 32
    epochs: int = 8
    batch: int = 8  # statements
    learning_rate: float = 3e-3
    weight_decay: float = 0.1
    seed: int = 0  # of the final network: the data is the same for all
    device: str = "auto"

    def __post_init__(self) -> None:
        for name in ("figures", "first_round", "draws", "width", "epochs", "batch"):
            require_whole(name, getattr(self, name), 1)


GUIDE = PointsConfig(epochs=10)  # the first network, which is fixed so that its labels can be kept


def example(statement: str, labels: Iterable[Label]) -> PointGraph | None:
    """The graph of a statement's labelled proposals, with `useful` for each. None if none is."""
    labels = list(labels)
    useful = {(kind, points) for kind, points, is_useful in labels if is_useful}
    if not useful:
        return None
    _, state = chased(statement)
    found = proposals(state.figure)
    by_name = {(one.kind, " ".join(one.points)): one for one in found}
    names = [name for name in dict.fromkeys((kind, points) for kind, points, _ in labels) if name in by_name]
    if useful.isdisjoint(names):  # the labels are from a run of other code
        return None
    graph = Encoder(state, found).graph([by_name[name] for name in names])
    graph.useful = torch.tensor([name in useful for name in names])
    return graph


def ranking_loss(scores: Tensor, graphs: Batch) -> Tensor:
    """Cross-entropy between each statement's softmax and an even choice among its useful points."""
    statement = graphs.proposals_batch
    surprise = -softmax(scores, statement, num_nodes=graphs.num_graphs).clamp(min=1e-12).log()
    useful = graphs.useful.float()
    share = useful / scatter(useful, statement, dim_size=graphs.num_graphs)[statement]
    return (share * surprise).sum() / graphs.num_graphs


def fit(examples: Sequence[PointGraph], config: PointsConfig) -> PointRanker:
    """The training loop. The network comes back on the CPU, where a search's single graphs are quickest."""
    if not examples:
        raise ValueError("no generated statement was proved with a point: ask for more figures")
    device = choose_device(config.device)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)  # `torch.manual_seed` would reseed the GPUs too
        network = PointNetwork(config.layers, config.width).to(device)
    optimiser = torch.optim.AdamW(network.parameters(), config.learning_rate, weight_decay=config.weight_decay)
    starts = range(0, len(examples), config.batch)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, config.epochs * len(starts))
    chance = Random(config.seed)
    for _ in range(config.epochs):
        order = chance.sample(examples, len(examples))
        for first in starts:
            graphs = Batch.from_data_list(order[first : first + config.batch], follow_batch=["proposals"]).to(device)
            optimiser.zero_grad()
            ranking_loss(network(graphs), graphs).backward()
            optimiser.step()
            schedule.step()
    return PointRanker(network.cpu().eval())


def train_points(
    config: PointsConfig | None = None, *, checkpoints: str | Path | None = None, progress: bool = False, **spread: Any
) -> PointRanker:
    """Generate, label and train. `spread` is `jobs` or `cluster`.

    The data is kept in the folder `checkpoints`, so a stopped run carries on, and another seed only trains.
    """
    config = config or PointsConfig()
    choose_device(config.device)  # a missing one is refused before the figures are made, not after
    seconds: dict[str, float] = {}

    def stage(name: str, function: Callable[[Any], Any], items: Sequence[Any], settings: Any = None) -> list[Any]:
        journal = Path(checkpoints, f"{name}.jsonl") if checkpoints else None
        results = parallel_map(partial(_timed, function), items, journal=journal, settings=settings, **spread)
        timed = list(tqdm(results, desc=name, total=len(items), leave=False, disable=not progress))
        seconds[name] = round(sum(spent for _, spent in timed), 1)
        return [result for result, _ in timed]

    with exclusive(checkpoints):
        figures = list(distinct(stage("figures", statements_of, range(config.figures))))
        held_out = [statements[0] for statements in figures[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]]
        del figures[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
        statements = [statement for figure in figures for statement in figure]

        settings: dict[str, Any] = {"draws": config.draws}
        opening = statements[: config.first_round]
        first = stage("first-labels", partial(labels_for, by_landings, config.draws), opening, settings)
        guide, seconds["first-network"] = _timed(partial(_learn, opening, first), replace(GUIDE, device=config.device))
        settings["first_round"] = len(opening)
        second = stage("second-labels", partial(labels_for, guide, config.draws), statements, settings)
        labels = [one + other for one, other in zip(first, second)] + second[len(first) :]
        ranker, seconds["network"] = _timed(partial(_learn, statements, labels), config)
    ranker.training |= asdict(config) | {"device": choose_device(config.device).type}
    ranker.training |= {"cpu_seconds": seconds, "held_out": held_out}
    return ranker


def _learn(statements: list[str], labels: list[list[Label]], config: PointsConfig) -> PointRanker:
    examples = [graph for graph in map(example, statements, labels) if graph is not None]
    ranker = fit(examples, config)
    ranker.training["statements"] = len(examples)
    ranker.training["labelled"] = sum(len(graph.useful) for graph in examples)
    ranker.training["useful"] = sum(int(graph.useful.sum()) for graph in examples)
    return ranker


def _timed(function: Callable[[Any], Any], item: Any) -> tuple[Any, float]:
    began = time.process_time()
    result = function(item)
    return result, round(time.process_time() - began, 3)
