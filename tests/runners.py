"""Stand-ins for whatever runs background work."""

from upcard import UpcardError, background
from upcard.local_runner import local_runner


class Stalled:
    """Never gets round to the work."""

    def run(self, work, job):
        pass

    run_long = run


class Stopped:
    def run(self, work, job):
        job.set_exception(UpcardError("The coach stopped."))

    run_long = run


def stop_spare_process():
    while spare := local_runner()._spare:
        spare.pop().stop()


def use_runner(monkeypatch, runner):
    monkeypatch.setattr(background, "_runner", runner)
