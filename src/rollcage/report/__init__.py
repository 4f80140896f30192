"""One HTML page that compares runs. It holds no script and loads nothing, so it works offline and can be mailed."""

from rollcage.report.writing import Report, write_report

__all__ = ["Report", "write_report"]
