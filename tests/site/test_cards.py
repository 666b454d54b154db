"""The picture that a shared link shows."""

import base64
import io
import random
import shutil
from urllib.parse import unquote

import pytest
from PIL import Image, ImageChops

from support import ROOT, cli, spawn, tree

BASE = "https://example.org/blog/"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30">{}</svg>'
RED = (255, 0, 0)
SUDOKU = "```exhibit sudoku\nseed = {}\nsize = 4\n```\n"
WORDS, FIGURE = (24, 0, 630, 630), (630, 0, 1200, 630)


def settings(site, more="cards = true", title="Test"):
    site.write("site.toml", f'title = "{title}"\nbase_url = "{BASE}"\n{more}\n')


def address(site, page="posts/a"):
    return site.page(page).select_one("[property='og:image']")["content"].removeprefix(BASE)


def shared(site, page="posts/a"):
    return Image.open(io.BytesIO((site.output / unquote(address(site, page))).read_bytes()))


def part(site, page, box):
    return shared(site, page).convert("RGB").crop(box)


def colours(image):
    return {colour for _, colour in image.convert("RGB").getcolors(image.width * image.height)}


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exhibit(site, svg):
    """An exhibit named `mine`, with this for its SVG file."""
    site.write("content/exhibits/mine.py", "def exhibit(n: int = 1):\n    return {'n': n}\n")
    site.write("templates/exhibits/mine.html", "<p>{{ n }}</p>")
    site.write("templates/exhibits/mine.svg", svg)
    return "```exhibit mine\n```"


def test_each_page_has_a_small_card_with_its_title_and_puzzle(site):
    settings(site, "cards = true\n[permalinks]")
    site.post(SUDOKU.format(1))
    site.post(SUDOKU.format(1), name="b")
    site.post(SUDOKU.format(2), name="c", title="A")
    site.write("content/pages/old.md", "---\ntitle: Old\npermalink: /old page.html\n---\n")
    assert site.build().err == ""
    pages = ("posts/a", "old page.html", "archive")
    names = [address(site, page) for page in pages]
    assert names == ["posts/a/link-card.png", "old%20page.html.link-card.png", "site-card.png"]
    assert {(shared(site, page).size, shared(site, page).mode) for page in pages} == {
        ((1200, 630), "P")
    }
    assert (site.output / names[0]).stat().st_size < 20_000
    a, b, c = ([part(site, f"posts/{n}", box) for box in (WORDS, FIGURE)] for n in "abc")
    assert (a[0] == b[0], a[1] == b[1], a[0] == c[0], a[1] == c[1]) == (False, True, True, False)


def test_a_gallery_shows_its_cover_and_an_item_with_no_svg_its_thumbnail(site):
    settings(site)
    front = "title: Odds\nexhibit: odds\neach: {roll: [2d6, 3d6]}\ncover: 3d6"
    site.write("content/galleries/g.md", f"---\n{front}\n---\n")
    site.build()
    gallery, first, cover = (part(site, f"galleries/g/{n}", FIGURE) for n in ("", "2d6", "3d6"))
    assert gallery == cover != first
    assert (0x0F, 0x64, 0x68) in colours(cover)


def test_cards_need_the_setting_and_a_base_url(site):
    site.post()
    site.write("site.toml", 'title = "Test"\ncards = true')
    site.build()
    assert not [name for name in tree(site.output) if "card.png" in name]
    settings(site, "")
    site.build()
    assert not [name for name in tree(site.output) if "card.png" in name]
    assert address(site) == address(site, "") == "preview.png"


@pytest.mark.slow
def test_a_new_site_has_cards(tmp_path):
    assert cli("new", tmp_path / "new").status == 0
    assert cli("--site", tmp_path / "new", "build", "--base-url", BASE).status == 0
    assert list((tmp_path / "new/build").glob("posts/*/link-card.png"))


def test_a_sites_own_pictures_win(site):
    settings(site)
    own = encoded(Image.new("RGB", (1200, 630), RED), "PNG")
    site.write("static/preview.png", own)
    site.write("static/own.png", own)
    site.post(image="own.png")
    site.post(name="b")
    site.build()
    found = [address(site, page) for page in ("", "posts/a", "posts/b")]
    assert found == ["preview.png", "own.png", "posts/b/link-card.png"]
    assert (site.output / "preview.png").read_bytes() == own


@pytest.mark.parametrize("now", ["2025-01-01", "2031-01-01"])
def test_no_solution_changes_a_card(site, now):
    settings(site)

    def cards(seed):
        for name, kind in (("a", "solution"), ("b", "hint")):
            site.post(f"::: {kind}\n{seed}\n\n{SUDOKU.format(seed)}:::", name, reveal="2030-01-01")
        site.post(f"<details>\n\n{SUDOKU.format(seed)}\n</details>", "c", reveal="2030-01-01")
        fold = f"::: solution\n{SUDOKU.format(seed)}:::\n"
        site.post(fold + SUDOKU.format(9), "d", reveal="2030-01-01")
        site.build("--now", now)
        return {name: file for name, file in tree(site.output).items() if "card.png" in name}

    first = cards(1)
    assert len(first) == 5 and first == cards(2)
    assert [len(colours(part(site, f"posts/{n}", FIGURE))) > 1 for n in "abcd"] == [0, 0, 0, 1]


@pytest.mark.parametrize("name", ["sudoku", "nonogram"])
def test_a_puzzles_card_is_the_same_after_its_reveal(site, name):
    settings(site)
    nonogram = '```exhibit nonogram\npicture = """\n###\n#.#\n###\n"""\n```'
    site.post(SUDOKU.format(1) if name == "sudoku" else nonogram, reveal="2030-01-01")
    site.build("--now", "2025-01-01")
    before = part(site, "posts/a", FIGURE)
    site.build("--now", "2031-01-01")
    assert part(site, "posts/a", FIGURE) == before
    assert 0.01 < sum(before.convert("L").histogram()[:128]) / (570 * 630) < 0.1  # an empty grid


@pytest.mark.slow
def test_a_long_title_stays_within_its_margins(site):
    settings(site, title="A long name " * 30)
    for name, title in (("a", "Many words " * 200), ("b", "W" * 500), ("c", "a <b> & </svg>")):
        site.post(name=name, title=f'"{title}"')
    site.build()
    for name in "abc":
        card = part(site, f"posts/{name}", (24, 0, 1200, 630))
        paper = Image.new("RGB", card.size, card.getpixel((0, 0)))
        left, top, right, bottom = ImageChops.difference(card, paper).getbbox()
        assert left > 30 and top > 100 and right < 1120 and bottom < 600


@pytest.mark.slow
def test_what_the_fonts_lack_is_left_out(site):
    settings(site)
    titles = {"a": "数独", "b": "חידה אחת", "c": "Dice 🎲", "d": "Dice", "e": "Судоку", "f": "Test"}
    for name, title in titles.items():
        site.post(name=name, title=title)
    site.build()
    a, b, c, d, e, f = (part(site, f"posts/{name}", (0, 0, 1200, 480)) for name in titles)
    assert a == b == f != e and c == d

    settings(site, title="数独")
    site.post(SUDOKU.format(1), "b", title="数独")
    site.build()
    assert address(site) == "preview.png" and address(site, "posts/b") == "posts/b/link-card.png"


@pytest.mark.slow
def test_a_figures_colours_are_the_themes_or_their_fallbacks(site):
    settings(site)
    fills = ("var(--warm)", "var(--mine, rgb(255,0,0))", "currentColor")
    bars = (f'<path d="M0 {10 * n}h40v10H0z" style="fill:{f}"/>' for n, f in enumerate(fills))
    site.post(exhibit(site, SVG.format("".join(bars))))
    site.build()
    found = [part(site, "posts/a", FIGURE).getpixel((285, y)) for y in (190, 315, 440)]
    wanted = [(0xA8, 0x43, 0x1C), RED, (0x24, 0x28, 0x2E)]
    assert found == [pytest.approx(colour, abs=3) for colour in wanted]


@pytest.mark.parametrize("drawing", ["<g>", "&nbsp;", "<g>" * 150 + "</g>" * 150], ids=len)
@pytest.mark.slow
def test_a_figure_that_cannot_be_drawn_is_left_out(site, drawing):
    settings(site)
    site.post(exhibit(site, SVG.format(drawing)))
    site.post(name="b", title="A")
    site.build()
    assert shared(site) == shared(site, "posts/b")


def test_an_svg_shows_embedded_pictures_but_reads_no_file(site):
    settings(site, "")
    red = encoded(Image.new("RGB", (4, 3), RED), "PNG")
    path = site.write("elsewhere.png", red)
    image = '<image width="40" height="30" href="{}"/>'.format

    def embedded(kind, content):
        return image(f"data:image/{kind};base64,{base64.b64encode(content).decode()}")

    drawings = [
        embedded("png", red),
        image(path),
        f'<image xmlns:x="http://www.w3.org/1999/xlink" width="40" height="30" x:href="{path}"/>',
        f'<filter id="f"><feImage href="{path}"/></filter><path d="M0 0h40v30" filter="url(#f)"/>',
        embedded("svg+xml", SVG.format(image(path)).encode()),
        '<text y="20">数独</text>',
    ]
    for number, drawing in enumerate(drawings):
        site.write(f"static/{number}.svg", SVG.format(drawing))
        site.post(name=f"p{number}", image=f"{number}.svg")
    assert site.build().err == ""
    first, *rest = (shared(site, f"posts/p{number}") for number in range(len(drawings)))
    assert first.size == (1200, 900) and first.getpixel((600, 450)) == pytest.approx(RED, abs=3)
    assert [colours(each) for each in rest] == [{(255, 255, 255)}] * len(rest)


def test_a_large_photo_is_shared_small_upright_and_without_its_place(site):
    settings(site, "")
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    for colour in ((0, 0, 255), RED):
        photo = Image.new("RGB", (3000, 1500), colour)
        site.write("static/p.jpg", encoded(photo, "JPEG", exif=exif, comment="At home"))
        site.post(image="p.jpg")
        site.build()
        small = shared(site)
        assert small.size == (600, 1200) and small.getpixel((0, 0)) == pytest.approx(colour, abs=3)
        assert not small.info.keys() & {"exif", "xmp", "comment"}
    assert Image.open(site.output / "p.jpg").size == (3000, 1500)


@pytest.mark.parametrize(
    ("name", "mode", "colour", "shown"),
    [
        ("clear.png", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("deep.png", "I;16", 0x8000, (128, 128, 128)),
        ("p.gif", "RGB", RED, RED),
        ("p.webp", "RGB", RED, RED),
        ("p.jpeg", "CMYK", (0, 255, 255, 0), RED),
    ],
)
@pytest.mark.slow
def test_other_kinds_of_picture(site, name, mode, colour, shown):
    settings(site, "")
    site.write(f"static/{name}", encoded(Image.new(mode, (1600, 800), colour), name.split(".")[1]))
    site.post(image=name)
    site.build()
    assert shared(site).size == (1200, 600)
    assert shared(site).getpixel((9, 9)) == pytest.approx(shown, abs=3)


@pytest.mark.slow
def test_a_heavy_picture_is_made_lighter(site):
    settings(site, "")
    noise = Image.frombytes("RGB", (700, 700), random.Random(1).randbytes(3 * 700 * 700))
    site.write("static/p.png", encoded(noise, "PNG"))
    site.post(image="p.png")
    site.build()
    assert (site.output / address(site)).stat().st_size < 1_000_000


@pytest.mark.parametrize("name", ["p.svg", "p.jpg"])
def test_a_damaged_picture_is_a_warning(site, name):
    settings(site, "")
    site.write(f"static/{name}", "<svg")
    site.post(image=name)
    assert f"a.md:4: warning: static/{name} can't be read" in site.build().err
    assert address(site) == name


def test_cards_are_drawn_once_and_the_same_by_any_process(site, break_library):
    settings(site)
    site.post(SUDOKU.format(1))
    for number in range(45):
        site.post(name=f"p{number}")
    assert spawn("build", cwd=site.root).returncode == 0
    cards = {name: file for name, file in tree(site.output).items() if "card.png" in name}

    break_library("resvg_py")
    site.post(SUDOKU.format(1) + "More words.")
    shutil.rmtree(site.output)
    assert spawn("build", cwd=site.root).returncode == 0
    assert len(cards) == 47 and cards.items() <= tree(site.output).items()
    assert spawn("build", "--clean", cwd=site.root).returncode != 0

    site.build("--clean")
    assert cards.items() <= tree(site.output).items()


def test_the_themes_picture_is_not_taken_for_a_sites_own(site):
    settings(site)
    site.write("static/preview.png", (ROOT / "static/preview.png").read_bytes())
    site.post()
    site.build()
    assert address(site, "") == "site-card.png"


@pytest.mark.parametrize("spoilers", ["", "SPOILERS = ('solution',)"])
@pytest.mark.parametrize("now", ["2025-01-01", "2031-01-01"])
def test_an_own_exhibits_svg_may_hold_its_solution_and_is_not_shown(site, spoilers, now):
    settings(site)
    site.post(exhibit(site, SVG.format('<text y="20">{{ solution }}</text>')), reveal="2030-01-01")
    site.write("content/exhibits/mine.py", f"{spoilers}\ndef exhibit(): return {{'solution': 42}}")
    site.write(
        "templates/exhibits/mine.html",
        '{% from "markup/spoiler.html" import spoiler %}'
        '{% call spoiler("solution", "Solution") %}{{ solution }}{% endcall %}',
    )
    site.build("--now", now)
    assert len(colours(part(site, "posts/a", FIGURE))) == 1


def test_a_figure_with_no_svg_file_shows_its_thumbnail(site):
    settings(site)
    site.post('```exhibit odds\nroll = "2d6"\n```')
    site.build()
    assert (0x0F, 0x64, 0x68) in colours(part(site, "posts/a", FIGURE))
