"""HTML and SVG in which everything is text unless `tag` made it, and the parts that pages share."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup, escape

from rollcage.console.text import printable


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """Children may be nested in iterables, and None is nothing. `text_anchor` is written `text-anchor`."""
    pairs = (f' {key.strip("_").replace("_", "-")}="{_html(value)}"' for key, value in attributes.items())
    opening = f"<{name}{''.join(pairs)}>"
    return Markup(opening if name == "meta" else f"{opening}{_html(children)}</{name}>")


def section(title: str, *content: Any) -> Markup:
    return tag("section", tag("h2", title), content)


def table(titles: Sequence[Any], rows: Iterable[Sequence[Any]]) -> Markup:
    body = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
    return tag("div", tag("table", tag("tr", [tag("th", title) for title in titles]), body), class_="scroll")


def colour_key(text: str, colour: str) -> Markup:
    return tag("span", tag("i", class_=colour), text, class_="key")


def _html(content: Any) -> str:
    if content is None or isinstance(content, Markup):
        return content or ""
    if isinstance(content, Iterable) and not isinstance(content, str):
        return "".join(map(_html, content))
    return escape(printable(f"{content:.1f}" if isinstance(content, float) else str(content)))
