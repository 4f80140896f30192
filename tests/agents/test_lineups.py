"""Which policy plays which agent while training."""

import shutil
from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from agents.team_games import Fenced, Log, Meet, Opposites, Tell, Zoo, always_one, train
from helpers import lines

import rollcage
from rollcage import InputError
from rollcage.envs.loading.detect import adapt
from rollcage.lineup.lineup import Lineup
from rollcage.settings.loading import build_settings

pytestmark = pytest.mark.integration

OBS = np.float32([1, 0, 0])


def seats_of(game, **settings):
    spec, settings = adapt(game()).spec, build_settings(settings)
    members = Lineup(spec, settings.policies, settings.lineup).policies
    return {name: [spec.agents[agent] for agent in sorted(member.agents)] for name, member in members.items()}


def choice(run, policy=None):
    return rollcage.load(run, policy).act(OBS)[0]


def test_by_default_agents_with_equal_spaces_share_a_policy():
    assert seats_of(Meet) == {"main": ["left", "right"]}
    assert seats_of(Zoo) == {"bird": ["bird_0", "bird_1"], "fish": ["fish"]}


def test_an_exact_name_beats_a_pattern_and_the_rest_keep_their_default():
    seats = seats_of(Zoo, lineup={"bird_*": "flock", "bird_1": "leader"})
    assert seats == {"flock": ["bird_0"], "leader": ["bird_1"], "fish": ["fish"]}


def test_numbered_agents_can_be_seated_by_number():
    class Numbered(Meet):
        possible_agents = [0, 1]

    assert seats_of(Numbered, lineup={1: "other"}) == {"main": ["0"], "other": ["1"]}


def test_random_play_can_fill_seats_with_different_spaces():
    seats = seats_of(Zoo, lineup={"bird_0": "main", "*": "random"})
    assert seats == {"main": ["bird_0"], "random (bird_0)": ["bird_1"], "random (fish)": ["fish"]}


def test_named_policies_learn_apart_and_are_reported_apart(opposites):
    assert (choice(opposites, "low"), choice(opposites, "high")) == (0, 2)
    assert opposites.by_policy == {"low": opposites.by_agent["left"], "high": opposites.by_agent["right"]}
    assert min(opposites.by_policy.values()) > 0.9
    reported = lines(opposites.path / "metrics.jsonl")[-1].keys()
    assert reported >= {"return/agent/left", "return/policy/high", "ppo/low/entropy", "ppo/high/entropy"}


def test_a_learner_adapts_to_a_function(follower):
    assert choice(follower) == 1
    assert follower.by_policy.keys() == {"main", "steady"}


def test_a_random_player_takes_every_legal_action_and_stays_out_of_the_mean_return(tmp_path):
    run = train(Fenced, 4000, tmp_path, lineup={"right": "random"}, callbacks=[log := Log()])
    taken = [episode.total_reward for episode in log.episodes if episode.policy == "random"]
    assert set(taken) == {0, 1}
    assert fmean(taken) == pytest.approx(0.5, abs=0.05)
    assert run.mean_return == run.by_policy["main"] > 0.9


@pytest.mark.parametrize("kind", ["frozen", "cloned"])
def test_a_partner_from_another_run_never_changes_and_is_kept_in_the_checkpoint(tmp_path, opposites, kind):
    source, out = shutil.copytree(opposites, tmp_path / "source"), tmp_path / "run"
    partner = {"kind": kind, "run": source, "policy": "low", "deterministic": True}
    train(Tell, 1000, out, policies={"partner": partner}, lineup={"right": "partner"})
    shutil.rmtree(source)
    assert rollcage.resume(out, 3000, quiet=True).by_policy == {"main": pytest.approx(2, abs=0.2), "partner": 0}
    assert rollcage.evaluate(out).by_agent == {"left": 2, "right": 0}


def test_resuming_can_swap_the_partner(tmp_path, opposites):
    partner = {"kind": "frozen", "run": opposites.path, "policy": "low", "deterministic": True}
    train(Tell, 256, tmp_path, policies={"partner": partner}, lineup={"right": "partner"})
    assert rollcage.resume(tmp_path, 512, quiet=True, **{"policies.partner.policy": "high"}).by_policy["partner"] == 2


def test_each_match_draws_a_seating_by_the_odds_of_its_step(tmp_path):
    lineup = [
        {"seats": {"right": "random"}, "odds": [[0, 0], [1000, 0], [1001, 3]]},
        {"seats": {"left": "steady"}, "odds": [[3000, 1], [3001, 0]]},
    ]
    policies = {"steady": {"kind": "function", "function": always_one}}
    train(Tell, 4000, tmp_path, lineup=lineup, policies=policies, callbacks=[log := Log()])

    def guests(after, until):
        played = (episode for episode, steps in zip(log.episodes, log.steps, strict=True) if after < steps <= until)
        return Counter((episode.agent, episode.policy) for episode in played if episode.policy != "main")

    assert guests(0, 1024) == {("left", "steady"): 512}
    assert guests(1280, 3072)["right", "random"] / 896 == pytest.approx(0.75, abs=0.05)
    assert guests(3328, 4096) == {("right", "random"): 384}


def test_start_from_takes_the_policy_of_the_same_name(tmp_path, opposites):
    lineup = {"left": "high", "right": "low"}
    run = train(Tell, 1, tmp_path, lineup=lineup, start_from=opposites.path)
    assert run.by_agent == pytest.approx({"left": 2, "right": 0}, abs=0.1)


def test_several_learners_can_start_from_a_runs_only_policy_and_then_part(tmp_path, follower):
    lineup = {"left": "low", "right": "high"}
    run = train(Tell, 1, tmp_path, lineup=lineup, start_from=follower.path)
    assert run.by_policy == pytest.approx({"low": 1, "high": 1}, abs=0.1)


def test_one_learner_can_name_a_run_of_its_own_to_start_from(tmp_path, opposites):
    policies = {"veteran": {"run": opposites.path, "policy": "high"}}
    run = train(Tell, 1, tmp_path, lineup={"left": "veteran"}, policies=policies)
    assert run.by_policy == pytest.approx({"veteran": 2, "main": 1}, abs=0.25)


def test_a_function_plays_inside_a_worker(tmp_path):
    policies = {"shy": {"kind": "function", "function": lambda obs, mask: np.flatnonzero(mask)[-1]}}
    assert train(Fenced, 1, tmp_path, workers=1, policies=policies, lineup={"right": "shy"}).by_policy["shy"] == 1


def function(target):
    return {"policies": {"bot": {"kind": "function", "function": target}}, "lineup": {"right": "bot"}}


@pytest.mark.parametrize(
    "game, settings, message",
    [
        (Meet, {"lineup": {"lefty": "a"}}, "No agent is called 'lefty'. Did you mean 'left'"),
        (Meet, {"lineup": {"left": "bott"}, "policies": {"bot": {"kind": "random"}}}, "'bot' has no seat. Did you"),
        (Meet, {"lineup": {"*": "random"}}, "No policy in the lineup is learning"),
        (Meet, {"lineup": {"left": "a#1"}}, "can't name a policy"),
        (Zoo, {"lineup": {"*": "all"}}, "'all' is given agents with different spaces"),
        (Meet, {"lineup": [{"seats": {}, "odds": [[0, 1], [900, 0]]}]}, "odds of 0 at step 900"),
        (Meet, {"lineup": [{"seats": {"left": "a"}}, {"seats": {"left": "past"}}]}, "whose past it is"),
        (Meet, {"policies": {"main": {"kind": "frozen"}}}, "frozen policy needs 'run'"),
        (Meet, {"policies": {"main": {"keep": 3}}}, "'keep' has no effect on a learning policy"),
        (Meet, {"policies": {"main": {"policy": "low"}}}, "has no run to choose from"),
        (Meet, function("agents.team_games:always_once"), "Did you mean 'always_one'"),
        (Meet, function("agents.team_games:QUICK"), "isn't a function"),
    ],
)
def test_a_lineup_that_cannot_work_is_refused_before_a_run_is_made(tmp_path, game, settings, message):
    with pytest.raises(InputError, match=message):
        train(game, 1000, tmp_path / "run", **settings)
    assert not (tmp_path / "run").exists()


def test_another_runs_policy_must_be_named_and_must_fit(tmp_path, opposites, follower):
    with pytest.raises(InputError, match=r"Set policies\.main\.policy to one of: low, high"):
        train(Meet, 1, tmp_path, start_from=opposites.path)
    with pytest.raises(InputError, match="was trained on other spaces"):
        train(Zoo, 1, tmp_path, start_from=follower.path)
    with pytest.raises(InputError, match="keeps the network that it starts from"):
        train(Opposites, 1, tmp_path, start_from=follower.path, **{"net.hidden": [4]})


def test_resuming_with_other_learners_is_refused(tmp_path, opposites):
    with pytest.raises(InputError, match="learning policies differ"):
        rollcage.resume(shutil.copytree(opposites, tmp_path / "run"), 10_000, quiet=True, lineup={"left": "low"})
