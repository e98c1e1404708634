"""What each die asks of its teller, and the finished tale as a page."""

from functools import partial

from knotdice.core.faces import FACE_OF, Face, Glyph
from knotdice.core.messages import Message, Text, all_of, msg, msg_n, sentences
from knotdice.core.nouns import face_title
from knotdice.engine.match import Match
from knotdice.games.story.page import story_page
from knotdice.games.story.rules import Story, StoryState, recalled
from knotdice.games.story.tale import Tale
from knotdice.render.picture import png_bytes
from knotdice.store import files
from knotdice.table.surface import design_layout
from knotdice.ui.file_dialogs import ask_to_save_page
from knotdice.ui.shell import Shell

_PROMPTS = {
    Face.END_CAP: msg("Tie off one thread: settle a question, or let a worry rest."),
    Face.CHAIN: msg("Carry on. What follows from what just happened?"),
    Face.ROUNDED: msg("Give it a gentle turn, one that feels natural."),
    Face.SHARP: msg("Spring a surprise. Even the kind of story may change."),
    Face.BRANCH: msg("Bring someone to a fork: two choices, or two ways it could go."),
    Face.CROSSING: msg("Throw it wide open, so that almost anything could come next."),
}


def face_cue(glyph: Glyph) -> Message:
    face = FACE_OF[glyph]
    return msg("{face}. {cue}", face=face_title(face), cue=_PROMPTS[face])


def cue(game: Story, state: StoryState, part: int) -> Text:
    said = [face_cue(state.page.dice[part].top)]
    if part == len(state.tellers) and game.outcome(state):
        said = [msg("The last die. Agree on a fitting end.")]
        if left := len(state.page.board.open_ends):
            said.append(
                msg_n(
                    "With {count} thread open, leave something unsettled.",
                    "With {count} threads open, leave something unsettled.",
                    left,
                )
            )
    if older := recalled(state, part):
        said.append(
            msg_n(
                "Lead it back to part {parts}, whose thread it joins.",
                "Lead it back to parts {parts}, whose threads it joins.",
                len(older),
                parts=all_of(older),
            )
        )
    return sentences(*said)


def export(shell: Shell, match: Match[StoryState]) -> None:
    tale = Tale.of(match)
    ask_to_save_page(
        shell,
        msg("Export the story"),
        files.home() / "stories",
        str(tale.title),
        partial(shell.large_picture, design_layout(match.state.page.board), (1000, 700)),
        lambda picture: story_page(tale, png_bytes(picture)),
    )
