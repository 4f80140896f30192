"""The checks of a game through `check`, and those of learning on made-up curves."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import game

import rollcage
from rollcage.diagnosis.curve import CurveBlock
from rollcage.diagnosis.learning_checks import verdict
from rollcage.diagnosis.monitor import diagnose
from rollcage.diagnosis.state import DiagnosisState, RunFacts
from rollcage.probing.analysis import RandomResult
from rollcage.probing.statistics import SampleStats


def checked(name, **settings):
    result = rollcage.check(game(name, "diagnosis/flawed_games.py"), seconds=60, workers=0, **settings)
    return {finding.name: finding for finding in result.findings if finding.name}


@pytest.mark.parametrize(
    ("name", "flaw"),
    [
        ("PaysMillions", "reward-out-of-scale"),
        ("Blind", "observation-stuck"),
        ("StaleView", "observation-not-updated"),
        ("Adrift", "actions-without-effect"),
        ("StuckClock", "episodes-of-one-step"),
        ("CheapWreck", "ending-pays"),
        ("Password", "needs-memory"),
    ],
)
def test_check_warns_of_the_flaw_and_nothing_else(name, flaw):
    assert [found.name for found in checked(name).values() if found.level == "warning"] == [flaw]


@pytest.mark.parametrize("name", ["SlowRudder", "Reef"])
def test_check_finds_nothing_in_a_sound_game(name):
    assert not checked(name)


def test_a_policy_with_memory_needs_none():
    assert not checked("Password", net={"memory": "lstm"})


def test_parts_that_do_nothing_are_only_noted():
    found = checked("SpareLever")
    assert {each.level for each in found.values()} == {"note"}
    assert "'obs'[2]" in found["observation-partly-stuck"].message
    assert "steps: 'horn'." in found["action-partly-idle"].message


def followed(mean_at, seed, entropy=1.0):
    """Every warning along a curve of 50 looks at 40 matches each, whose returns have a deviation of 1."""
    rng = np.random.default_rng(seed)
    state = DiagnosisState(random=RandomResult(returns=SampleStats.of(rng.normal(size=60).tolist())))
    facts = RunFacts(total_steps=100_000, entropy_floors={"ppo/entropy": 0.02})
    warned = set()
    for look in range(50):
        returns = SampleStats.of(rng.normal(mean_at(look / 50), size=40).tolist())
        state.curve.add(CurveBlock(2000, 1, returns, entropy={"ppo/entropy": entropy if look else 1.0}))
        warned |= {finding.name for finding in diagnose(state, facts)}
    return warned, " ".join(verdict(state))


def test_a_flat_curve_is_nearly_always_named_and_never_taken_for_a_collapse():
    outcomes = [followed(lambda _: 0, seed)[0] for seed in range(20)]
    assert sum(warned == {"no-better-than-random"} for warned in outcomes) >= 18
    assert not any("collapse" in warned for warned in outcomes)


@pytest.mark.parametrize(
    ("mean_at", "words"),
    [
        (lambda at: 4 * at, "still improving"),
        (lambda at: min(3, 12 * at), "levelled off"),
        (lambda at: 0 if at < 0.35 else 3, "levelled off"),
        (lambda at: 0 if 0.6 <= at < 0.62 else min(3, 30 * at), "so this is better"),  # a dip
    ],
)
def test_a_curve_that_rises_draws_no_warning_even_with_no_entropy_left(mean_at, words):
    for seed in range(5):
        warned, said = followed(mean_at, seed, entropy=0.001 if mean_at(0.3) else 1.0)
        assert not warned
        assert words in said


def test_a_brief_rise_does_not_hide_dead_exploration():
    assert "exploration-died" in followed(lambda at: 1 if 0.02 <= at < 0.06 else -1, seed=0, entropy=0.001)[0]


def test_a_lasting_fall_and_dead_exploration_are_named():
    assert followed(lambda at: 3 if 0.2 < at < 0.6 else 0, seed=0)[0] == {"collapse"}
    assert "exploration-died" in followed(lambda _: 0, seed=0, entropy=0.001)[0]


def test_every_finding_has_its_heading_in_the_manual():
    root = Path(__file__).parents[2]
    source = "".join(path.read_text("utf-8") for path in (root / "src/rollcage").rglob("*.py"))
    names = set(re.findall(r'finding\(\s*[^,]+,\s*"\w+",\s*"([\w-]+)"', source))
    headings = re.findall(r"^### (.*)", (root / "docs/diagnosis.md").read_text("utf-8"), re.MULTILINE)
    assert names == {heading.lower().replace(" ", "-") for heading in headings}
