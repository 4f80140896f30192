import pytest
from agents.team_games import Meet, Opposites, always_one, train


@pytest.fixture(scope="session")
def opposites(tmp_path_factory):
    """A run whose policy `low` has learnt to choose 0, and whose policy `high` has learnt to choose 2."""
    return train(Opposites, 6000, tmp_path_factory.mktemp("opposites"), lineup={"left": "low", "right": "high"})


@pytest.fixture(scope="session")
def follower(tmp_path_factory):
    """A run that has learnt to choose 1, from the left seat, because its partner `steady` does."""
    policies = {"steady": {"kind": "function", "function": always_one}}
    return train(Meet, 6000, tmp_path_factory.mktemp("follower"), policies=policies, lineup={"right": "steady"})
