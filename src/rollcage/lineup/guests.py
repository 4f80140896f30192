"""The lineup of an evaluation: a stored run's own, with any guests in their seats."""

import itertools
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rollcage.console.messages import say
from rollcage.envs.loading.names import anchored, split_file_name
from rollcage.errors import InputError, brief, suggestion
from rollcage.lineup.lineup import SLOT, Lineup, LineupPolicy, match_agents, spec_for
from rollcage.lineup.stored import counterpart, fitted
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import RunFolder
from rollcage.runs.policy import pick_policy
from rollcage.settings.agents import PolicySettings, SeatingSettings
from rollcage.settings.loading import build_settings
from rollcage.settings.tree import Settings
from rollcage.spaces.game import GameSpec


@dataclass(frozen=True)
class StoredLineup:
    """A lineup, with the weights of every policy in it."""

    lineup: Lineup
    weights: dict[str, list[SavedPolicy]]
    own: list[str]  # the policies that the run trained, whose scores are the ones that count

    @property
    def spec(self) -> GameSpec:
        policies = self.lineup.policies
        roles = ((policies[name].role, saved.role) for name, each in self.weights.items() for saved in each)
        return spec_for(self.lineup.spec, roles)


def stored_lineup(
    spec: GameSpec, settings: Settings, checkpoint: Checkpoint, run: Path, guests: Mapping[Any, Any], best: bool
) -> StoredLineup:
    """`guests` maps agents, or patterns of them, to a policy's name, a function, "random" or another run."""
    policies = _PolicyFinder(spec, settings, checkpoint, run, best)
    lineup = Lineup(spec, settings.policies, settings.lineup)
    if spec.can_grow and lineup.policies.keys() & checkpoint.trained:
        unmet = [each for each in lineup.learning if each.name not in checkpoint.policies]
        for policy in unmet:
            say(f"The run hadn't met '{policy.name}' by then, so that plays at random.")
        guests = {spec.agents[agent]: "random" for each in unmet for agent in each.agents} | dict(guests)
    if guests:
        lineup = policies.reseat(lineup, {str(key): guest for key, guest in guests.items()})
    weights = {name: policies.weights_of(each) for name, each in lineup.policies.items() if not each.is_scripted}
    return StoredLineup(lineup, weights, policies.own)


class _PolicyFinder:
    """Finds each guest and its weights, and gives it a name that no other policy has."""

    def __init__(self, spec: GameSpec, settings: Settings, checkpoint: Checkpoint, run: Path, best: bool) -> None:
        self.own = list(checkpoint.trained)
        self._spec = spec
        self._checkpoint = checkpoint
        self._run = run
        self._best = best
        self._policies = dict(settings.policies)
        self._saved = dict(checkpoint.policies)
        self._origins: dict[str, Path] = {}  # of the guests that are other runs
        self._visited = {run.resolve(): checkpoint}

    def reseat(self, usual: Lineup, guests: Mapping[str, Any]) -> Lineup:
        spec = self._spec
        self._policies |= {name: policy.settings for name, policy in usual.policies.items()}
        keys = match_agents(spec, {key: key for key in guests})
        names = [
            usual.usual_name(agent) if key is None else self._invite(guests[key], agent)
            for agent, key in enumerate(keys)
        ]
        seated = {name: each for name, each in self._policies.items() if name in names}
        return Lineup(spec, seated, [SeatingSettings(seats=dict(zip(spec.agents, names, strict=True)))])

    def weights_of(self, policy: LineupPolicy) -> list[SavedPolicy]:
        """One set, or one for each snapshot."""
        versions = [saved for key, saved in self._saved.items() if key.partition(SLOT)[0] == policy.name]
        if not versions:
            problem = f"{self._run} has no policy '{policy.name}' for this game's agents."
            sides = f"trained on: {self._checkpoint.game}", f"the game:   {self._spec}"
            raise InputError("\n  ".join([problem, *sides, "Choose one with --seat."]))
        origin = self._origins.get(policy.name, self._run)
        return [fitted(saved, self._spec.roles[policy.role], policy.name, origin) for saved in versions]

    def _invite(self, guest: Any, agent: int) -> str:
        """Add a guest to the policies, and return its name."""
        if isinstance(guest, str) and (guest in self._policies or guest in self._checkpoint.trained):
            return guest
        if isinstance(guest, str) and guest == "random":
            return self._add(guest, PolicySettings(kind="random"))
        if callable(guest):
            return self._add(getattr(guest, "__name__", "function"), PolicySettings(kind="function", function=guest))
        if not isinstance(guest, str | os.PathLike):
            raise InputError(f"Can't seat {brief(guest)}.\n  {self._choices()}")
        if isinstance(guest, str) and not Path(guest).expanduser().is_dir():
            module, _, function = guest.rpartition(":")
            if split_file_name(guest) or all(part.isidentifier() for part in (*module.split("."), function)):
                return self._add(function, PolicySettings(kind="function", function=anchored(guest)))
            if guest.isidentifier():
                hint = suggestion(guest, [*self._policies, "random"])
                raise InputError(f"Can't seat '{guest}'.{hint}\n  {self._choices()}")
        return self._borrow(RunFolder.find(guest), agent)

    def _choices(self) -> str:
        names = ", ".join(dict.fromkeys([*self._policies, "random"]))
        return f"Give a run's folder, file.py:function, or one of: {names}."

    def _add(self, name: str, settings: PolicySettings) -> str:
        """Two functions may share a name, as all lambdas do."""
        names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
        return next(each for each in names if self._policies.setdefault(each, settings) == settings)

    def _borrow(self, folder: RunFolder, agent: int) -> str:
        run = Path(folder)
        if run.resolve() not in self._visited:
            self._visited[run.resolve()] = folder.checkpoint(self._best and not folder.named)
        checkpoint = self._visited[run.resolve()]
        key = None
        if len(checkpoint.trained) > 1:
            settings = build_settings(checkpoint.config)
            usual = Lineup(self._spec, settings.policies, settings.lineup).usual_name(agent)
            key = counterpart(checkpoint, usual, self._spec.roles[self._spec.role_of[agent]])
        name = (str(run) if key is None else f"{run}:{key}").replace(SLOT, "_")
        if name not in self._origins and (name in self._policies or name in self._saved or name in ("random", "past")):
            name = f"./{name}"  # a folder that is called what a policy is
        self._saved[name] = pick_policy(checkpoint, key, run)
        self._origins[name] = run
        if checkpoint is self._checkpoint:
            self.own.append(name)
        return name
