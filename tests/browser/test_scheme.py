"""`scheme` fixes the colours, whatever the reader prefers."""

import re

import pytest
from PIL import Image

from generator.pictures.raster import PALETTE

LOOK = """names => {
  const root = getComputedStyle(document.documentElement);
  return {
    ...Object.fromEntries(names.map((name) => [name, root.getPropertyValue(`--${name}`)])),
    picture: getComputedStyle(document.querySelector(".prose img")).backgroundColor,
    control: getComputedStyle(document.querySelector("#control")).color,
    page: getComputedStyle(document.body).backgroundColor,
  };
}"""


@pytest.fixture
def look(browser, site):
    """The colours of a page, for a setting and a reader's preference."""
    site.write("static/p.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    site.post('![A picture](/p.svg)\n\n<span id="control" style="color:CanvasText">x</span>')

    def measure(scheme, preference, media="screen"):
        setting = f'scheme = "{scheme}"' if scheme else ""
        site.write("site.toml", f'title = "Test"\ncards = true\n{setting}')
        site.build("--base-url", "https://example.org/", "--offline")
        with browser.new_context(color_scheme=preference) as context:
            page = context.new_page()
            page.emulate_media(media=media)
            page.goto((site.output / "posts/a/index.html").as_uri())
            return page.evaluate(LOOK, list(PALETTE))

    return measure


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_a_fixed_scheme_is_what_a_reader_who_prefers_it_sees(look, site, scheme):
    other = "dark" if scheme == "light" else "light"
    usual = look("", scheme)
    assert all(look_ != usual[name] for name, look_ in look("", other).items())
    assert look(scheme, scheme) == look(scheme, other) == usual
    card = Image.open(site.output / "posts/a/link-card.png").convert("RGB")
    assert card.getpixel((30, 0)) == tuple(map(int, re.findall(r"\d+", usual["page"])))


@pytest.mark.slow
def test_paper_stays_white(look):
    printed = look("dark", "dark", "print")
    assert printed == look("", "light", "print")
    assert (printed["paper"], printed["ink"]) == ("#fff", "#000")


@pytest.mark.parametrize("scheme", ["", "dark"])
@pytest.mark.slow
def test_a_sites_own_colours_win(look, site, scheme):
    dark = "@media (prefers-color-scheme: dark) { :root { --warm: blue; } }"
    site.write("static/css/custom.css", ":root { --accent: red; }" + dark)
    seen = look(scheme, "dark")
    assert (seen["accent"], seen["warm"]) == ("red", "blue")


def test_a_card_has_the_themes_colours(look):
    seen = look("", "light") | {"card": "#fff"}  # a card's figure is on white
    assert PALETTE.items() <= seen.items()


def test_another_scheme_is_an_error(site):
    site.write("site.toml", 'title = "Test"\nscheme = "sepia"')
    site.post()
    assert re.search(r"site\.toml:2: .*light.*dark", site.errors())
