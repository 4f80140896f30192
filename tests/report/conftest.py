import pytest

from rollcage.report import write_report


@pytest.fixture
def report(tmp_path):
    return lambda *runs, **options: write_report(runs or [tmp_path], tmp_path / "report.html", **options)
