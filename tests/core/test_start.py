import gc
import weakref

import psutil
import pytest
from games import Signal

import rollcage
from rollcage.garbage import collection_paused
from rollcage.workers.process import ProcessBackend


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_from_a_pause_is_still_freed():
    with pytest.raises(KeyError), collection_paused():
        assert not gc.isenabled()
        garbage = weakref.ref(Cycle())
        raise KeyError
    assert gc.isenabled()
    gc.collect()
    assert garbage() is None


def test_a_collector_that_was_off_stays_off():
    gc.disable()
    try:
        with collection_paused():
            pass
        assert not gc.isenabled()
    finally:
        gc.enable()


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
