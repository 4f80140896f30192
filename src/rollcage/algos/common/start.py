"""Starting from another run's `Network`."""

from rollcage.algos.interface import Plan
from rollcage.errors import InputError
from rollcage.nets.network import NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.net import NetSettings


def check_start(plan: Plan, start: SavedPolicy, origin: str) -> None:
    """Settings that ask for another network than the policy has, and than it would get anyway, would be ignored."""
    theirs = NetworkSpec.from_json(start.net_spec, start.role)
    ours = NetworkSpec.choose(start.role, plan.settings)
    usual = NetworkSpec.choose(start.role, plan.with_settings(net=NetSettings()).settings)
    asked = ours.to_json()
    if any(value not in (usual.to_json()[key], theirs.to_json()[key]) for key, value in asked.items()):
        problem = f"The net settings ask for ({ours}), but {origin} has ({theirs})."
        raise InputError(f"{problem}\n  Leave them out: a policy keeps the network that it starts from.")
