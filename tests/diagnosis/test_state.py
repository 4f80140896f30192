"""What diagnosis keeps from earlier checkpoints, and when it trusts a run's return."""

import json
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from core.support import opened, playing
from diagnosis.flawed_games import Fleet, Race
from pydantic import TypeAdapter

from rollcage.diagnosis.state import RIVALS, DiagnosisState
from rollcage.lineup.lineup import Lineup
from rollcage.probing.rivalry import Rivalry
from rollcage.runs.migrations import format_2_diagnosis
from rollcage.training.hooks.diagnosis import why_unmeasured


def test_the_counts_of_a_format_2_checkpoint_are_kept():
    with zipfile.ZipFile(Path(__file__).parents[1] / "formats/fixtures/dqn-2.zip") as run:
        manifests = [json.loads(run.read(name))["content"] for name in run.namelist() if name.endswith("manifest.json")]
    content = next(each for each in manifests if "diagnosis" in each["details"])
    format_2_diagnosis.upgrade(SimpleNamespace(content=content))
    counts = TypeAdapter(DiagnosisState).validate_python(content["details"]["diagnosis"]).counts
    assert (counts.steps, counts.episodes, counts.observations[0].moves) == (128, 64, 16)


def seats(south, **policies):
    return {"lineup": [{"seats": {"north": "main", "south": south}}], "policies": policies}


@pytest.mark.parametrize(
    ("env", "settings", "reason"),
    [
        (Fleet, {}, ""),
        (Fleet, seats("other"), RIVALS),  # two policies, whose fortunes aren't shared
        (Race, {}, RIVALS),
        (Race, seats("random"), ""),
        (Race, seats("old", old={"kind": "past"}), "its opponents change as it learns"),
    ],
)
def test_the_return_measures_skill_only_where_the_learners_can_all_gain(env, settings, reason):
    with opened(env, **settings) as game:
        lineup = Lineup(game.spec, game.settings.policies, game.settings.lineup)
        rivalry = Rivalry(game.spec)
    with playing(env, ticks=256, copies=4) as (next_rollout, _):
        rivalry.watch(next_rollout())
    assert why_unmeasured(lineup, rivalry) == reason
