"""GeoDRL's training (section 5.1.2): a teacher, imitation of the teacher, then deep Q-learning by Algorithm 1."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import smooth_l1_loss
from torch_geometric.data import Data

from geokit.learning.agent import Agent
from geokit.learning.config import TrainingConfig
from geokit.learning.demonstrations import demonstrations
from geokit.learning.environment import GeometryEnv
from geokit.learning.hindsight import imitation_loss, look_back
from geokit.learning.learner import Learner
from geokit.learning.memory import Experience, Move, ReplayBuffer, targets_of
from geokit.learning.rollouts import Episode, epsilon_greedy
from geokit.search.baselines import low_first

LEAST_PRIORITY = 0.01  # so that every state is still replayed now and then


class Round(NamedTuple):
    """What a round reports: who learned, its mean loss, and the means of the episodes that were played."""

    phase: str
    agent: Agent
    loss: float | None
    reward: float | None = None
    solved: float | None = None


class Trainer:
    """The student, its environment and its memory, and the loop that trains it: begin with `rounds`."""

    def __init__(self, config: TrainingConfig, agent: Agent, env: GeometryEnv, device: torch.device) -> None:
        self.config = config
        self.env = env
        self.teacher = Learner(agent.copy(), config, config.teacher_steps, device)
        self.student = Learner(agent, config, len(config.student_steps), device)
        self.target_network = copy.deepcopy(agent.network)
        self.memory = ReplayBuffer(env, config)
        self.episodes = 0  # played so far

    def rounds(self, done: int = 0) -> Iterator[Round]:
        """The three phases. A resumed run skips the rounds that are `done`."""
        config, teacher, student = self.config, self.teacher, self.student

        # 1. A teacher learns to predict low-first search's next theorem. Its play fills the memory.
        if done < 1:
            chance = self.chance("teacher")
            if config.teacher_steps:
                problems = self.env.openings[: config.teacher_problems]
                inputs, actions = demonstrations(teacher.agent, problems, self.env.theorems, low_first, config.seed)
                teacher.imitate(inputs, actions, config.teacher_steps, chance)
            means = self.q_learning(teacher.agent, config.imitation_episodes, 0, chance)
            yield Round("teacher", teacher.agent, teacher.mean_loss(), *means)

        # 2. The student learns Q-values from the teacher's transitions, before it plays.
        if done < 2:
            self.q_learning(student.agent, 0, config.imitation_steps, self.chance(0))
            yield Round("imitation", student.agent, student.mean_loss())

        # 3. The student plays, and learns as it goes.
        episodes = config.episodes_per_round or config.steps_per_round * config.moves_per_step  # enough for all steps
        for number in range(max(done - 2, 0), config.rounds):
            chance = self.chance(number + 1)
            means = self.q_learning(student.agent, episodes, config.steps_per_round, chance)
            yield Round("dqn", student.agent, student.mean_loss(), *means)

    def q_learning(self, player: Agent, episodes: int, steps: int, chance: Random) -> tuple[float, float]:
        """Algorithm 1, for so many episodes and gradient steps. Returns the mean total reward and the share solved."""
        config, env, memory = self.config, self.env, self.memory
        batches = memory.batches(chance)
        step = moves_made = 0
        totals, solved = [], []
        for _ in range(episodes):
            problem = self.episodes % len(env.problems)
            env.reset(options={"problem": problem})  # line 1
            episode, moves = Episode(env.state), list[Move]()
            over = False
            while not over and (actions := episode.untried(len(env.theorems))):  # line 4
                state = env.state
                if not moves or moves[-1].before is not state:
                    q_values = player.q_table([state])[0]  # line 5
                action = epsilon_greedy(q_values, actions, config.epsilon, chance)  # line 6
                _, reward, terminated, truncated, _ = env.step(action)  # line 7
                over = terminated or truncated  # lines 8–10
                episode.add(action, env.state)
                moves.append(Move(state, action, env.state, reward))
                for n in range(1, min(config.n_step, len(moves)) + 1):
                    memory.append(problem, moves[-n:])  # line 11
                moves_made += 1
                is_due = config.moves_per_step and moves_made % config.moves_per_step == 0
                if is_due and step < steps and len(memory) >= config.batch_size:  # line 12
                    self.update(*next(batches), step)  # line 13
                    step += 1
            if config.self_imitation and env.state.solved:
                look_back(memory, problem, moves)
            self.episodes += 1
            totals.append(sum(move.reward for move in moves))
            solved.append(env.state.solved)
            if not config.episodes_per_round and 0 < steps == step:
                break
        for left in range(step, steps):  # what the moves left no room for
            self.update(*next(batches), left)
        return round(fmean(totals or [0]), 4), round(fmean(solved or [0]), 4)

    def update(self, batch: list[Experience], weights: Tensor, step: int) -> None:
        """One gradient step on the SmoothL1 of the TD error: Q(s, a), less Eq. 7's target."""
        config, student = self.config, self.student
        if step % config.target_every == 0:
            self.target_network.load_state_dict(student.agent.network.state_dict())
        targets = targets_of(batch, self.value_of, config.gamma)
        q = student.q_values([experience.inputs for experience in batch])
        tried = ~targets.isnan()
        targets = torch.where(tried, targets, q.detach())  # an action that was not tried has no error
        losses = smooth_l1_loss(q, targets, reduction="none").sum(dim=1) / tried.sum(dim=1).clamp(min=1)
        if config.self_imitation:
            losses = losses + config.self_imitation * imitation_loss(q, batch)
        student.descend((weights.to(q.device) * losses).mean())
        if config.priorities:
            errors = (q.detach() - targets).abs().amax(dim=1)
            for experience, error in zip(batch, errors.tolist()):
                experience.priority = error + LEAST_PRIORITY

    @torch.no_grad()
    def value_of(self, graphs: list[Data]) -> Tensor:
        """max Q(s′, a′), by the target network: a copy that stays still, so that the student does not chase itself.

        In Double DQN the student chooses a′, and the target network only says what it is worth.
        """
        agent = self.student.agent
        q = agent.forward(graphs, self.target_network)
        chooser = agent.forward(graphs) if self.config.double else q
        return q.gather(1, chooser.argmax(dim=1, keepdim=True)).squeeze(1)

    @property
    def steps_done(self) -> int:
        return self.teacher.done + self.student.done

    def chance(self, label: int | str) -> Random:
        """Each round has its own random numbers, so that a resumed run equals an unbroken one."""
        chance = Random(f"{self.config.seed} {label}")
        torch.default_generator.manual_seed(chance.getrandbits(32))  # for dropout, in a network that has it
        return chance
