import pytest


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, because Playwright holds the thread's event loop, which `Link` needs."""
    from watching.browser import chromium

    with chromium() as browser:
        yield browser
