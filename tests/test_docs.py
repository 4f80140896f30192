import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL]


def snippets(page):
    blocks = re.findall(
        r"(<!-- not run -->\s*)?^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    return "\n".join(code for skipped, code in blocks if not skipped)


@pytest.mark.parametrize("page", [page for page in MANUAL if snippets(page)], ids=lambda page: page.name)
@pytest.mark.integration
def test_the_snippets_run_as_one_script(page, tmp_path, monkeypatch):
    (script := tmp_path / "page.py").write_text(snippets(page), "utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script), run_name="__main__")


@pytest.mark.integration
def test_the_readme_s_snippets_run_in_a_new_process(tmp_path):
    (tmp_path / "page.py").write_text(snippets(ROOT / "README.md"), "utf-8")
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-3000:]


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            headings = (
                re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor and target.exists() else []
            )
            anchors = [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_manual_links_to_no_file_that_the_site_lacks():
    assert [page.name for page in MANUAL if "](../" in page.read_text("utf-8")] == []


@pytest.mark.parametrize("contents", ["mkdocs.yml", "docs/index.md"])
def test_every_page_is_listed(contents):
    listed = set(re.findall(r"[\w-]+\.md", (ROOT / contents).read_text("utf-8")))
    assert {page.name for page in MANUAL} - listed <= {"index.md"}


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md"])
def test_the_pages_for_contributors_use_the_codes_real_names(page):
    root = Path(__file__).parents[1]
    package = root / "src" / "rollcage"
    source = "\n".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    quoted = set(re.findall(r"`([\w./]+)`", (root / "docs" / page).read_text("utf-8")))
    paths = {word for word in quoted if word.endswith(("/", ".py"))}
    folders = [root, package, *package.glob("algos/*/")]  # a bare name may be a file of each algorithm
    missing = [path for path in paths if not any(any(folder.glob(path.replace("NAME", "*"))) for folder in folders)]
    assert paths and missing == []
    classes = {word for word in quoted - paths if re.fullmatch(r"([A-Z]+[a-z]+)+(\.\w+)?", word)}
    for word in classes - {"EnvRunner", "SampleBatch", "VecEnv", "If"}:  # those are other projects'
        name, _, method = word.partition(".")
        body = re.search(rf"(?ms)^class {name}\b[^\n]*\n.*?(?=^\S|\Z)", source)
        assert body and (not method or f"def {method}(" in body[0]), word
