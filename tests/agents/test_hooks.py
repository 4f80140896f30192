"""Callbacks, metrics from `info`, periodic evaluation and shaping."""

import gymnasium as gym
import numpy as np
import pytest
from agents.scripted_games import Life, Parallel, Step, matches
from agents.team_games import LAMPS, Log, Tell, train
from helpers import lines

import rollcage
from rollcage import InputError
from rollcage.runs.checkpoints import Checkpoints

OBS = np.float32([1, 0, 0])


class Bribed(gym.Env):
    """Four steps, 128 to an update. The game pays 1 for action 0, but `info` offers 10 for action 2."""

    observation_space, action_space = LAMPS, gym.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        self.turn = 0
        return OBS, {"coins": 1000, "bribe": 1000}  # no move has earned these

    def step(self, action):
        self.turn += 1
        info = {"coins": self.turn, "turn": self.turn, "won": np.True_, "mood": "calm", "bribe": 10 * (action == 2)}
        return OBS, float(action == 0), self.turn == 4, False, info


def reports(run):
    return lines(run.path / "metrics.jsonl")


def test_a_callback_hears_of_every_episode_update_and_checkpoint_in_order(tmp_path):
    heard = []

    class Listener(rollcage.Callback):
        def on_episode(self, run, episode):
            heard.append((episode.length, episode.terminated, episode.policy, episode.info["turn"]))

        def on_update(self, run, metrics):
            heard.append((run.steps, metrics["ppo/entropy"] > 0))

        def on_checkpoint(self, run, path):
            heard.append(path == Checkpoints(run.path).paths()[0])

    train(Bribed, 256, tmp_path, callbacks=[Listener()], checkpoint={"every_seconds": 0})
    episodes = [(4, True, "main", 4)] * 32
    assert heard == [*episodes, (128, True), True, *episodes, (256, True), True]


def test_a_callback_can_add_metrics_use_the_policy_and_stop_the_run(tmp_path):
    class Coach(rollcage.Callback):
        def on_episode(self, run, episode):
            run.log("copy", episode.copy)

        def on_update(self, run, metrics):
            if run.mean_return > 3:
                run.log("choice", run.policy().act(OBS)[0])
                run.stop()

    run = train(Bribed, 10_000, tmp_path, callbacks=[Coach()])
    assert (run.stopped_by, run.mean_return > 3, run.steps < 10_000) == ("callback", True, True)
    assert Checkpoints(tmp_path).load().steps == run.steps
    assert (reports(run)[-1]["copy"], reports(run)[-1]["choice"]) == (1.5, 0)


def test_a_callback_that_raises_does_not_cost_the_run(tmp_path):
    class Clumsy(rollcage.Callback):
        def on_update(self, run, metrics):
            if run.steps == 256:
                raise KeyError("oops")

    with pytest.raises(KeyError, match="oops"):
        train(Bribed, 10_000, tmp_path, callbacks=[Clumsy()])
    assert Checkpoints(tmp_path).load().steps == 256


def test_the_last_infos_numbers_are_reported_and_tracked_keys_are_summed(tmp_path):
    run = train(Bribed, 128, tmp_path, track=["coins", "absent"])
    info = {key: value for key, value in reports(run)[-1].items() if key.startswith("info/") and "bribe" not in key}
    assert info == {"info/coins": 1 + 2 + 3 + 4, "info/turn": 4, "info/won": 1, "info/absent": 0}
    assert rollcage.evaluate(run).info["coins"] == 10


def test_periodic_evaluation_plays_greedily_and_adds_nothing_to_the_run(tmp_path):
    run = train(Tell, 1280, tmp_path, eval={"every": 512, "episodes": 6}, callbacks=[log := Log()])
    scored = {row["steps"]: row["eval/mean_return"] for row in reports(run) if "eval/mean_return" in row}
    assert scored == {512: 2, 1024: 2, 1280: 2}
    assert reports(run)[1]["mean_return"] < 2
    assert run.steps == run.episodes == len(log.episodes) == 1280


def test_an_evaluation_functions_first_score_picks_the_best_checkpoint(tmp_path):
    scores = iter([1, 5, 2])

    def exam(policy):
        return {"grade": next(scores), "choice": policy.act(OBS, agent="left")[0]}

    run = train(Tell, 1536, tmp_path, eval={"every": 512, "function": exam})
    graded = [(row["steps"], row["eval/grade"], row["eval/choice"]) for row in reports(run) if "eval/grade" in row]
    assert graded == [(512, 1, 2), (1024, 5, 2), (1536, 2, 2)]
    assert Checkpoints(tmp_path).load(best=True).steps == 1024


def test_an_evaluation_function_gets_several_learners_by_name(tmp_path):
    settings = {"lineup": {"left": "low", "right": "high"}, "eval": {"every": 256, "function": len}}
    assert reports(train(Tell, 256, tmp_path, **settings))[-1]["eval/score"] == 2


def test_shaping_steers_learning_until_it_is_annealed_and_is_never_reported_as_return(tmp_path):
    shaping = {"key": "bribe", "weight": [[0, 1], [512, 0.5], [640, 0]]}
    run = train(Bribed, 4096, tmp_path, shaping=shaping, callbacks=[log := Log()], **{"ppo.entropy": 0.1})
    rows = {row["steps"]: row for row in reports(run)}
    assert [rows[steps]["shaping_weight"] for steps in (128, 384, 640, 768)] == [1, 0.75, 0.5, 0]
    assert [rows[steps]["ppo/reward_max"] for steps in (128, 384, 640, 4096)] == [10, 7.5, 5, 1]
    assert rows[640]["mean_return"] < 1 < 3.5 < run.mean_return
    assert max(episode.total_reward for episode in log.episodes) == 4


@pytest.mark.parametrize("ticks", [1, 2, 16])
def test_each_agents_shaping_reward_goes_to_the_move_that_earned_it(ticks):
    script = [
        Step({"a": 1}),
        Step({"a": 2, "b": 3}, infos={"a": {"extra": 1}, "b": {"extra": 100}}),
        Step({"a": 4, "b": 5}, infos={"b": {"extra": 2}}),
        Step({"a": 6, "b": 7}, terminated="ab", infos={"a": {"extra": 4}}),
    ]
    expected = [Life("a", [(1, 1), (2, 0), (4, 4)], 6, "terminated"), Life("b", [(3, 2), (5, 0)], 7, "terminated")]
    assert matches(lambda: Parallel(script), ticks, reward="bonus", shaping_key="extra") == [expected] * 3


@pytest.mark.parametrize("key, warned", [("bribe", False), ("bride", True)])
def test_a_shaping_key_that_never_pays_draws_a_warning(tmp_path, capsys, key, warned):
    train(Bribed, 256, tmp_path, shaping={"key": key})
    assert ("has given no shaping reward" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"callbacks": [print]}, "isn't a callback"),
        ({"shaping": {"weight": 0.5}}, "shaping.weight needs shaping.key"),
        ({"eval": {"every": 10, "function": "agents.team_games:exam"}}, "has no 'exam'"),
        ({"eval": {"every": 10, "function": lambda policy: "good"}}, "eval.function returned 'good'"),
    ],
)
def test_a_hook_that_cannot_work_is_refused(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        train(Bribed, 128, tmp_path, **settings)
