"""Finding fonts as on each system, among small ones that are made here."""

import io
import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph as StoredPicture
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from knotdice.ui import theme
from knotdice.ui.text import font_files, lettering, shaping, typefaces

APPLE = "🍎"
ORANGE = (255, 128, 0, 255)


def font_with(letter, advance=1000, weight=400, family="Made"):
    """Its one letter is a box that stands on the baseline."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 750), (advance, 750), (advance, 0)):
        pen.lineTo(corner)
    pen.closePath()
    box, names = pen.glyph(), [".notdef", "letter", "layer"]
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(letter): "letter"})
    font.setupGlyf(dict.fromkeys(names, box))
    font.setupHorizontalMetrics(dict.fromkeys(names, (advance, 0)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": family, "styleName": "Any"})
    font.setupOS2(usWeightClass=weight)
    font.setupPost()
    return font


def forget():
    for module in (lettering, shaping, typefaces):
        for each in vars(module).values():
            getattr(each, "cache_clear", lambda: None)()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(font_files, "font_folders", lambda: [tmp_path])
    monkeypatch.setattr(font_files, "known_to_fontconfig", list)
    forget()
    yield tmp_path
    forget()


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "Windows/Fonts/x.TTF"),
        ("win32", "Local/Microsoft/Windows/Fonts/x.otf"),
        ("darwin", "Library/Fonts/More/x.ttc"),
        ("linux", ".local/share/fonts/x.ttf"),
    ],
)
def test_each_system_is_searched_without_fontconfig(tmp_path, monkeypatch, platform, place):
    (tmp_path / place).parent.mkdir(parents=True)
    (tmp_path / place).touch()
    for name, value in (("HOME", ""), ("USERPROFILE", ""), ("WINDIR", "Windows"), ("LOCALAPPDATA", "Local")):
        monkeypatch.setenv(name, str(tmp_path / value))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "platform", platform)
    assert tmp_path / place in font_files.font_files()


def test_damaged_fonts_and_placeholders_are_passed_over_and_a_true_bold_is_found(folder):
    (folder / "a.ttf").write_bytes(b"\0\1\0\0 not a font")
    (folder / "b.ttf").touch()
    font_with("李", 250).save(folder / "LastResort.otf")
    font_with("李", 1000).save(folder / "Made-Regular.ttf")
    font_with("李", 1500, weight=700).save(folder / "Made-Bold.ttf")
    assert [lettering.width("李", style, 1.0) for style in (theme.BODY, theme.BOLD)] == [16, 24]


def test_a_font_that_shapes_the_script_beats_one_that_only_has_its_letters(folder):
    font_with("क", 500).save(folder / "a.ttf")
    better = font_with("क", 1000)
    better.addOpenTypeFeatures("languagesystem dev2 dflt; feature pres { sub layer by letter; } pres;")
    better.save(folder / "b.ttf")
    assert lettering.width("क", theme.BODY, 1.0) == 16


def test_with_no_fonts_at_all_a_box_shows(folder):
    assert lettering.ink("李", theme.BODY, 1.0).getbbox()


def in_layers(font):
    font.setupCOLR({"letter": [("layer", 0)]})
    font.setupCPAL([[tuple(each / 255 for each in ORANGE)]])


def as_a_picture(font):
    png = io.BytesIO()
    Image.new("RGBA", (64, 48), ORANGE).save(png, "PNG")
    strike = Strike(ppem=64)
    strike.glyphs["letter"] = StoredPicture("letter", graphicType="png ", imageData=png.getvalue())
    font.font["sbix"] = newTable("sbix")
    font.font["sbix"].strikes = {64: strike}


@pytest.mark.parametrize("colour", [in_layers, as_a_picture], ids=["as on Windows", "as on macOS"])
def test_a_colour_font_is_chosen_for_an_emoji_and_drawn_on_the_line(folder, colour):
    font_with(APPLE).save(folder / "a.ttf")
    colour(font := font_with(APPLE))
    font.save(folder / "b.ttf")
    _, margin, baseline, _ = lettering.sheet(APPLE, theme.BODY, 1.0)
    picture = lettering.colours(APPLE, theme.BODY, 1.0)
    assert picture.getbbox() == (margin, baseline - 12, margin + 16, baseline)
    assert picture.getpixel((margin + 8, baseline - 6)) == ORANGE
    assert not lettering.sheet(APPLE + "\ufe0e", theme.BODY, 1.0).has_colours


def test_apples_emoji_are_lowered_by_an_eighth_of_an_em_as_macos_does(folder):
    as_a_picture(font := font_with(APPLE, family="Apple Color Emoji"))
    font.save(folder / "Apple Color Emoji.ttc")
    _, margin, baseline, _ = lettering.sheet(APPLE, theme.BODY, 1.0)
    picture = lettering.colours(APPLE, theme.BODY, 1.0)
    assert picture.getbbox() == (margin, baseline - 10, margin + 16, baseline + 2)
