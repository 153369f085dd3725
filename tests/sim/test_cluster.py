import time

import pytest
from distributed import LocalCluster

from upcard import UpcardError
from upcard.sim import cluster


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(cluster, "LOOK_SECONDS", 0.05)
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as local:
        yield local


def ask_after_losing_every_worker(workers, tell):
    with cluster.cluster_executor(workers.scheduler_address, tell) as (executor, _):
        workers.scale(0)
        while workers.scheduler.workers:
            time.sleep(0.01)
        return executor.submit(abs, -21).result(timeout=60)


def test_losing_every_worker_is_told_and_then_given_up_on(workers, monkeypatch):
    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 1)
    told = []
    with pytest.raises(UpcardError, match="it lost every worker"):
        ask_after_losing_every_worker(workers, told.append)
    assert told == ["The cluster has lost every worker. Waiting 1 seconds for one."]


def test_a_run_goes_on_when_a_worker_comes_back(workers):
    assert ask_after_losing_every_worker(workers, lambda _: workers.scale(1)) == 21
