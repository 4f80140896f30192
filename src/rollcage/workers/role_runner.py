"""All the seats of one role inside a collector: choose their actions, and write their rows to the tape."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rollcage.data.infos import encode_info
from rollcage.envs.buffers import LABEL, LEVEL_KEY, NOBODY, Columns, SeatBuffers, label_of
from rollcage.envs.positions import TURN
from rollcage.errors import BadValue
from rollcage.nets.distribution import Distribution
from rollcage.policies.last_actions import LastActions
from rollcage.policies.traced import Step, quickest_step
from rollcage.spaces.actions import numpy_choice
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import LARGEST, read_number
from rollcage.workers.messages import Job, Player
from rollcage.workers.tape import JournalEntry

_NOBODY = np.int16(NOBODY)
_MOST_SEATS = 0.75


class _Group(NamedTuple):
    """The columns in which one player decides on this tick."""

    id: int
    player: Player
    step: Step
    extras: list[tuple[str, np.ndarray]]  # where on the tape each goes
    columns: np.ndarray | None = None  # None for all of them, which needs no gathering


class RoleRunner:
    """Each tick, `decide` fills in the seats' actions, the games step, and `commit` writes what came of it."""

    def __init__(
        self, job: Job, role: int, copies: int, tape: Arrays, add_to_journal: Callable[[JournalEntry], None]
    ) -> None:
        self.job = job
        self.role = role
        self.tape = tape
        self.add_to_journal = add_to_journal
        self.seats_per_copy = len(job.spec.seats(role))
        self.columns = copies * self.seats_per_copy
        self.buffers = buffers = SeatBuffers(job.spec.roles[role], self.columns)
        self.players = {index: player for index, player in enumerate(job.players) if player.role == role}
        self.states = {index: player.actor.initial_state(self.columns) for index, player in self.players.items()}
        self._has_state = any(self.states.values())
        # Only where nobody else acts, nothing is kept from step to step, and no user's function would be called.
        actors = [player.actor for player in self.players.values()]
        is_alone = len(actors) == 1 and actors[0].inputs is not None
        self._may_act_for_idle_seats = is_alone and not self._has_state and not job.searches_by
        self.turns = np.empty(self.columns, object)  # each seat's `Turn`, in a job that searches
        self.distribution = Distribution(buffers.codec)
        self.extra_noise = max((player.actor.extra_noise for player in self.players.values()), default=0)
        self.noise = np.zeros((job.ticks, self.columns, self.distribution.width + self.extra_noise), np.float32)
        inputs = job.inputs[role]
        self.inputs = inputs if inputs and inputs.changed else None
        self.prepared = buffers.obs
        self._agents: np.ndarray | None = None  # whose each column is, where a policy must be told
        if buffers.role.agents:
            self._agents = buffers.final[AGENT_LEAF][:] = np.arange(self.columns) % self.seats_per_copy
        self._last_actions = LastActions(buffers.role) if buffers.role.last_actions else None
        self._stored = [(name, tape[f"obs/{name}"]) for name in buffers.obs]
        self._whole_groups = [
            _Group(index, player, quickest_step(player.actor, self.columns), _places_for_extras(player, tape))
            for index, player in self.players.items()
        ]
        self._seeds = tape.get("seed")
        self._raw = [name for name in buffers.obs if f"obs/raw/{name}" in tape]
        self.seated = np.zeros(self.columns, np.int16)  # the player who holds each seat
        self._grouped_for = b""  # the seats that were deciding when the groups were made
        self._player_row = np.zeros(self.columns, np.int16)
        self._groups: list[_Group] = []
        # What `info` brought, by column.
        self._bonus: dict[int, float] = {}
        self._sums: dict[int, dict[str, float]] = {}
        self.labels: dict[int, str | None] = {}
        self._ended_labels: dict[int, str | None] = {}
        self._label_key = job.label_key or LEVEL_KEY
        self._infos: dict[int, Any] = {}
        self._final_infos: dict[int, Any] = {}
        self._shown_infos: dict[int, Any] = {}
        if job.keep_infos or job.shaping_key or job.tracked_keys or job.label_key or job.levels:
            buffers.on_info = self._read_info
            buffers.on_time_out = self._make_info_final

    def columns_of(self, copies: slice) -> Columns:
        return Columns(self.buffers, slice(copies.start * self.seats_per_copy, copies.stop * self.seats_per_copy))

    def note_new_seating(self) -> None:
        self._grouped_for = b""

    def draw_noise(self, columns: slice, rng: np.random.Generator) -> None:
        """Each instance has its own generator, so a run doesn't depend on how they are shared among workers."""
        noise = self.noise[:, columns]
        noise[:] = self.distribution.draw_noise(rng, *noise.shape[:2], extra=self.extra_noise)

    def rewind(self) -> None:
        """Begin a tape with what the seats see now."""
        self.tape["ending"].fill(0)
        self.tape["mask"].fill(True)
        if "bonus" in self.tape:
            self.tape["bonus"].fill(0)
        self.buffers.reward.fill(0)
        self._infos = self._shown_infos | self._infos
        self.show(0)

    def decide(self, tick: int) -> None:
        buffers = self.buffers
        tape = self.tape
        buffers.begin_tick()
        mask = buffers.mask if buffers.masked else None
        for index, player, step, stored_extras, columns in self._groups:
            obs = self.prepared if player.learns else buffers.obs
            if player.searches_by:
                obs = obs | {TURN: self.turns}
            noise = None if player.greedy else self.noise[tick]
            if columns is None:
                actions, extras, self.states[index] = step(obs, mask, self.states[index], noise)
                if buffers.actions:
                    buffers.actions = buffers.codec.for_game(actions, numpy_choice)
                else:
                    buffers.rows[:] = actions
                tape["action"][tick] = actions
                for name, stored in stored_extras:
                    stored[tick] = extras[name]
                continue
            state = self.states[index]
            actions, extras, after = step(
                {name: array[columns] for name, array in obs.items()},
                None if mask is None else mask[columns],
                {name: array[columns] for name, array in state.items()},
                None if noise is None else noise[columns],
            )
            for name, array in after.items():
                state[name][columns] = array
            if buffers.actions:
                for column, action in zip(columns.tolist(), buffers.codec.for_game(actions, numpy_choice), strict=True):
                    buffers.actions[column] = action
            else:
                buffers.rows[columns] = actions
            tape["action"][tick, columns] = actions
            for name, stored in stored_extras:
                stored[tick, columns] = extras[name]

    def commit(self, tick: int) -> None:
        """Write what the tick brought, and what the seats see next."""
        buffers = self.buffers
        tape = self.tape
        tape["reward"][tick] = buffers.reward
        buffers.reward.fill(0)
        if self._last_actions:
            self._note_actions(self._last_actions, tick)
        if buffers.has_finals or buffers.shows_finals:
            self._commit_endings(tick)
        if self._bonus:
            tape["bonus"][tick, list(self._bonus)] = list(self._bonus.values())
            self._bonus.clear()
        while buffers.withdrawn:
            tape["player"][tick, buffers.withdrawn.pop()] = NOBODY
        self.show(tick + 1)

    def show(self, tick: int) -> None:
        buffers = self.buffers
        tape = self.tape
        if buffers.has_beginnings:
            self._begin_episodes()
        if self._agents is not None:  # each time, because an empty seat is wiped
            buffers.obs[AGENT_LEAF][:] = self._agents
        if self.inputs:
            self.prepared = self.inputs.prepare(np, buffers.obs)
            for name in self._raw:
                tape[f"obs/raw/{name}"][tick] = buffers.obs[name]
        for name, stored in self._stored:
            stored[tick] = self.prepared[name]
        if buffers.masked:
            tape["mask"][tick] = buffers.mask
        if buffers.deciding.tobytes() != self._grouped_for:
            self._regroup()
        tape["player"][tick] = self._player_row
        if self._seeds is not None:
            self._seeds[tick] = buffers.match_seed
        if self._infos or self._shown_infos:
            self._shown_infos = self._infos
            self._infos = {}
            self.add_to_journal(JournalEntry("infos", tick, self.role, self._shown_infos))

    def note_unmoved(self, tick: int, columns: slice, match_began: int) -> None:
        """Seats that were paid in a match that ended before their first move, as when a rival folds at once."""
        buffers = self.buffers
        began = buffers.began[columns]
        has_moved = (began >= match_began) & (began < buffers.clock)
        if len(paid := np.flatnonzero((buffers.unpaid[columns] != 0) & ~has_moved) + columns.start):
            values = {column: (float(buffers.unpaid[column]), int(self.seated[column])) for column in paid.tolist()}
            self.add_to_journal(JournalEntry("unmoved", tick, self.role, values))
            buffers.unpaid[paid] = 0

    def wipe(self, columns: slice) -> None:
        """Empty the seats of an instance that has failed or stopped."""
        self.buffers.wipe(columns)
        gone = range(columns.start, columns.stop)
        self._shown_infos = {column: info for column, info in self._shown_infos.items() if column not in gone}
        self._infos = {column: info for column, info in self._infos.items() if column not in gone}

    def save(self) -> Any:
        """Between rollouts: what it keeps of the episodes under way."""
        return copy.deepcopy((self.states, self._sums, self._shown_infos))

    def restore(self, saved: Any) -> None:
        self.states, self._sums, self._shown_infos = copy.deepcopy(saved)
        self._infos = {}
        self._final_infos = {}
        self._bonus.clear()
        self.buffers.has_beginnings = False

    def _note_actions(self, last_actions: LastActions, tick: int) -> None:
        """For the learners, who read them as part of the observation."""
        buffers = self.buffers
        has_decided = self.tape["player"][tick, :, None] != NOBODY
        after = last_actions.after(np, buffers.obs, self.tape["action"][tick])
        for name in reversed(last_actions.names):  # each takes the place of the one before
            np.copyto(buffers.obs[name], after[name], where=has_decided)
            buffers.final[name][:] = buffers.obs[name]

    def _begin_episodes(self) -> None:
        buffers = self.buffers
        buffers.has_beginnings = False
        if not (self._has_state or self._sums or self._last_actions):
            return
        columns = np.flatnonzero(buffers.began == buffers.clock)
        for name in buffers.role.action_leaves:
            buffers.obs[name][columns] = 0
        for state in self.states.values():
            for array in state.values():
                array[columns] = 0
        for column in self._sums.keys() & columns.tolist():
            del self._sums[column]

    def _regroup(self) -> None:
        deciding = self.buffers.deciding
        self._grouped_for = deciding.tobytes()
        self._player_row = np.where(deciding, self.seated, _NOBODY)
        # Next-step autoreset leaves a few seats idle on most ticks. Acting for those too is quicker than picking.
        if self._may_act_for_idle_seats and np.count_nonzero(deciding) >= _MOST_SEATS * self.columns:
            self._groups = self._whole_groups
            return
        self._groups = []
        for group in self._whole_groups:
            columns = (self._player_row == group.id).nonzero()[0]
            if len(columns):
                self._groups.append(group if len(columns) == self.columns else group._replace(columns=columns))

    def _commit_endings(self, tick: int) -> None:
        buffers = self.buffers
        self.tape["ending"][tick] = buffers.ending
        if buffers.has_finals:
            self._commit_finals(tick)
        if buffers.numbers or buffers.on_info:
            self._commit_last_infos(tick)
        buffers.clear_endings()

    def _commit_finals(self, tick: int) -> None:
        tape = self.tape
        columns = self.buffers.ending.nonzero()[0]
        final = {name: array.take(columns, axis=0) for name, array in self.buffers.final.items()}
        for name in self._raw:
            tape[f"final/raw/{name}"][tick, columns] = final[name]
        if self.inputs:
            final = self.inputs.prepare(np, final)
        for name, array in final.items():
            tape[f"final/{name}"][tick, columns] = array

    def _commit_last_infos(self, tick: int) -> None:
        buffers = self.buffers
        columns = buffers.ending.nonzero()[0]
        numbers = buffers.numbers
        buffers.numbers = {}
        if tracked := dict.fromkeys(self.job.tracked_keys, 0.0):
            numbers = {each: numbers.get(each, {}) | tracked | self._sums.pop(each, {}) for each in columns.tolist()}
        for column in columns.tolist() if self.job.label_key or self.job.levels else ():
            labels = self._ended_labels if column in self._ended_labels else self.labels
            numbers[column] = numbers.get(column, {}) | {LABEL: labels.pop(column, None)}
        if numbers:
            self.add_to_journal(JournalEntry("numbers", tick, self.role, numbers))
        if self._final_infos:
            self.add_to_journal(JournalEntry("final infos", tick, self.role, self._final_infos))
            self._final_infos = {}

    def _make_info_final(self, column: int) -> None:
        if column in self._infos:
            self._final_infos[column] = self._infos.pop(column)

    def _read_label(self, column: int, info: Any, is_final: bool) -> None:
        if not is_final and self.buffers.ending[column]:  # the next episode has begun before this tick is written
            self._ended_labels.setdefault(column, self.labels.pop(column, None))
        if isinstance(info, Mapping) and self._label_key in info:
            self.labels[column] = label_of(info[self._label_key])

    def _read_info(self, column: int, info: Any, is_final: bool) -> None:
        """Runs at once, because a game may reuse the dict."""
        job = self.job
        if job.keep_infos:
            infos = self._final_infos if is_final else self._infos
            infos[column] = encode_info(info)
        if job.label_key or job.levels:
            self._read_label(column, info, is_final)
        is_first = self.buffers.began[column] == self.buffers.clock  # and so has earned nothing
        if is_first or not isinstance(info, Mapping):
            return
        if job.shaping_key in info:
            self._bonus[column] = self._bonus.get(column, 0.0) + _number_at(info, job.shaping_key)
        for key in job.tracked_keys:
            if key in info:
                sums = self._sums.setdefault(column, {})
                sums[key] = sums.get(key, 0.0) + _number_at(info, key)


def _places_for_extras(player: Player, tape: Arrays) -> list[tuple[str, np.ndarray]]:
    """Another learner of the role may have made the tape's wider."""
    widths = player.actor.extras if player.learns else {}
    return [(name, tape[f"extras/{name}"][..., :width]) for name, width in widths.items() if width]


def _number_at(info: Mapping[Any, Any], key: Any) -> float:
    value = read_number(info[key], f"value of info['{key}']")
    if not abs(value) < LARGEST:
        raise BadValue(f"info['{key}'] is {value}.", "Return a finite number, or leave the key out on that step.")
    return value
