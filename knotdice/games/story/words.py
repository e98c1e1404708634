"""What each die asks of its teller, and the finished tale as a page."""

from knotdice.core.faces import FACE_OF, Face, Glyph
from knotdice.core.words import counted, listed
from knotdice.engine.match import Match
from knotdice.games.story.page import story_page
from knotdice.games.story.rules import Story, StoryState, recalled
from knotdice.games.story.tale import Tale
from knotdice.render.picture import png_bytes
from knotdice.store import files
from knotdice.table.surface import design_layout
from knotdice.ui.file_dialogs import ask_to_save
from knotdice.ui.shell import Shell

_PROMPTS = {
    Face.END_CAP: "Tie off one thread: settle a question, or let a worry rest.",
    Face.CHAIN: "Carry on. What follows from what just happened?",
    Face.ROUNDED: "Give it a gentle turn, one that feels natural.",
    Face.SHARP: "Spring a surprise. Even the kind of story may change.",
    Face.BRANCH: "Bring someone to a fork: two choices, or two ways it could go.",
    Face.CROSSING: "Throw it wide open, so that almost anything could come next.",
}


def face_cue(glyph: Glyph) -> str:
    face = FACE_OF[glyph]
    return f"{face.label.capitalize()}. {_PROMPTS[face]}"


def cue(game: Story, state: StoryState, part: int) -> str:
    text = face_cue(state.page.dice[part].top)
    if part == len(state.tellers) and game.outcome(state):
        text = "The last die. Agree on a fitting end."
        if left := len(state.page.board.open_ends):
            text += f" With {counted(left, 'thread')} open, leave something unsettled."
    if older := recalled(state, part):
        text += f" Lead it back to part {listed(older)}, whose thread it joins."
    return text


def export(shell: Shell, match: Match[StoryState]) -> None:
    tale = Tale.of(match)

    def page() -> str:
        return story_page(tale, png_bytes(shell.picture(design_layout(match.state.page.board), (1000, 700))))

    ask_to_save(shell, "Export the story", files.home() / "stories", tale.title, ".html", page)
