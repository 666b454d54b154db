"""Pages that a host serves at another address than their own, and pictures on a dark page."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from support import Site


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("hosting"))
    drawing = Image.new("RGBA", (1300, 200))
    drawing.paste("black", (0, 90, 1300, 110))
    drawing.save(site.write("content/posts/lines.png", b""))
    site.post(
        '![Lines](lines.png){caption="Black on nothing"}\n\n## Part', aliases="[/old/]", series="S"
    )
    return site.root


def test_a_redirect_keeps_the_anchor(visit, root):
    page = visit("old/?a=1#part", root=root)
    expect(page.locator(":target")).to_have_text("Part")


def test_the_404_page_works_at_any_depth_with_no_base_url(browser, publish, root):
    folder, _ = publish(root, "file")

    def serve(route):
        file = folder / route.request.url.removeprefix("http://localhost/")
        route.fulfill(path=file if file.is_file() else folder / "404.html")

    with browser.new_context() as context:
        context.route("**", serve)
        page = context.new_page()
        page.goto("http://localhost/posts/nope/")
        expect(page.locator("body")).to_have_css("display", "flex")
        page.get_by_role("link", name="home page").click()
        expect(page).to_have_url("http://localhost/index.html")


@pytest.mark.slow
def test_black_lines_show_on_a_dark_page_from_a_smaller_copy(visit, audit, root):
    page = visit("posts/a/", root=root, color_scheme="dark")
    image = page.get_by_alt_text("Lines")
    shot = Image.open(io.BytesIO(image.screenshot())).convert("L")
    assert shot.getpixel((50, 5)) > 200 and shot.getpixel((50, shot.height // 2)) < 50
    assert image.evaluate("image => image.currentSrc").endswith("lines.480w.png")
    audit(page)
