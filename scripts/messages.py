"""The program's messages, as Babel finds them in the source. Run by itself, it checks them."""

import ast
import re
import sys
from collections.abc import Iterator
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from environment import ROOT

SOURCE = ROOT / "knotdice"
# For each function that makes a message, which of its arguments are to be translated.
_KEYWORDS = {"msg": (1,), "msg_n": (1, 2), "msg_in": ((1, "c"), 2), "msg_of": (2,)}
_TEMPLATES = {"msg": slice(0, 1), "msg_n": slice(0, 2), "msg_in": slice(1, 2), "msg_of": slice(1, 3)}
_IMPLIED = {"msg_n": {"count"}, "msg_of": {"name", "whose"}}
_NOTE = "For translators:"


def extract() -> Catalog:
    catalogue = Catalog(project="Knot Dice", charset="utf-8")
    for file, line, message, notes, context in extract_from_dir(
        SOURCE, keywords=_KEYWORDS, comment_tags=[_NOTE], strip_comment_tags=True
    ):
        catalogue.add(message, locations=[(file, line)], auto_comments=notes, context=context)
    return catalogue


def placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def faults(source: str) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _KEYWORDS:
            yield from ((call.lineno, fault) for fault in _faults_of(call, call.func.id))


def _faults_of(call: ast.Call, function: str) -> Iterator[str]:
    written = call.args[_TEMPLATES[function]]
    templates = [
        each.value for each in written if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ]
    if len(templates) < len(written):
        yield "a message must be written out, or it cannot be extracted"
        return
    used, given = set().union(*map(placeholders, templates)), {each.arg for each in call.keywords}
    if missing := used - given - _IMPLIED.get(function, set()):
        yield f"no value is given for {sorted(missing)}"
    if unused := given - used:
        yield f"{sorted(map(str, unused))} is given, and not used"
    if any(template != template.strip() or re.search(r"\{\w+\}s\b", template) for template in templates):
        yield "a message must be whole, and a plural needs `msg_n`"


def every_fault() -> Iterator[str]:
    for path in sorted(SOURCE.rglob("*.py")):
        if path != SOURCE / "core" / "messages.py":
            name = path.relative_to(ROOT)
            yield from (f"{name}:{line}: {fault}" for line, fault in faults(path.read_text(encoding="utf-8")))


def main() -> int:
    if found := list(every_fault()):
        print(*found, sep="\n", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
