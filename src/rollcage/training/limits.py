"""A run ends at its steps or by the clock, whichever comes first."""

from rollcage.settings.tree import Settings


def spent_budget(settings: Settings, steps: int, seconds: float) -> str | None:
    """Which of a run's limits it has reached, if any."""
    if steps >= (settings.steps or 0):
        return "steps"
    return "seconds" if settings.stop.seconds and seconds >= settings.stop.seconds else None


def expected_steps(settings: Settings, steps: int, seconds: float) -> int:
    """Where a run will end, at its pace so far. Schedules end there too."""
    planned = settings.steps or 1
    if not (settings.stop.seconds and steps and seconds):
        return planned
    return min(planned, max(steps, round(steps * settings.stop.seconds / seconds)))
