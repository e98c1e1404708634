"""The catalogues and the pages of rules of each language, and the choosing of one."""

import json
import plistlib
import re
import sys
from datetime import date
from functools import partial

import catalogues
import pytest
from babel.messages.catalog import Catalog

from knotdice.cli import main
from knotdice.core.messages import all_of, catalogue_in_use, figures, msg
from knotdice.core.nouns import dice
from knotdice.engine.record import write_record
from knotdice.games.races.nouns import in_seconds
from knotdice.games.registry import GAMES, read_match
from knotdice.jobs.job import Job
from knotdice.jobs.runner import JobRunner
from knotdice.screens.rules_text import read_page
from knotdice.store import dates, files, languages
from knotdice.store.resources import RULES
from tests.golden.playthrough import recorded

OTHERS = languages.codes()[1:]
PAGES = sorted(path.stem for path in RULES.glob("*.md"))


def test_each_language_is_listed_under_its_own_name():
    assert {"English", "Deutsch", "Español", "Français"} <= set(map(languages.own_name, languages.codes()))


@pytest.mark.parametrize(
    ("translation", "is_right"),
    [
        (("{name} a un dé", "{name} a {count} dés"), True),
        (("{nom} a un dé", "{name} a {count} dés"), False),
        (("un dé", "{count} dés"), False),
        (("{name} a un dé", "{name} a {count dés"), False),
        (("{name.x} a un dé", "{name} a {count} dés"), False),
    ],
)
def test_a_wrong_placeholder_is_a_fault(translation, is_right):
    catalogue = Catalog("de")
    catalogue.add(("{name} has {count} die", "{name} has {count} dice"), translation)
    assert (not list(catalogues.faults(catalogue))) == is_right


def test_what_is_untranslated_is_reported_and_is_said_in_english():
    source, catalogue = Catalog(), Catalog("fr")
    for english, french in (("Roll", "Lancer"), ("In no catalogue", "")):
        source.add(english)
        catalogue.add(english, french)
    assert [each.id for each in catalogues.untranslated(catalogue, source)] == ["In no catalogue"]
    languages.speak("fr")
    assert str(msg("In no catalogue")) == "In no catalogue"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", ["7 March 2026", "−1,234.5", "Ana, Bo and Inés", "0 dice", "1 die"]),
        ("fr", ["7 mars 2026", "−1\xa0234,5", "Ana, Bo et Inés", "0 dé", "1 dé"]),
        ("de", ["7. März 2026", "−1.234,5", "Ana, Bo und Inés", "0 Würfel", "1 Würfel"]),
        ("es", ["7 de marzo de 2026", "−1\xa0234,5", "Ana, Bo e Inés", "0 dados", "1 dado"]),
    ],
)
def test_dates_numbers_lists_and_plurals_follow_the_language(code, said):
    messages = dates.date_in_full(date(2026, 3, 7)), figures(-1234.5, ","), all_of(["Ana", "Bo", "Inés"])
    languages.speak(code)
    assert [str(each) for each in (*messages, dice(0), dice(1))] == said


def test_a_race_s_time_and_a_file_s_trouble_follow_the_language(tmp_path):
    languages.speak("de")
    assert str(in_seconds(6200)) == "6,2"
    with pytest.raises(OSError) as raised:
        (tmp_path / "none").read_bytes()
    assert str(files.cause_of(raised.value)) == "Datei oder Ordner nicht gefunden"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANGUAGE": "ga:es_MX:fr", "LANG": "de_DE"}, "es"),
        ({"LANGUAGE": "en_IE:fr"}, "en"),
        ({"LC_ALL": "C", "LANG": "fr_FR"}, "en"),
        pytest.param({}, "fr", marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked")),
    ],
)
def test_the_system_s_language_is_taken_at_first(monkeypatch, tmp_path, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setenv("HOME", str(tmp_path))
    (preferences := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    (preferences / ".GlobalPreferences.plist").write_bytes(
        plistlib.dumps({"AppleLanguages": ["fr-CA", "en"]})
    )
    languages.speak(languages.AUTO)
    assert catalogue_in_use()[1] == code


def test_the_setting_changes_the_language_at_once_and_the_command_line_follows(hand, capsys):
    hand.router.show_settings()
    hand.click("language")
    assert "Done" in hand.words()
    hand.key("right")
    assert "Fertig" in hand.words() and "Done" not in hand.words()
    assert hand.shell.settings.language == "de"
    assert "Optionen" in hand.words() and "docs/languages.md" in hand.words()
    assert hand.shell.all_is_saved
    languages.speak("en")
    assert main(["play", "no such game"]) == 2
    assert "Spiel" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["list", "simulate snakes --players easy,easy --games 1 --seed 1"])
def test_json_is_the_same_in_every_language(monkeypatch, capsys, command):
    printed = []
    for code in ("en", "fr"):
        monkeypatch.setenv("LANGUAGE", code)
        assert main([*command.split(), "--json"]) == 0
        printed.append(
            re.sub(r'"\w*second\w*": [\d.e-]+', "", json.dumps(json.loads(capsys.readouterr().out)))
        )
    assert printed[0] == printed[1]


@pytest.mark.parametrize("game_id", ["kells", "story"])
def test_a_record_is_the_same_in_every_language(game_id):
    english = write_record(recorded(game_id))
    languages.speak("de")
    assert write_record(read_match(english)) == english


@pytest.mark.slow
def test_a_job_in_the_second_process_speaks_the_language_of_the_window():
    jobs, said = JobRunner(), []
    try:
        for code in ("es", "en"):
            languages.speak(code)
            job: Job = jobs.start(partial(str, dice(2)), said.append, said.append)
            job.collect(60)
    finally:
        jobs.close()
    assert said == ["2 dados", "2 dice"]


def outline(page):
    """All that a translation must keep: the kinds of block, the diagrams, and a game's name."""
    title, *blocks = read_page(page)
    kept = (block.text if block.kind in ("design", "wall") else block.kind for block in blocks)
    return [title.text if page in GAMES else title.kind, *kept]


@pytest.mark.parametrize("code", OTHERS)
def test_the_pages_of_rules_follow_the_english_ones_and_name_every_option(code):
    english = {page: (outline(page), read_page(page)) for page in PAGES}
    languages.speak(code)
    for page, (wanted, blocks) in english.items():
        assert outline(page) == wanted, page
        assert read_page(page) != blocks, page
        text = " ".join(block.text for block in read_page(page)).casefold()
        options = GAMES[page].info.options if page in GAMES else ()
        assert [str(each.label) for each in options if str(each.label).casefold() not in text] == [], page
