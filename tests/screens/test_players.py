"""Each player's page is worked out from the saved games, and follows a change of name."""

import shutil
import time
from datetime import timedelta
from pathlib import Path
from threading import current_thread

import pytest
from every_screen import finish_bout
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.engine.help import Help
from knotdice.engine.match import Match, Player
from knotdice.games.duels.rules import Resign
from knotdice.games.registry import GAMES
from knotdice.jobs.job import Job
from knotdice.screens.deals import weekly
from knotdice.screens.knots import best_knot
from knotdice.store import dates, files
from knotdice.store.history.careers import Opponent, Went, careers
from knotdice.store.history.index import History, in_brief
from knotdice.store.keeper import Keeper
from knotdice.store.roster import Roster
from knotdice.store.saves import Saves, SaveSlot
from knotdice.workbench.scene import Workbench
from tests.screens.test_whos_here import arrive
from tests.store.test_records import AOIFE, BRAN, CIAN, HARD, saved

SAMPLES = Path(__file__).parents[1] / "samples"


def beat(saves, winner, loser):
    match = Match(GAMES["osbox"].rules(2), [Player(*loser.split()), Player(winner)], 1)
    match.play(0, Resign())
    SaveSlot(saves).save(match)


def page_of(hand, name):
    hand.router.to_menu()
    hand.click("players")
    hand.wait(0.5)
    hand.click(name)
    hand.wait(0.4)
    return hand.words()


def rename(hand, old, new):
    page_of(hand, old)
    hand.click("rename")
    hand.type(new)
    hand.key("enter")
    hand.wait(0.2)


def test_a_page_has_head_to_head_medals_and_wins(hand):
    arrive(hand, ["Aoife"])
    for winner, loser in [("Aoife", "Bran"), ("AOIFE", "Bran"), ("Bran", "Aoife"), ("Aoife", "Yew hard")]:
        beat(hand.saves, winner, loser)
    words = page_of(hand, "Aoife")
    for part in ("3 won of 4 games", "1 Beat hard at Osbox", "Bran 2 – 0 – 1", "Osbox Standard 3 of 4"):
        assert part in words


def test_a_released_game_counts_and_its_knot_opens_at_the_workbench(launch, home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "saves" / "v1" / "book.json", home / "games")
    hand = launch()
    assert "Learner 1 of 1" in page_of(hand, "player 0")
    hand.click("knot 0")
    assert isinstance(hand.scene, Workbench)
    assert hand.scene.editor.layer().board.score == 11


@pytest.mark.slow
def test_renaming_keeps_the_history_the_help_and_the_cup_and_frees_the_name(launch, monkeypatch):
    first = launch()
    arrive(first, ["Sam", "Bran"])
    for name in ("help 0 next", "cup"):
        first.click(name)
    finish_bout(first)
    beat(first.saves, "Sam", "Bran")
    rename(first, "Sam", "Samuel")
    first.close()
    hand, later = launch(), dates.now() + timedelta(seconds=5)
    monkeypatch.setattr(dates, "now", lambda: later)
    arrive(hand, ["Sam"])
    beat(hand.saves, "Bran", "Sam")
    assert "Samuel 0 – 0 – 1" in page_of(hand, "Bran") and "Sam 1 – 0 – 0" in hand.words()
    assert hand.router.roster.help_of("Samuel", 0) is Help.BOX
    assert hand.router.cups.under_way.present == ["Samuel", "Bran"]
    assert {each.name for save in list(hand.saves.newest_first())[1:] for each in save.players} == {
        "Samuel",
        "Bran",
    }


def test_two_names_are_merged_only_after_a_question(hand):
    beat(hand.saves, "Player 2", "Bran")
    beat(hand.saves, "Aoife", "Bran")
    rename(hand, "Player 2", "aoife")
    hand.click("cancel")
    assert "1 won of 1 game" in page_of(hand, "Player 2")
    for name in ("merge", "Aoife", "Keep “Aoife”"):
        hand.click(name)
    hand.wait(0.5)
    assert "Bran 2 – 0 – 0" in hand.words() and "Player 2" not in hand.words()


def test_someone_with_no_name_is_one_player_in_every_language(hand):
    match = Match(GAMES["osbox"].rules(2), [Player("The Bard II", "bard"), Player("Player 2")], 1)
    match.play(0, Resign())
    SaveSlot(hand.saves).save(match)
    hand.shell.change_settings(language="de")
    beat(hand.saves, "Spieler 2", "Bran")
    names = {each.name for save in hand.saves.newest_first() for each in save.players}
    assert (
        names == {"Spieler 2", "Bran", f"{Player.unnamed('bard', 0).name} II"} and "The Bard II" not in names
    )
    hand.shell.change_settings(language="en")
    assert "2 won of 2 games" in page_of(hand, "Player 2") and "Spieler" not in hand.words()


def test_a_merger_claims_no_later_game_of_an_unnamed_seat_in_any_language(hand):
    roster = hand.router.roster
    hand.shell.change_settings(language="fr")
    roster.rename("Joueur 1", "Aoife")
    assert [roster.renamed(name, 0) for name in ("Joueur 1", "Player 1")] == ["Aoife", "Aoife"]
    assert roster.renamed("Joueur 1") == "Joueur 1"
    roster.remember(Player("Jugador 2"))
    assert roster.renamed("Jugador 2") == "Jugador 2"


def test_either_name_can_stay_and_two_who_have_met_are_queried(hand):
    beat(hand.saves, "Aoife", "Bran")
    page_of(hand, "Aoife")
    for name in ("merge", "Bran"):
        hand.click(name)
    assert "They have played each other" in hand.words()
    hand.click("Keep “Aoife”")
    assert hand.router.roster.renamed("Bran", 0) == "Aoife"


def test_an_old_game_opens_under_present_names_and_its_file_keeps_its_own(hand):
    beat(hand.saves, "Sam", "Bran")
    for old, new in (("Bran", "Brian"), ("Sam", "Bran")):
        hand.router.roster.rename(old, new)
    (save,) = hand.saves.newest_first()
    hand.saves.rename(save.path, "The first")
    hand.router.play(*hand.saves.open(save.path))
    hand.until(lambda: hand.scene.ceremony)
    assert "Bran wins" in hand.words() and "Sam" not in hand.words()
    assert [each.name for each in hand.scene.players] == ["Brian", "Bran"]


@pytest.mark.parametrize("dialog", ["saved games", "scores", "week kells"])
def test_no_list_reads_a_game_on_the_window_s_thread(launch, home, monkeypatch, dialog):
    (home / "games").mkdir(parents=True)
    for number in range(40):
        shutil.copy(SAMPLES / "saves" / "v1" / "book.json", home / "games" / f"{number}.json")
    (hand := launch()).router.to_menu()
    monkeypatch.setattr(weekly, "work_out", lambda *arguments: Job())
    hand.shell.jobs.is_inline, readers, load = False, [], files.load
    monkeypatch.setattr(files, "load", lambda *given: readers.append(current_thread()) or load(*given))
    hand.click(dialog)
    hand.until(lambda: time.sleep(0.01) or (hand.words() and len(readers) >= 10 + (dialog != "week kells")))
    assert current_thread() not in readers


def test_a_duel_s_jumble_is_no_knot_and_a_book_s_earlier_page_is():
    def knot_of(game_id):
        GAMES[game_id].play_out(match := GAMES[game_id].new_match(["easy"] * 2, 0))
        return best_knot(match)

    assert knot_of("coillte") is None
    assert (len(page := knot_of("book")), page.is_complete) == (14, True)


def test_the_sample_has_its_renaming():
    assert Roster(SAMPLES / "players" / "v2", Keeper()).renamed("sheila", 0) == "Síle"


@pytest.mark.parametrize("damage", [None, b"", b"\xff\xfe", b"Aoife"])
def test_the_index_spares_a_second_reading_and_is_never_trusted_if_damaged(home, monkeypatch, damage):
    saves = Saves(home, GAMES, Keeper())
    for winner in ("Aoife", "Cara"):
        beat(saves, winner, "Bran")
    history = History(home, saves)
    games = history.reading()()
    history.keep_index()
    saves.keeper.flush()
    index, read = home / "index.txt", []
    if damage is not None:
        index.write_bytes(index.read_bytes().replace(damage, b"Eefa") if damage.isalpha() else damage)
    (saves.folder / games[0].file).unlink()
    monkeypatch.setattr(saves, "read", lambda path: read.append(path) or Saves.read(saves, path))
    assert (History(home, saves).reading()(), len(read)) == (games[1:], damage is not None)


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.permutations([AOIFE, BRAN, CIAN, HARD]), st.sampled_from([(), (0,), (1,)])), max_size=14
    )
)
def test_head_to_head_reads_the_same_from_both_sides(tables):
    games = [in_brief(saved(winners, players[:2])) for players, winners in tables]
    found = careers(games, GAMES, lambda name, when: name)
    for name, career in found.items():
        played = sum(each.played for each in career.win_counts)
        assert (len(career.form), sum(each.total() for each in career.against.values())) == (
            min(played, 10),
            played,
        )
        for who, own in ((who, own) for who, own in career.against.items() if who.name):
            other = found[who.name].against[Opponent("human", name)]
            assert (own[Went.WON], own[Went.LEVEL]) == (other[Went.LOST], other[Went.LEVEL])
