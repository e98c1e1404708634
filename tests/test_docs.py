"""The manuals lead where they say and name what exists, and the changelog is of this version."""

import re
from pathlib import Path

import pytest

from knotdice import __version__

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, heading = target.partition("#")
        yield (page.parent / file).resolve() if file else page, heading


def headings(page):
    found = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in found}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for file, heading in links(page):
        assert file.exists() and (not heading or heading in headings(file)), (file, heading)


def test_every_page_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {page for page in PAGES if page.parent not in linked} - linked == set()


def test_the_contributors_pages_name_only_what_the_code_has():
    files = [file for folder in ("knotdice", "scripts", "tests") for file in (ROOT / folder).rglob("*.py")]
    files += (ROOT / "scripts").glob("*.sh")
    known = {word for file in files for word in re.findall(r"\w+", f"{file} {file.read_text('utf-8')}")}
    for page in (ROOT / "docs" / "architecture.md", *(ROOT / "docs" / "internals").glob("*.md")):
        spans = " ".join(re.findall(r"`([^`]+)`", prose(page)))
        names = set(re.findall(r"\b(?:[a-z]+_\w+|[A-Z][a-z]\w+)", spans))
        assert names - known == set(), page.name


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", prose(ROOT / "CHANGELOG.md"), flags=re.MULTILINE)[1] == __version__
