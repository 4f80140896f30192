"""HTML and SVG in which everything is text unless `tag` made it, and the parts that pages share."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup, escape

from rollcage.console.text import printable

ABSENT = "–"  # in place of a value
_MOST_UNFOLDED = 8


def tag(name: str, /, *children: Any, **attributes: Any) -> Markup:
    """Children may be nested in iterables, and None is nothing. `text_anchor` is written `text-anchor`."""
    pairs = (f' {key.strip("_").replace("_", "-")}="{_html(value)}"' for key, value in attributes.items())
    opening = f"<{name}{''.join(pairs)}>"
    return Markup(opening if name in ("meta", "img") else f"{opening}{_html(children)}</{name}>")


def section(title: str, *content: Any) -> Markup:
    return tag("section", tag("h2", title), content)


def table(titles: Sequence[str], rows: Iterable[Sequence[Any]], label: str = "Table") -> Markup:
    """A row's first cell names it. On a narrow screen the others go below it, each with its column's title."""
    head = tag("tr", [tag("th", title, scope="col") for title in titles])
    body = []
    for name, *cells in rows:
        labelled = [_cell(title, cell) for title, cell in zip(titles[1:], cells, strict=True)]
        body.append(tag("tr", tag("th", name, scope="row"), labelled))
    content = tag("table", tag("thead", head), tag("tbody", body))
    return tag("div", content, class_="scroll stacks", role="group", aria_label=label, tabindex=0)


def run_list(names: Sequence[str]) -> Markup:
    """Every one of them, folded if they are many."""
    listed = tag("small", f"In {', '.join(names)}")
    return listed if len(names) <= _MOST_UNFOLDED else tag("details", tag("summary", f"In {len(names):,} runs"), listed)


def colour_key(text: str, colour: str) -> Markup:
    return tag("span", tag("i", class_=colour), text, class_="key")


def _cell(title: str, content: Any) -> Markup:
    return tag("td", ABSENT, class_="absent") if content == ABSENT else tag("td", content, data_title=title)


def _html(content: Any) -> str:
    if content is None or isinstance(content, Markup):
        return content or ""
    if isinstance(content, Iterable) and not isinstance(content, str):
        return "".join(map(_html, content))
    return escape(printable(f"{content:.1f}" if isinstance(content, float) else str(content)))
