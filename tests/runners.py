"""Stand-ins for whatever runs background work."""

from upcard import UpcardError, background


class Stalled:
    """Never gets round to the work."""

    def run(self, work, job):
        pass

    run_long = run


class Stopped:
    def run(self, work, job):
        job.set_exception(UpcardError("The coach stopped."))

    run_long = run


def use_runner(monkeypatch, runner):
    monkeypatch.setattr(background, "_runner", runner)
