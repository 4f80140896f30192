"""One HTML page that compares runs. It holds no script and loads nothing, so it works offline and can be mailed."""

from rollcage.report.writing import Written, write_report

__all__ = ["Written", "write_report"]
