"""A design that a spreadsheet exported, or a Markdown table: one cell a die."""

import csv
import re

from knotdice.core.design_text.characters import ANY_DIE, GAPS, GLYPH_OF, STRAY, TextLine
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.words import quoted

_SURE_SEPARATORS = ",;\t，；،؛\x1f"
_DOUBTFUL_SEPARATORS = "|:^~"  # One of these may as well be a mistyped die.
_DECLARED = re.compile(r'"?sep=(.)"?', re.IGNORECASE)  # Excel's own first line.
_TABLE_RULE = re.compile(r"[\s|:-]*")
_PADDING = GAPS + "\t"


def from_sheet(lines: list[TextLine]) -> list[TextLine] | None:
    """The lines with one character to each cell, or None if they are not a sheet's."""
    with_dice = [at for at, line in enumerate(lines) if line.holds_dice]
    body = [line.text for line in lines[with_dice[0] : with_dice[-1] + 1]]
    for separator in _separators(lines[0].text, body):
        try:
            if rows := _rows(lines, separator):
                return rows
        except (csv.Error, ValueError):
            continue
    return None


def refuse_wrong_cell(lines: list[TextLine]) -> None:
    """In what is plainly a sheet, name the cell that is at fault rather than the first separator."""
    rows = [line for line in lines if line.holds_dice]
    for separator in _SURE_SEPARATORS:
        split = [[cell.strip(_PADDING + '"') for cell in row.text.split(separator)] for row in rows]
        if not all(len(cells) > 1 for cells in split) or not any(
            sum(cell in GLYPH_OF for cell in cells) > 1 for cells in split
        ):
            continue
        for row, cells in zip(rows, split, strict=True):
            for number, cell in enumerate(cells, start=1):
                if cell and cell not in GLYPH_OF:
                    raise UnreadableError(
                        msg(
                            "line {line}, cell {cell}: {text} is not one die, a dot or nothing",
                            line=row.number,
                            cell=number,
                            text=quoted(cell),
                        )
                    )


def _separators(first_line: str, body: list[str]) -> list[str]:
    if declared := _DECLARED.fullmatch(first_line.strip(" ")):
        return [declared[1]]
    # A tab at the end of some rows is only white space.
    seen = set(STRAY.findall("".join(row.rstrip() for row in body)))
    found = [each for each in _SURE_SEPARATORS if each in seen or all(each in row for row in body)]
    for each in _DOUBTFUL_SEPARATORS:
        if all(each in row for row in body) and sum(row.count(each) for row in body) > 1:
            found.append(each)
    return [*found, " "] if '"' in seen else found


def _is_table_rule(text: str) -> bool:
    return "-" in text and "|" in text and _TABLE_RULE.fullmatch(text) is not None


def _cells(text: str, separator: str, padded: bool) -> list[str]:
    return next(csv.reader([text], delimiter=separator, skipinitialspace=padded and separator != " "), [])


def _rows(lines: list[TextLine], separator: str) -> list[TextLine] | None:
    lines = [line for line in lines if not _is_table_rule(line.text) and line.text.strip(" ")]
    table = [_cells(line.text, separator, padded=True) for line in lines]
    rows = [cells for line, cells in zip(lines, table, strict=True) if line.holds_dice]
    used = {at for cells in rows for at, cell in enumerate(cells) if cell.strip(_PADDING)}
    if len(used) == 1:
        return None if separator in _DOUBTFUL_SEPARATORS else _one_column(lines, separator, used.pop())
    if not {cell.strip(_PADDING) for cells in rows for cell in cells} <= {"", *GLYPH_OF}:
        return None
    return [
        line._replace(text="".join(cell.strip(_PADDING) or "." for cell in cells).rstrip(".") or ".")
        for line, cells in zip(lines, table, strict=True)
    ]


def _one_column(lines: list[TextLine], separator: str, column: int) -> list[TextLine] | None:
    """Whole rows pasted into one column, or a design that is one die wide."""
    rows = []
    for line in lines:
        cells = _cells(line.text, separator, padded=False)
        cell = "".join(cells[column : column + 1])
        if line.holds_dice and (STRAY.search(cell) or not ANY_DIE.search(cell)):
            return None
        rows.append(line._replace(text=cell if line.holds_dice else "".join(cells)))
    if all(row.text in GLYPH_OF for row in rows if row.holds_dice):
        return [row._replace(text=row.text or ".") for row in rows]
    return rows
