import pytest
from opponents.turn_games import Nim, Race, train


@pytest.fixture(scope="session")
def nim(tmp_path_factory):
    return train(Nim, 4000, tmp_path_factory.mktemp("nim"))


@pytest.fixture(scope="session")
def race(tmp_path_factory):
    return train(Race, 4000, tmp_path_factory.mktemp("race"))
