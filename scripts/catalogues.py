"""The catalogues of the languages, in `assets/languages`.

`catalogues.py` brings each up to date with the source, and compiles it. `catalogues.py CODE` also begins one.
`catalogues.py --check` changes nothing: it fails on a fault, and lists what is untranslated.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import messages
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from environment import ROOT

FOLDER = ROOT / "assets" / "languages"


def path_of(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / "knotdice.po"


def every_code() -> list[str]:
    return sorted(path.parts[-3] for path in FOLDER.glob("*/LC_MESSAGES/knotdice.po"))


def read(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def _begin(code: str) -> Catalog:
    blank = Catalog(code, header_comment="# The glossary goes here.", project="Knot Dice", fuzzy=False)
    blank.version = blank.msgid_bugs_address = blank.last_translator = blank.language_team = "-"
    return blank


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    (path := path_of(code)).parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(code)))


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def is_translated(message: Message | None) -> bool:
    return message is not None and all(_forms(message.string)) and not message.fuzzy


def faults(catalogue: Catalog) -> Iterator[str]:
    """A translation has just the values that its English has, but may do without the figure of a count."""
    for message in catalogue:
        wanted = set().union(*map(messages.placeholders, _forms(message.id)))
        spare = {"count"} if message.pluralizable else set()
        for form in filter(None, _forms(message.string) if message.id else ()):
            try:
                is_right = messages.placeholders(form) - spare == wanted - spare
                form.format_map(dict.fromkeys(wanted | spare, 1))
            except (ValueError, LookupError, AttributeError):
                is_right = False
            if not is_right:
                yield f"{form!r} does not have the values of {message.id!r}"


def untranslated(catalogue: Catalog, source: Catalog) -> list[Message]:
    return [each for each in source if each.id and not is_translated(catalogue.get(each.id, each.context))]


def _check(code: str, source: Catalog) -> bool:
    catalogue = read(code)
    found = list(faults(catalogue))
    if path_of(code).with_suffix(".mo").read_bytes() != compiled(catalogue):
        found.append("it has changed since it was compiled: run scripts/catalogues.py")
    for fault in found:
        print(f"{code}: {fault}", file=sys.stderr)
    missing = untranslated(catalogue, source)
    print(f"{code}: {len(missing)} of {len(source)} untranslated", *(each.id for each in missing), sep="\n  ")
    return not found


def main(arguments: list[str]) -> int:
    source = messages.extract()
    if arguments == ["--check"]:
        return not min([_check(code, source) for code in every_code()], default=True)
    for code in {*every_code(), *arguments}:
        catalogue = read(code) if path_of(code).exists() else _begin(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
