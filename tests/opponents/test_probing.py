"""What a game's first random matches show of it."""

import pytest
from helpers import game, invoke

import rollcage
from rollcage.envs.loading.source import Source
from rollcage.probing.probe import probe_game
from rollcage.rollouts.game import open_game
from rollcage.runs.events import EventLog
from rollcage.settings.loading import build_settings


def ours(name):
    return game(name, "opponents/turn_games.py")


def probed(name, algo="alphazero", **settings):
    with open_game(Source(name), build_settings({"algo": algo, "workers": 0} | settings), EventLog()) as opened:
        probe_game(opened)
        return opened


@pytest.mark.parametrize(("name", "way"), [("Nim", "attributes"), ("HookedNim", "hooks"), ("LockedNim", "replay")])
def test_a_state_is_restored_in_the_first_way_that_works(name, way):
    traits = probed(ours(name)).spec.search
    assert (traits.way, traits.has_dice, traits.coupling, traits.outcomes) == (way, False, -1, (-1, 1))


@pytest.mark.parametrize(("name", "images"), [("connect_four_v3", 1), ("tictactoe_v3", 7)])
def test_pettingzoos_boards_are_restored_and_their_mirror_images_are_found(name, images):
    traits = probed(f"pettingzoo.classic.{name}:env").spec.search
    assert (traits.way, len(traits.symmetries)) == ("attributes", images)


@pytest.mark.parametrize("name", ["Race", "GlobalRace"])
def test_dice_that_are_yet_to_be_thrown_are_no_secret(name):
    opened = probed(ours(name))
    assert opened.settings.hidden_information is False
    assert opened.spec.search.has_dice


@pytest.mark.parametrize(
    "name",
    [
        ours("HighCard"),
        ours("StackedRace"),
        "pettingzoo.classic.texas_holdem_v4:env",
        "pettingzoo.classic.leduc_holdem_v4:env",
        "openspiel:kuhn_poker",
    ],
    ids=lambda name: name.rpartition("/")[2],
)
def test_cards_and_dice_that_are_thrown_ahead_are_hidden(name):
    assert probed(name, algo="ppo").settings.hidden_information is True


def test_the_setting_overrides_what_play_shows():
    assert probed(ours("HighCard"), hidden_information=False).spec.search.way == "attributes"
    assert probed(ours("Nim"), algo="ppo", hidden_information=True).settings.hidden_information is True


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (ours("HighCard"), "hides something"),
        ("Pendulum-v1", "not one choice"),
        (game("Meet", "agents/team_games.py"), "at once"),
    ],
    ids=["cards", "real actions", "simultaneous"],
)
def test_a_game_that_cannot_be_searched_is_refused_with_the_algorithm_to_use(name, cause, tmp_path):
    with pytest.raises(rollcage.InputError, match=f"(?s){cause}.*--algo ppo"):
        rollcage.train(name, algo="alphazero", out=tmp_path / "run", workers=0, quiet=True)


@pytest.mark.integration
@pytest.mark.parametrize(("name", "is_advised"), [("Nim", True), ("Race", True), ("HighCard", False)])
def test_check_advises_search_where_it_fits(name, is_advised):
    said = invoke("check", ours(name), "--seconds", 0.5, "--set", "workers=0").stdout
    assert ("--algo alphazero" in said) == is_advised
    assert ("secrets" in said) != is_advised


@pytest.mark.parametrize(
    ("name", "problem"), [("kuhn_pokre", "kuhn_poker"), ("hex(size=3)", "key=value"), ("mfg_garnet", "mean-field")]
)
def test_an_openspiel_game_that_cannot_be_had_is_refused_with_the_remedy(name, problem):
    with pytest.raises(rollcage.RollcageError, match=problem):
        probed(f"openspiel:{name}", algo="ppo")
