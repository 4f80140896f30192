"""A checkpoint's folder can be handed on: it holds no secret, and its own run still plays."""

import shutil

import pytest
from core.support import untrained
from games import Signal

import rollcage
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.config import for_resume, write_config
from rollcage.runs.stored_game import game_changes
from rollcage.settings.loading import build_settings, to_config
from rollcage.spaces.game import GameSpec


def logs_in(token):
    assert token == "hunter2"
    return Signal()


def test_a_checkpoint_holds_no_secret_and_plays_with_the_one_in_its_run_or_a_given_one(tmp_path):
    game = Signal()
    policy = untrained(game.observation_space, game.action_space)
    settings = build_settings({"env": f"{__file__}:logs_in", "env_args.token": "hunter2"})
    spec = GameSpec.of("gymnasium", {"agent": policy.role})
    write_config(tmp_path, settings)
    saved = Checkpoints(tmp_path).save(Checkpoint(1, spec, to_config(settings), {"main": policy}, ["main"]))
    assert not any(b"hunter2" in file.read_bytes() for file in saved.iterdir())

    checkpoint = Checkpoints(tmp_path).load()
    assert not game_changes(checkpoint.config, to_config(for_resume(tmp_path, checkpoint, {})))
    assert rollcage.evaluate(saved, episodes=1, workers=0).episodes == 1

    alone = shutil.copytree(saved, tmp_path / "elsewhere" / "agent")
    with pytest.raises(rollcage.InputError, match="'token' holds a secret"):
        rollcage.evaluate(alone, episodes=1, workers=0)
    assert rollcage.evaluate(alone, episodes=1, workers=0, env_args={"token": "hunter2"}).episodes == 1
