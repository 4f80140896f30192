"""Open whatever a run is given as data, and hand each episode to the policy that should learn from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from rollcage.algos.common.outliers import reward_bound
from rollcage.console.text import counted
from rollcage.data.demos import DemoDataset, Demonstration
from rollcage.data.episodes import Episode, godot, unity
from rollcage.data.episodes.columns import files_in
from rollcage.data.episodes.minari import data_folder, read_minari
from rollcage.data.episodes.reading import Recording, check_patterns, chosen
from rollcage.data.episodes.validation import EpisodeValidator, capacity_for, guess_role
from rollcage.data.refitting import SpaceAdapter
from rollcage.errors import InputError, Mismatch, brief
from rollcage.policies.last_actions import LastActions
from rollcage.runs.folder import CONFIG, EPISODES
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.cloning import HUMAN
from rollcage.settings.tree import Settings
from rollcage.spaces.game import AGENT_LEAF, GameSpec, Role
from rollcage.spaces.spec import name_some
from rollcage.training.trainable import Setup

_OUTDATED = "take actions that the game no longer has"
_NOT_HUMAN = "weren't played by a person"


@dataclass
class DemoSource:
    """Episodes to learn from, from any source, not yet read."""

    label: str
    # The spaces that the data itself declares.
    game: GameSpec | None
    # Given the game and its roles that may learn from them, each episode with words that say which it is.
    read: Callable[[GameSpec, list[Role]], Iterable[tuple[str, Episode]]]
    # Lets them be read more than once.
    keep: Callable[[], None] = lambda: None

    def capacity(self, spec: GameSpec) -> int:
        """The slots that this game's lists need, so that no demonstrated item is dropped."""
        if not spec.capacity:
            return 0
        if self.game:
            return max(spec.capacity, self.game.capacity)
        roles = [role.as_declared() for role in spec.roles]
        self.keep()
        episodes = [episode for _, episode in self.read(spec, roles)]
        return max(spec.capacity, *(capacity_for(episodes, role.observation) for role in roles))


class GivenEpisodes:
    """Episodes built in Python. A generator's are given only once, unless they are kept first."""

    def __init__(self, episodes: Any) -> None:
        is_many = isinstance(episodes, Iterable) and not isinstance(episodes, Mapping)
        self._episodes: Iterable[Any] = episodes if is_many else [episodes]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._episodes)

    def keep(self) -> None:
        self._episodes = list(self._episodes)


class OnlineDemonstrations:
    """The demonstrations of a run that also plays."""

    def __init__(self, setup: Setup, episodes: Any) -> None:
        self._setup = setup
        self.data = open_data(setup.settings, episodes, has_game=True)
        self._datasets: dict[str, DemoDataset] = {}
        self._filled: dict[str, DemoDataset] = {}

    def fill(self, spec: GameSpec, datasets: dict[str, DemoDataset]) -> dict[str, DemoDataset]:
        """By policy, for those that have any. They are read once, though a fall back to the CPU asks again."""
        if self._filled:
            return self._filled
        self._datasets = datasets
        self._filled = distribute(self.data, spec, self._setup, datasets)
        for name, demos in self._filled.items():
            if ALGORITHMS[self._setup.settings.algo].replays:
                self._limit_rewards(demos)
            episodes = counted(demos.episodes, "demonstration")
            self._setup.console.tell(f"Policy '{name}' also learns from {episodes}, of {demos.steps:,} steps.")
        return self._filled

    def close(self) -> None:
        for demos in self._datasets.values():
            demos.close()

    def _limit_rewards(self, demos: DemoDataset) -> None:
        rewards = demos.rows["reward"]
        if bound := reward_bound(rewards, demos.whole().starts):
            rewards.clip(-bound, bound, out=rewards)
            self._setup.events.warn(
                "A few demonstrated rewards are over 1,000 times the usual size, and are learned from as "
                f"{bound:.3g}. Look for a glitch in the game."
            )


def open_data(settings: Settings, episodes: Any, has_game: bool) -> DemoSource:
    """Refuses what it can before the game is launched."""
    if episodes is not None:
        return _from_python(episodes, has_game)
    if settings.data is None:
        remedy = "Give --data a recording, a Minari data set or a demo file; in Python, also a list of Episode."
        raise InputError(f"Cloning needs episodes to learn from.\n  {remedy}")
    path = Path(settings.data)
    if folder := data_folder(path):
        role, stored = read_minari(folder)
        return DemoSource(str(path), _one_agent(role), lambda *_: _numbered(stored, path))
    is_ours = files_in(path) or (path / EPISODES).is_dir() or (path / CONFIG).is_file()
    files = [path] if path.is_file() and path.suffix != ".parquet" else _demo_files(path)
    if is_ours or not files:
        recording = Recording(path)
        recorded = ((f"episode {each.id} of {path}", each) for _, each in recording.episodes(infos=False))
        return DemoSource(str(path), recording.game, lambda *_: recorded)
    if not has_game:
        raise InputError(f"{path} doesn't say what its spaces are.\n  Name the game too, as godot:PATH or unity:PATH.")
    skipped = [key for key, encoder in settings.net.encoders.items() if encoder == "skip"]

    def read(spec: GameSpec, roles: list[Role]) -> Iterator[tuple[str, Episode]]:
        for file in files:
            is_unitys = file.suffix.lower() == unity.SUFFIX
            episodes = unity.read_demo(file, roles, spec.api) if is_unitys else godot.read_demos(file, roles, skipped)
            yield from _numbered(episodes, file)

    return DemoSource(str(path), None, read)


def _demo_files(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*") if each.suffix.lower() in (".json", unity.SUFFIX))


def distribute(
    data: DemoSource, spec: GameSpec, setup: Setup, by_policy: Mapping[str, DemoDataset]
) -> dict[str, DemoDataset]:
    """Fill the data sets, and return those that got any episode.

    An episode goes to its agent's policies. If the game has no such agent, it goes to every policy that it fits.
    """
    datasets = list(by_policy.values())
    wanted = setup.settings.bc
    importer = _EpisodeImporter(data, ALGORITHMS[setup.settings.algo].replays, setup.events.warn)
    unnamed = [demos for demos in datasets if any(chosen(agent, wanted.agents) for agent in demos.agents)]
    agents = set(spec.agents)
    policies: set[str] = set()
    counts = Counter[str]()
    has_human = False  # a person's episode has come, so the others are those of the person's partners and rivals
    roles = [demos.recorded_role for demos in unnamed or datasets]
    for index, (where, episode) in enumerate(data.read(spec, roles)):
        agent, policy = (None if name is None else str(name) for name in (episode.agent, episode.policy))
        agents.update([agent] if agent else ())
        policies.update([policy] if policy else ())
        is_chosen = (not agent or chosen(agent, wanted.agents)) and chosen(policy or "", wanted.policies)
        if is_chosen and policy == HUMAN and not wanted.policies and not has_human:
            has_human = True
            counts = Counter({_NOT_HUMAN: index} if index else {})
            for demos in datasets:
                demos.clear()
        if not is_chosen:
            counts["are left out by bc.agents or bc.policies"] += 1
        elif has_human and policy != HUMAN:
            counts[_NOT_HUMAN] += 1
        elif wanted.min_return is not None and episode.total_reward < wanted.min_return:
            counts["earned less than bc.min_return"] += 1
        elif agent in spec.agents and not any(agent in demos.agents for demos in datasets):
            counts["are of agents that no learning policy plays"] += 1
        else:
            own = [demos for demos in datasets if agent in demos.agents]
            match = -1 - index if episode.match is None else hash(episode.match)
            if not importer.add(episode, match, where, own or (datasets if agent else unnamed)):
                counts[_OUTDATED] += 1
    check_patterns("agent", wanted.agents, agents)
    check_patterns("policy", wanted.policies, policies)
    if not any(demos.episodes for demos in datasets):
        reasons = name_some(f"{count:,} {reason}" for reason, count in counts.items()) or "it has no steps"
        raise InputError(f"There is nothing to learn from in {data.label}: {reasons}.\n  Give it more episodes.")
    if counts[_NOT_HUMAN]:
        setup.console.tell(f"Taking only what a person played in {data.label}. For the rest too, set bc.policies='*'.")
    if counts[_OUTDATED]:
        setup.events.warn(f"Leaving out {counts[_OUTDATED]:,} of the episodes in {data.label}: they {_OUTDATED}.")
    filled = {name: demos for name, demos in by_policy.items() if demos.episodes}
    for demos in filled.values():
        demos.finish()
    return filled


class _EpisodeImporter:
    """Reads each episode for the policies that might take it."""

    def __init__(self, data: DemoSource, needs_rewards: bool, warn: Callable[[str], None]) -> None:
        self._data = data
        self._needs_rewards = needs_rewards
        self._warn = warn
        self._validator = cache(EpisodeValidator)
        self._adapter = cache(SpaceAdapter)

    def add(self, episode: Episode, match: int, where: str, datasets: list[DemoDataset]) -> bool:
        """False if it is from an earlier version of the game, and can't be fitted to today's."""
        refusals = []
        for demos in datasets:
            try:
                demonstration = self._read(episode, demos.recorded_role)
            except Mismatch as mismatch:
                refusals.append(mismatch)
            else:
                self._store(demonstration, episode.agent, match, where, demos)
        if not refusals or len(refusals) < len(datasets):
            return True
        old = self._recorded_role(episode)
        changed = [demos for demos in datasets if demos.recorded_role != old]
        related = [demos for demos in changed if old and self._adapter(old, demos.recorded_role).has_overlap]
        if not old or not related:
            raise Mismatch(refusals[0].problem, refusals[0].remedy, where)
        for demos in related:
            self._warn(
                f"{self._data.label} was recorded with other spaces than the game has now. What matches is used, and "
                f"values that it lacks count as zero.\n  recorded: {old}\n  the game: {demos.recorded_role}"
            )
            if not (refitted := self._adapter(old, demos.recorded_role).refit(self._read(episode, old))):
                return False
            self._store(refitted, episode.agent, match, where, demos)
        return True

    def _read(self, episode: Episode, role: Role) -> Demonstration:
        validator = self._validator(role)
        demonstration = validator.read(episode)
        for warning in validator.overflows:
            self._warn(warning)
        return demonstration

    def _recorded_role(self, episode: Episode) -> Role | None:
        game = self._data.game
        if game and episode.agent in game.agents:
            return game.roles[game.role_of[game.agents.index(episode.agent)]].as_declared()
        return game.roles[0].as_declared() if game and len(game.roles) == 1 else None

    def _store(self, demonstration: Demonstration, agent: object, match: int, where: str, demos: DemoDataset) -> None:
        if not len(demonstration.actions):
            return
        if self._needs_rewards and demonstration.rewards is None:
            remedy = "Give each action's reward, or use --algo ppo or --algo bc, which need none."
            raise Mismatch("Replay needs a finite reward for every demonstrated action.", remedy, where)
        rows = len(demonstration.actions) + demonstration.has_final
        if demos.role.last_actions:
            last_actions = LastActions(demos.role).along(demonstration.actions, rows)
            demonstration = demonstration._replace(obs=demonstration.obs | last_actions)
        told_apart = demos.role.agents
        if not told_apart:
            demos.add(demonstration, match)
            return
        for name in [str(agent)] if str(agent) in told_apart else demos.agents:  # no agent's episode is every agent's
            obs = demonstration.obs | {AGENT_LEAF: np.full(rows, told_apart.index(name), np.int64)}
            demos.add(demonstration._replace(obs=obs), match)


def _from_python(episodes: Any, has_game: bool) -> DemoSource:
    given = episodes if isinstance(episodes, GivenEpisodes) else GivenEpisodes(episodes)
    game = None
    if not has_game:
        given.keep()
        if not (checked := [episode for _, episode in _numbered(given, "the data")]):
            raise InputError("The data has no episodes.\n  Give it at least one.")
        game = _one_agent(guess_role(checked))
    return DemoSource("the episodes given", game, lambda *_: _numbered(given, "the data"), given.keep)


def _numbered(episodes: Iterable[Any], source: object) -> Iterator[tuple[str, Episode]]:
    for number, episode in enumerate(episodes, 1):
        if not isinstance(episode, Episode):
            problem = f"Item {number} of {source} is {brief(episode)}."
            raise InputError(f"{problem}\n  Give a path, or a list of rollcage.Episode(observations, actions).")
        yield f"episode {number} of {source}", episode


def _one_agent(role: Role) -> GameSpec:
    return GameSpec.of("data", {"agent": role})
