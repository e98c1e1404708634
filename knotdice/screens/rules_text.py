"""A page of rules, read from its Markdown into the blocks that the game can draw."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from knotdice.core.messages import Text, catalogue_in_use
from knotdice.store.resources import RULES
from knotdice.ui.bindings.in_force import GAMES_GROUP, key_of

if TYPE_CHECKING:
    from markdown_it.token import Token

Word: TypeAlias = tuple[tuple[Text, bool], ...]  # Its parts, and whether each is bold.
_DIAGRAMS = ("design", "wall")
# Elsewhere a comment is unseen, and the image after it shows the same diagram ready drawn.
_IN_A_COMMENT = re.compile(r"<!-- (design|wall)\n(.*)-->\s*", re.DOTALL)


class Block(NamedTuple):
    """A heading, a paragraph or a diagram of a page."""

    kind: str  # title, heading, text, bullet, design or wall
    text: str
    words: tuple[Word, ...] = ()


def read_page(name: str) -> tuple[Block, ...]:
    """In the language in use, or in English if it has no such page."""
    return _read_page(name, catalogue_in_use()[1])


@cache
def _read_page(name: str, language: str) -> tuple[Block, ...]:
    own = RULES / language / f"{name}.md"
    return tuple(read_blocks((own if own.exists() else RULES / own.name).read_text(encoding="utf-8")))


def read_blocks(source: str) -> Iterator[Block]:
    """What has no look of its own, such as a link or a quotation, keeps its words."""
    from markdown_it import MarkdownIt  # Start-up does not wait for it.

    kind = "text"
    for token in MarkdownIt("commonmark").parse(source):
        if token.type == "heading_open":
            kind = "title" if token.tag == "h1" else "heading"
        elif token.type == "list_item_open":
            kind = "bullet"
        elif token.type == "fence" and token.info.strip() in _DIAGRAMS:
            yield Block(token.info.strip(), token.content)
        elif token.type == "html_block" and (diagram := _IN_A_COMMENT.fullmatch(token.content)):
            yield Block(diagram[1], diagram[2])
        elif token.type == "inline" and [each.type for each in token.children or ()] == ["image"]:
            kind = "text"
        elif token.type in ("inline", "fence", "code_block"):
            words = _words(token.children or [token])
            yield Block(kind, " ".join("".join(str(text) for text, _ in word) for word in words), words)
            kind = "text"


def _words(tokens: "list[Token]") -> tuple[Word, ...]:
    """A game's usual key, as in `<kbd>X</kbd>`, stands for the one in force."""
    words: list[list[tuple[Text, bool]]] = [[]]
    depth = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before and before.type == "html_inline" and before.content == "<kbd>":
            words[-1].append((key_of(token.content.lower(), GAMES_GROUP), True))
            continue
        depth += token.nesting if token.tag == "strong" else 0
        text = " " if token.type.endswith("break") else "" if token.type == "html_inline" else token.content
        for at, part in enumerate(text.replace("\n", " ").split(" ")):
            if at:
                words.append([])
            if part:
                words[-1].append((part, depth > 0))
    return tuple(tuple(word) for word in words if word)
