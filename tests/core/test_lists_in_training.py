"""Runs on games with lists: resuming them, starting from them, and cloning their recordings."""

import pytest
from core.crowds import Party
from core.strategies import UNREADABLE
from export.rig import box, ordered

import rollcage

pytestmark = pytest.mark.slow
QUICK = {"workers": 0, "envs": 2, "quiet": True}


class PartyWithoutLists(Party):
    """It has the spec that a run stored of the party when lists were skipped."""

    observation_space = ordered(hour=box(1), guests=UNREADABLE, coats=UNREADABLE)


def test_a_resume_keeps_the_capacity_and_it_or_a_new_run_may_raise_it(tmp_path):
    first = rollcage.train(Party, steps=64, out=tmp_path / "first", max_items=4, record=True, **QUICK)
    assert rollcage.resume(first, first.steps + 1, Party, quiet=True).steps > first.steps
    second = rollcage.train(Party, steps=64, out=tmp_path / "second", start_from=first.path, max_items=8, **QUICK)
    assert "up to 8" in repr(rollcage.load(second))
    clone = rollcage.train(algo="bc", data=first.path, out=tmp_path / "clone", bc={"epochs": 1}, quiet=True)
    assert "up to 4" in repr(rollcage.load(clone))
    assert "up to 8" in repr(rollcage.load(rollcage.resume(first, 4 * first.steps, Party, max_items=8, quiet=True)))


def test_a_run_that_skipped_its_lists_resumes_and_is_cloned_without_them(tmp_path):
    old = rollcage.train(PartyWithoutLists, steps=64, out=tmp_path / "old", record=True, **QUICK)
    assert rollcage.resume(old, old.steps + 1, Party, quiet=True).steps > old.steps
    assert {tuple(each.observations) for each in rollcage.read_episodes(old.path)} == {("hour",)}
    clone = rollcage.train(Party, "bc", data=old.path, out=tmp_path / "clone", bc={"epochs": 1}, workers=0, quiet=True)
    assert repr(rollcage.load(clone)) == repr(rollcage.load(old))
