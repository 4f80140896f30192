import os
import subprocess
import sys
from types import SimpleNamespace

import jax
import pytest

from rollcage import InputError
from rollcage.algos import device


def test_a_plug_in_that_fails_to_start_costs_one_line():
    code = "from rollcage.algos.device import *; print(on_best_device('auto', lambda: jax.numpy.ones(2).sum(), print))"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"JAX_PLATFORMS": "METAL"}, capture_output=True, text=True
    )
    message, result = done.stdout.splitlines()
    assert message.startswith("Using the CPU: ") and result == "2.0" and "Traceback" not in done.stderr


def test_an_accelerator_that_cannot_run_the_update_is_given_up(monkeypatch):
    metal, said, chosen = SimpleNamespace(device_kind="Metal"), [], {}
    monkeypatch.setattr(device, "_find_accelerator", lambda: (metal, None))
    monkeypatch.setattr(jax.config, "update", chosen.__setitem__)

    def build():
        if chosen["jax_default_device"] is metal:
            raise RuntimeError("UNIMPLEMENTED: while loops\nand pages more")
        return chosen["jax_default_device"].platform

    assert device.on_best_device("auto", build, said.append) == "cpu"
    assert said == ["Using the CPU: Metal can't run the update (UNIMPLEMENTED: while loops)."]
    with pytest.raises(InputError, match="No usable GPU"):
        device.on_best_device("gpu", build, said.append)
