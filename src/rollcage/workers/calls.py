"""Reach the game's own methods and attributes, in whichever workers hold it."""

import pickle
from collections.abc import Callable, Mapping
from typing import Any

from rollcage.errors import InputError, RollcageError, RunError
from rollcage.settings.curriculum import Draw
from rollcage.workers.bench import Bench
from rollcage.workers.messages import Called, MethodCall, MissingName, Simulating
from rollcage.workers.slots import Slot, SlotState
from rollcage.workers.supervisor import Supervisor, WaitOptions


class NoSuchName(InputError):
    """The game lacks a method or an attribute."""


class GameCalls:
    """Each waits for any rollout in progress."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._label = supervisor.source.label
        self._settable: set[tuple[str, bool]] = set()  # names, and whether for each episode

    def has(self, name: str) -> bool:
        """Whether the game, or a wrapper of it, has this method or attribute."""
        try:
            self.require(name)
        except NoSuchName:
            return False
        return True

    def require(self, name: str) -> None:
        """Raises NoSuchName unless it `has` it."""
        self._ask_one(MethodCall(name, None, any_copy=True))

    def call_one(self, name: str, *args: Any, copy: int | None = None) -> Any:
        """Call a method of one copy, by default of any that works, and return its answer.

        Raises NoSuchName, or RunError if the method does.
        """
        return self._ask_one(MethodCall(name, args, copy, any_copy=copy is None))

    def call_all(self, name: str, *args: Any) -> dict[int, Any]:
        """As `call_one`, for every copy. The answers are by copy, without those that are down after a fault."""
        with self._supervisor.turn:
            return self._ask(MethodCall(name, args))

    def require_settable(self, values: Mapping[str, Any]) -> None:
        """Raises InputError unless the game can take these attributes. A value may be a `Draw`."""
        for name, value in values.items():
            is_drawn = isinstance(value, Draw)
            if (name, is_drawn) not in self._settable:
                self._ask_one(MethodCall(name, None, any_copy=True, to_set="each episode" if is_drawn else "once"))
                self._settable.add((name, is_drawn))

    def set_attributes(self, values: Mapping[str, Any]) -> None:
        """Each copy gets them before its next episode, in this job and later ones, and whenever it is rebuilt."""
        self.require_settable(values)
        with self._supervisor.turn:
            self._supervisor.attributes = self._supervisor.attributes.with_values(values)

    def simulate(self, function: Simulating, seconds: float) -> Any:
        """What the function makes of the first instance, or None after a fault.

        It ends that instance's match, so a new job comes next. Raises RunError if the game does, or takes longer.
        """
        return self._ask_first(SlotState.SIMULATING, function, seconds)

    def work(self, function: Callable[[Bench], Any]) -> Any:
        """What the function makes of the first instance, in a game that takes no job. None if its worker was lost."""
        return self._ask_first(SlotState.WORKING, function)

    def save_match(self) -> bool:
        """In a job that restores, between two rollouts. False after a fault, which has ended the match."""
        return bool(self._ask_first(SlotState.SAVING))

    def restore_match(self, tick: int) -> bool:
        """Go back to where it was saved, so many ticks into the match. False if it is lost instead."""
        return bool(self._ask_first(SlotState.RESTORING, tick))

    def _ask_first(self, state: SlotState, *args: Any) -> Any:
        supervisor = self._supervisor
        with supervisor.turn:
            slot = supervisor.slots[0]
            supervisor.send(slot, state, *args)
            while slot.is_busy:
                supervisor.listen()
            return pickle.loads(slot.answer.answers[0]) if isinstance(slot.answer, Called) else None

    def _ask_one(self, call: MethodCall) -> Any:
        """If no such copy is built, it waits for one."""
        with self._supervisor.turn:
            while not (answers := self._ask(call)):
                self._rebuild(call.copy)
        return next(iter(answers.values()))

    def _ask(self, call: MethodCall) -> dict[int, Any]:
        slots = sorted((slot for slot in self._supervisor.slots if slot.worker), key=lambda slot: slot.is_busy)
        groups = [[slot] for slot in slots] if call.any_copy else [slots]
        for group in groups:
            if answers := self._ask_workers(group, call):
                return answers
        return {}

    def _ask_workers(self, slots: list[Slot], call: MethodCall) -> dict[int, Any]:
        """A signal doesn't end the call itself: a callback may make one while the run is being saved."""
        supervisor = self._supervisor
        while not supervisor.stop and any(slot.is_busy for slot in slots):  # one that is loading
            supervisor.listen()
        asked = [slot for slot in slots if slot.worker and not slot.is_busy]
        for slot in asked:
            supervisor.send(slot, SlotState.CALLING, call)
        errors: list[RollcageError] = []
        while any(slot.is_busy for slot in asked):
            try:
                supervisor.listen()
            except RollcageError as error:  # the others must still be heard out
                errors.append(error)
        answers: dict[int, bytes] = {}
        for slot in asked:
            if isinstance(slot.answer, Called):
                answers |= slot.answer.answers
            elif isinstance(slot.answer, MissingName):
                errors.append(NoSuchName(f"{self._label} has no '{call.name}'.{slot.answer.hint}"))
        if errors:
            raise errors[0]
        return {copy: pickle.loads(answer) for copy, answer in sorted(answers.items())}

    def _rebuild(self, copy: int | None) -> None:
        """Take a step towards having this copy, or any, built again."""
        supervisor = self._supervisor
        if supervisor.seatings is None:
            raise RunError(f"{self._label} has no such copy built, so it can't be asked.")
        size = supervisor.job.copies_per_instance
        slots = [slot for slot in supervisor.slots if copy is None or copy // size in slot.instances]
        if not slots:
            raise InputError(f"There is no copy {copy} of {self._label}.")
        supervisor.wait = WaitOptions()
        supervisor.wanted = None
        for slot in slots:
            slot.take_rollout()  # a late one would keep it from launching
            slot.plays_first = False
        supervisor.launch()
        supervisor.poll()
