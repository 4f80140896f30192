import pytest
from episodes.cast import QUICK, Everything, Relay, Tagged, name_the_lamp

import rollcage


@pytest.fixture(scope="package")
def tagged(tmp_path_factory):
    return rollcage.train(Tagged, steps=1500, out=tmp_path_factory.mktemp("tagged"), record=True, **QUICK)


@pytest.fixture(scope="package")
def everything(tmp_path_factory):
    Everything.log.clear()
    out, net = tmp_path_factory.mktemp("everything"), {"image_size": 36, "features": 8}
    run = rollcage.train(Everything, steps=64, out=out, record=True, net=net, **QUICK)
    return run, list(Everything.log)


@pytest.fixture(scope="package")
def relay(tmp_path_factory):
    """The caller is always an expert; the runner is one in half of the matches."""
    policies = {name: {"kind": "function", "function": name_the_lamp} for name in ("voice", "legs")}
    lineup = [{"seats": {"caller": "voice", "runner": runner}} for runner in ("legs", "pupil")]
    out = tmp_path_factory.mktemp("relay")
    settings = QUICK | {"ppo": QUICK["ppo"] | {"lr": 0.0}}
    return rollcage.train(Relay, steps=1200, out=out, record=True, policies=policies, lineup=lineup, **settings)
