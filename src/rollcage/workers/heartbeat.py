"""A few integers that a collector keeps up to date, and its supervisor can read at any time."""

import ctypes

# The phases, each of which has its own deadline.
STEPPING, RESETTING, LAUNCHING = range(3)
NO_TAPE = -1


class Heartbeat(ctypes.Structure):
    """It can lie in shared memory. Any change in it is a sign of life."""

    # Written by the collector.
    phase: int
    instance: int  # that it is working on
    committed: int  # whole ticks on the tape, or NO_TAPE before a rollout begins
    ticks_ahead: int  # played into a backlog or tried in a search, which is only a sign of life
    # Written by the supervisor.
    halt: int  # end the rollout early
    dump_stack: int  # where there is no signal to ask with
    replies: int  # actions that the trainer has chosen, whose time isn't the game's

    _fields_ = tuple(
        (name, ctypes.c_int64)
        for name in ("phase", "instance", "committed", "ticks_ahead", "halt", "dump_stack", "replies")
    )

    def begin_call(self) -> None:
        self.committed = NO_TAPE
        self.halt = False

    def beat(self, instance: int) -> None:
        self.instance = instance
        self.ticks_ahead += 1

    def snapshot(self) -> "Heartbeat":
        return Heartbeat.from_buffer_copy(self)


HEARTBEAT_BYTES = ctypes.sizeof(Heartbeat)
