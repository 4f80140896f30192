"""A page gives way to a trainer that needs every core."""

from types import SimpleNamespace

import pytest

from rollcage.watching.watch import load


@pytest.fixture
def look(monkeypatch):
    """Lets a second pass with so many idle cores, and says whether the machine then counts as busy."""
    machine = SimpleNamespace(now=0.0, idle=0.0)
    monkeypatch.setattr(load, "time", SimpleNamespace(monotonic=lambda: machine.now))
    monkeypatch.setattr(load.psutil, "cpu_times", lambda: machine)
    watched = load.Load()

    def after_a_second(idle_cores, has_trainer=True):
        machine.now += 1
        machine.idle += idle_cores
        watched.look(has_trainer)
        return watched.is_busy

    return after_a_second


def test_the_limit_is_lifted_only_when_there_is_room_for_the_page_too(look):
    assert [look(idle) for idle in (3, 1, 0.5, 1.5, 2, 1)] == [False, False, True, True, False, False]


def test_without_a_trainer_there_is_nobody_to_give_way_to(look):
    assert look(0)
    assert not look(0, has_trainer=False)
