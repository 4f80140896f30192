"""What every page must pass, in light and dark, on a desktop and on a phone."""

import os
from pathlib import Path

import pytest

WIDTHS = (1280, 390)
SMALLEST_TEXT = 11  # px

SERIOUS_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# A drawing's text is scaled with the drawing.
SMALL_TEXTS = """(smallest) => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: owner, data } = texts.currentNode;
    if (!data.trim() || !owner.checkVisibility() || owner.closest("title")) continue;
    const { a, b } = owner.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(owner).fontSize) * Math.hypot(a, b);
    if (size < smallest - 0.01) found.push(`text of ${size.toFixed(1)} px: ${data.slice(0, 40)}`);
  }
  return found;
}"""
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def assert_accessible(page, name="page"):
    """No serious finding by axe-core, no small text and no sideways scrolling, in the state that the page is in.

    With $SCREENSHOTS set to a folder, it saves each look there as NAME-WIDTH-SCHEME.png.
    """
    packages = os.environ.get("AXE_CORE") or pytest.skip("set AXE_CORE to the folder that .ci/install-axe filled")
    page.evaluate(Path(packages, "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    size = page.viewport_size
    problems = []
    papers = set()
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(SERIOUS_FINDINGS) + page.evaluate(SMALL_TEXTS, SMALLEST_TEXT)
            if (excess := page.evaluate(SIDEWAYS)) > 0:
                found.append(f"scrolls sideways by {excess} px")
            problems += [f"{width} px, {scheme}: {problem}" for problem in found]
            papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{name}-{width}-{scheme}.png"), full_page=True)
    page.set_viewport_size(size)
    assert not problems, "\n".join(problems)
    assert len(papers) == 2, "the page doesn't follow the colour scheme"
