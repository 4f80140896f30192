import gc
import weakref

import psutil
import pytest
from games import Signal

import rollcage
from rollcage.importing import import_quickly
from rollcage.workers.process import ProcessBackend


class Cycle:
    def __init__(self):
        self.itself = self


def test_an_import_is_made_with_the_collector_off_and_leaves_it_on(tmp_path, monkeypatch):
    (tmp_path / "large_module.py").write_text("import gc\nraise KeyError(gc.isenabled())")
    monkeypatch.syspath_prepend(tmp_path)
    garbage = weakref.ref(Cycle())
    with pytest.raises(KeyError, match="False"):
        import_quickly("large_module")
    assert gc.isenabled()
    gc.collect()
    assert garbage() is None


def test_using_the_public_names_keeps_no_garbage_alive():
    first = rollcage.Episode
    gc.collect()
    garbage = weakref.ref(Cycle())
    assert rollcage.Episode is first
    gc.collect(0)  # only what is still young
    assert garbage() is None


@pytest.mark.integration
@pytest.mark.parametrize(("envs", "used"), [(None, 3), (1, 1)])
def test_workers_that_start_ahead_are_used_or_ended(tmp_path, monkeypatch, envs, used):
    """Four cores, and a game whose six copies need three workers."""
    launched = []
    launch = ProcessBackend.launch

    def noting(backend, source):
        launched.append(launch(backend, source))
        return launched[-1]

    class Count(rollcage.Callback):
        def on_update(self, run, metrics):
            self.alive = sum(psutil.pid_exists(worker.process.pid) for worker in launched)
            run.stop()

    monkeypatch.setattr(ProcessBackend, "launch", noting)
    monkeypatch.setattr(ProcessBackend, "cores", lambda backend: 4)
    monkeypatch.setattr("rollcage.algos.ppo.algorithm._DEFAULT_COPIES", 6)
    count = Count()
    rollcage.train(Signal, steps=1000, out=tmp_path, envs=envs, callbacks=[count], quiet=True)
    assert (len(launched), count.alive) == (envs or 4, used)
