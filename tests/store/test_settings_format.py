import json
from dataclasses import replace
from pathlib import Path

import pytest

from knotdice.store.settings import SettingsFile
from knotdice.store.settings_format import Settings, read_settings, write_settings

TYPO = (Path(__file__).parents[1] / "inputs" / "settings-typo.json").read_text(encoding="utf-8")


def written(**fields):
    return json.dumps({"format": "knotdice-settings", "version": 1, **fields})


def test_a_mistyped_field_is_reported_and_the_other_settings_hold(home):
    home.mkdir()
    (home / "settings.json").write_text(TYPO, encoding="utf-8")
    settings = SettingsFile(home)
    assert (settings.values.text_size, settings.values.muted) == (150, False)
    assert "no setting 'mute' (did you mean 'muted'?)" in str(settings.problem)


@pytest.mark.parametrize("name", ["mute", "unknown", 'a "quoted"\\ name\n'])
def test_an_unknown_field_survives_a_change_of_settings(name):
    settings, _ = read_settings(written(**{name: [1, {"a": None}]}))
    again = json.loads(write_settings(replace(settings, volume=10)))
    assert (again[name], again["volume"]) == ([1, {"a": None}], 10)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"volume": 101}, '"volume" must be from 0 to 100, not 101'),
        ({"volume": None}, '"volume" must be a whole number'),
        ({"muted": "sometimes"}, '"muted" must be true or false'),
        ({"quality": "good"}, "auto, fast or best, not 'good'"),
        ({"names": ["Ann", 7]}, 'each of "names" must be text'),
        ({"race_keys": ["a b"]}, "4 sets of 10 keys"),
    ],
)
def test_a_wrong_value_costs_only_its_own_setting(wrong, cause):
    settings, (problem,) = read_settings(written(text_size=150, **wrong, high_contrast=True))
    assert settings == Settings(text_size=150, high_contrast=True)
    assert cause in str(problem)


def test_every_problem_is_reported_and_a_word_like_no_setting_gets_no_guess():
    _, problems = read_settings(written(Volume=5, zzz=1, quality=" Best "))
    assert list(map(str, problems)) == [
        "there is no setting 'Volume' (did you mean 'volume'?)",
        "there is no setting 'zzz'",
    ]


def test_a_keyword_in_full_width_letters_and_a_name_with_a_line_break_are_read_as_meant():
    read = read_settings(written(quality="ｂｅｓｔ", names=["Síle\nBán\0"]))
    assert read == (Settings(quality="best", names=["Síle Bán"]), [])


def test_a_file_with_comments_is_copied_once_before_they_are_lost(launch, home):
    home.mkdir()
    (home / "settings.json").write_text(text := "// For the television\n" + written(names=["#1 // me"]))
    hand = launch()
    for volume in (1, 2, 3):
        hand.shell.change_settings(volume=volume)
        assert hand.shell.all_is_saved
    assert [path.read_text() for path in home.glob("settings-commented-*")] == [text]


def test_thousands_of_problems_can_be_worded(tmp_path):
    unknown = {f"z{number}": 0 for number in range(2000)}
    (tmp_path / "settings.json").write_text(
        json.dumps({"format": "knotdice-settings", "version": 1, **unknown})
    )
    assert str(SettingsFile(tmp_path).problem).count("; there is no setting") == 1999
