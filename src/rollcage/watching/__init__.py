"""Pages in a browser. Each command has a folder, and the rest is what they share."""

from rollcage.errors import import_extra


def require_page() -> None:
    for module in ("aiohttp", "PIL"):
        import_extra(module, "watch")
