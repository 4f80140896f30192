"""Play saved policies: scores, cross-play tables, recordings and videos."""

import contextlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

from rollcage.collect.job import Job, Order, Player, Seating
from rollcage.collect.ledger import EpisodeSummary
from rollcage.envs.imports import anchored, split_file_name
from rollcage.errors import InputError
from rollcage.play.notices import Notices
from rollcage.play.opening import EVALUATION, choose_copies, open_pool
from rollcage.play.reopening import source_of_run
from rollcage.play.roster import Roster, check_fits, match_agents
from rollcage.play.stream import Played, Stream
from rollcage.policies.saved import SavedPolicy
from rollcage.settings import agents
from rollcage.settings.agents import PolicySettings
from rollcage.settings.loading import build_settings, flatten, merge
from rollcage.settings.tree import RecordSettings, Settings
from rollcage.spaces.spec import GameSpec
from rollcage.store.checkpoints import Checkpoint, Checkpoints
from rollcage.store.run import find_run, pick_policy

TICKS = 64
_LONG_MATCH = 50_000  # ticks
_PLAYING_SETTINGS = (
    "env_args",
    "envs",
    "workers",
    "ray",
    "faults",
    "time_limit",
    "action_repeat",
    "out_of_bounds",
    "track",
)

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Evaluation:
    """The scores of some whole matches."""

    episodes: int
    mean_return: float
    returns: list[float]
    """One per match: the mean over the episodes of the run's own policies, or of all agents if those sat out."""
    mean_length: float
    by_agent: dict[str, float]
    by_policy: dict[str, float]
    info: dict[str, float]
    """Means of the numbers in each episode's last `info`, and of tracked keys."""
    faults: int


def evaluate(
    run: PathLike,
    env: Any = None,
    episodes: int = 10,
    *,
    seed: int = 0,
    best: bool = False,
    sample: bool | None = None,
    seats: Mapping[str, Any] | None = None,
    record: PathLike | None = None,
    video: PathLike | None = None,
    render: bool = False,
    **settings: Any,
) -> Evaluation:
    """Play whole matches with a run's latest checkpoint.

    Args:
        run: The run's folder.
        env: The game, if it isn't the run's own or can't be found from the run.
        episodes: How many matches. Each copy has a quota, so that short ones aren't favoured.
        seed: Seeds the games and any sampling.
        best: Play the best checkpoint instead.
        sample: Sample actions. By default Dreamer does, while PPO and clones take the likeliest.
        seats: Agent names or patterns to who plays them instead: another run's folder, one of this run's policies,
            "random", or a function or its `file.py:name`.
        record: A new folder to save the episodes in.
        video: An MP4 or GIF file to write, of one copy playing every match.
        render: Open the game's window.
        **settings: Changes to how the game is run, such as `env_args`, `envs`, `workers` or `time_limit`.
    """
    if not isinstance(episodes, int) or episodes < 1:
        raise InputError(f"Can't play {episodes!r} episodes.\n  Ask for at least one.")
    if video and render:
        raise InputError("A game either draws to a window or returns frames.\n  Use --video or --render, not both.")
    path = find_run(run)
    notices = Notices("")
    checkpoint = Checkpoints(path).load(best, warn=notices.warn)
    resolved = _playing_settings(checkpoint, settings, seed, is_another_game=env is not None)
    source = source_of_run(path, resolved, checkpoint.details.get("source", {}), env)
    source.render_mode, notices.game = "human" if render else "rgb_array" if video else None, source.label
    with open_pool(source, resolved, notices) as pool, contextlib.ExitStack() as outputs:
        spec, most = pool.describe(seed)
        cast = _Cast(spec, resolved, checkpoint, path, seats or {}, best, sample)
        job = Job(spec, cast.players, TICKS, (None,) * len(spec.roles), tracked_keys=tuple(resolved.track))
        job = replace(job, keep_infos=bool(record), render="window" if render else "frames" if video else None)
        copies = choose_copies(
            resolved.envs if "envs" in settings else None, resolved.envs or 8, spec, most, source.label
        )
        copies = 1 if job.render else min(copies, -(-episodes // len(spec.agents)) if spec.endless else episodes)
        watchers: list[Callable[[Played], None]] = []
        if record:
            from rollcage.store.episodes import Recorder

            recorder = outputs.enter_context(
                Recorder.in_new_folder(Path(record), job, copies, RecordSettings(enabled=True))
            )
            watchers.append(lambda played: recorder.write(played.rollout))
        if video:
            from rollcage.play.video import Video

            watchers.append(outputs.enter_context(Video(Path(video), job)).add)
        stream = Stream(
            pool,
            job,
            copies,
            resolved.workers or pool.site.cores(),
            (EVALUATION, seed),
            notices,
            resolved.out_of_bounds,
        )
        matches = play_matches(stream, cast.lineup, episodes, notices, watchers)
    return summarise(matches, spec, cast.own, notices.faults)


def cross_play(runs: Sequence[PathLike], env: Any = None, episodes: int = 10, **options: Any) -> list[list[Evaluation]]:
    """Seat every run with every other. Row r, column c has run r as the first agent and run c as all the others.

    The game and its settings are the first run's. `options` are those of `evaluate`.
    """
    paths = [find_run(run) for run in runs]
    names = Checkpoints(paths[0]).load().game.agents
    if len(names) < 2:
        raise InputError(f"Cross-play needs several agents, but {paths[0]} has one.\n  Evaluate each run by itself.")
    return [
        [evaluate(paths[0], env, episodes, seats={names[0]: row, "*": column}, **options) for column in paths]
        for row in paths
    ]


def play_matches(
    stream: Stream,
    lineup: tuple[Seating, ...],
    count: int,
    notices: Notices,
    watchers: Iterable[Callable[[Played], None]] = (),
    weights: Any = None,
) -> list[list[EpisodeSummary]]:
    """The episodes of `count` whole matches. A match that a fault cuts short is played again."""
    spec, copies = stream.job.spec, stream.copies
    # In an endless game each agent plays matches of its own, so each gets a quota.
    places = [(copy, agent) for agent in (spec.agents if spec.endless else [""]) for copy in range(copies)]
    quota = {place: len(range(index, count, len(places))) for index, place in enumerate(places)}
    under_way, matches, idle_ticks = defaultdict[int, list[EpisodeSummary]](list), [], 0
    while any(quota.values()):
        left = Counter[int]()
        for (copy, _), remaining in quota.items():
            left[copy] += remaining
        played = stream.next(Order(lineup, weights or {}, {copy: left[copy] for copy in range(copies)}))
        stream.pool.strict, weights = False, None
        for watch in watchers:
            watch(played)
        for episode in played.episodes:
            under_way[episode.match].append(episode)
        for copy, match in played.rollout.finished:
            ended = under_way.pop(match, [])
            place = copy, ended[0].agent if spec.endless else ""
            if quota[place]:
                matches.append((place, -quota[place], ended))
                quota[place] -= 1
        idle_ticks = 0 if played.rollout.finished else idle_ticks + stream.job.ticks
        if idle_ticks > _LONG_MATCH:
            notices.warn(f"No match has ended in {_LONG_MATCH:,} steps. If they never do, --set time_limit=N.")
    return [ended for *_, ended in sorted(matches, key=lambda match: match[:2]) if ended]


def summarise(matches: list[list[EpisodeSummary]], spec: GameSpec, own: Iterable[str], faults: int) -> Evaluation:
    own, every = set(own), [episode for match in matches for episode in match]
    scored = [[episode for episode in match if episode.policy in own] or match for match in matches]
    returns = [fmean(episode.total_reward for episode in match) for match in scored]

    def means(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
        groups = defaultdict(list)
        for name, value in pairs:
            groups[name].append(value)
        return {name: fmean(values) for name, values in sorted(groups.items())}

    by_agent = means((episode.agent, episode.total_reward) for episode in every)
    return Evaluation(
        episodes=len(matches),
        mean_return=fmean(returns),
        returns=returns,
        mean_length=fmean(episode.length for episode in every),
        by_agent={agent: by_agent[agent] for agent in spec.agents if agent in by_agent},
        by_policy=means((episode.policy, episode.total_reward) for episode in every),
        info=means(pair for match in scored for episode in match for pair in episode.info.items()),
        faults=faults,
    )


def _playing_settings(checkpoint: Checkpoint, changes: Mapping[str, Any], seed: int, is_another_game: bool) -> Settings:
    # A cluster that trained the run may be long gone, and evaluation is light.
    saved = checkpoint.config | ({"ray": None, "workers": None} if checkpoint.config.get("ray") else {})
    if is_another_game:
        saved["workers"] = None
    settings = build_settings(saved, changes, {"seed": seed})
    for key in flatten(merge(changes)):
        if key.split(".")[0] not in (*_PLAYING_SETTINGS, "policies"):
            raise InputError(
                f"Setting '{key}' has no effect on evaluation.\n  These do: {', '.join(_PLAYING_SETTINGS)}."
            )
    return settings


class _Cast:
    """The players of one evaluation: the run's own lineup, with any guests in their seats."""

    def __init__(
        self,
        spec: GameSpec,
        settings: Settings,
        checkpoint: Checkpoint,
        run: Path,
        seats: Mapping[str, Any],
        best: bool,
        sample: bool | None,
    ) -> None:
        self._spec, self._best = spec, best
        self._saved, self.own = dict(checkpoint.policies), list(checkpoint.trained)
        policies, lineup = dict(settings.policies), list(settings.lineup)
        if seats:
            usual = Roster(spec, policies, lineup)
            guests = match_agents(spec, dict(zip(seats, seats, strict=True)))
            names = {
                agent: usual.usual_name(index) if guest is None else self._invite(seats[guest], index, policies, run)
                for index, (agent, guest) in enumerate(zip(spec.agents, guests, strict=True))
            }
            policies = {name: each for name, each in policies.items() if name in names.values()}
            lineup = [agents.Seating(seats=names)]
        roster, players = Roster(spec, policies, lineup), list[Player]()
        for name, member in roster.members.items():
            if member.settings.kind in ("random", "function"):
                players.append(roster.scripted_player(member))
                continue
            versions = [saved for key, saved in self._saved.items() if key.partition("#")[0] == name]
            if not versions:
                sides = f"trained on: {checkpoint.game}\n  the game:   {spec}"
                raise InputError(
                    f"{run} has no policy '{name}' for this game's agents.\n  {sides}\n  Choose one with --seat."
                )
            for saved in versions:
                check_fits(saved, spec.roles[member.role], f"Policy '{name}' of {run}")
                actor = saved.actor()
                samples = actor.samples_in_play if sample is None else sample
                greedy = not samples if member.settings.kind == "learning" else member.settings.deterministic
                players.append(Player(name, member.role, actor, greedy))
        self.players = tuple(players)
        ids = {name: [index for index, player in enumerate(players) if player.name == name] for name in roster.members}
        self.lineup = roster.lineup(ids, checkpoint.steps, settings.steps or 1)

    def _invite(self, guest: Any, agent: int, policies: dict[str, PolicySettings], run: Path) -> str:
        """Add a guest to the policies, and return its name."""
        if isinstance(guest, str) and (guest in self._saved or guest in policies):
            return guest
        role = self._spec.role_of[agent]
        suffix = f" ({self._spec.agents[self._spec.seats(role)[0]]})" if len(self._spec.roles) > 1 else ""
        if guest == "random":
            policies[name := f"random{suffix}"] = PolicySettings(kind="random")
        elif callable(guest) or (isinstance(guest, str) and split_file_name(guest)):
            name = (
                guest.rpartition(":")[2] if isinstance(guest, str) else getattr(guest, "__name__", "function")
            ) + suffix
            policies[name] = PolicySettings(kind="function", function=guest if callable(guest) else anchored(guest))
        else:
            path = find_run(guest)
            key, saved = self._policy_for(path, agent)
            name = (str(path) if key is None else f"{path}:{key}").replace("#", "_")
            self._saved[name] = saved
            self.own += [name] * (path.resolve() == run.resolve())
        return name

    def _policy_for(self, run: Path, agent: int) -> tuple[str | None, SavedPolicy]:
        checkpoint = Checkpoints(run).load(self._best)
        name = None
        if len(checkpoint.trained) > 1:
            settings = build_settings(checkpoint.config)
            name = Roster(self._spec, settings.policies, settings.lineup).usual_name(agent)
        return name, pick_policy(checkpoint, name, run)
