"""A character that our fonts lack is drawn in whatever the reader has, or as a box."""

import json
import tomllib

import pytest

from support import ROOT, data

ARROWS = "←→"  # between neighbouring pages


def borrowed_fonts(page, selector):
    page.evaluate("document.body.offsetHeight, document.fonts.ready.then(() => {})")
    page.screenshot()  # so that it has been drawn with them
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    node = session.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    fonts = session.send("CSS.getPlatformFontsForNode", node)["fonts"]
    return [font["familyName"] for font in fonts if not font["isCustomFont"]]


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.slow
def test_our_fonts_have_every_character_of_the_words_and_hints(visit, site):
    words = [tomllib.loads(f.read_text("utf-8")) for f in ROOT.glob("generator/words/*.toml")]
    hints = data("sudoku", "seed=1", "level=medium")["steps"]
    used = {c for c in json.dumps([words, hints], ensure_ascii=False) + ARROWS if not c.isascii()}
    assert {"≠", "✓", "ß"} <= used
    text, letters = sorted(used), sorted(c for c in used if c.isalpha() or c in "¿¡«»’")
    site.post(f"{' '.join(text)}\n\n## {' '.join(letters)}\n\n> ♞")
    page = visit("posts/a/", site.root)
    assert borrowed_fonts(page, ".prose > p") == borrowed_fonts(page, ".prose > h2") == []
    assert borrowed_fonts(page, "blockquote > p") != []
