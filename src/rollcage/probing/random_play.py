"""Play a game at random."""

from rollcage.policies.scripted import RandomActor
from rollcage.spaces.spec import GameSpec
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating


def random_job(spec: GameSpec, ticks: int) -> tuple[Job, RolloutRequest]:
    players = tuple(Player("random", index, RandomActor(role)) for index, role in enumerate(spec.roles))
    seating = Seating(odds=1.0, players=tuple((role,) for role in spec.role_of))
    return Job(spec, players, ticks, inputs=(None,) * len(players)), RolloutRequest((seating,))
