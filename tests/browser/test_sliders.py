"""A slider shows frames that the build computed, and matplotlib's own player plays."""

import pytest
from playwright.sync_api import expect

from support import Site

POST = """
```python cell slider="n=1..3"
class Picture:
    def _repr_svg_(self):
        return f'<svg width="{n}0" height="9"/>'
print(n * n)
Picture()
```

```python cell slider="word='a', 'b & c', 'd', 'a'" hide
print(word, *range(9000))
```
"""
ANIMATION = """
```python cell hide
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
figure, axes = plt.subplots(figsize=(1, 1))
moving = FuncAnimation(figure, lambda n: axes.set_title(n), frames=2, repeat=False)
class HTML:
    def _repr_html_(self):
        return moving.to_jshtml()
plt.close()
HTML()
```
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("sliders"))
    site.post(POST)
    site.post(ANIMATION, name="b")
    return site.root


def shown(slider):
    return slider.locator(".slider-frames > div:visible")


def test_a_slider_keeps_its_place_and_loads_frames_as_they_are_needed(visit, root, audit):
    page = visit("posts/a/", root)
    first, second = page.locator(".slider").all()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    second.get_by_role("slider").press("ArrowRight")
    expect(shown(second)).to_contain_text("b & c 0 1 2")
    assert sum("/frames/" in url for url in requests) == 1
    first.get_by_role("slider").press("End")
    expect(shown(first)).to_have_text("9")
    audit(page)
    page.reload()
    expect(page.locator(".slider-value")).to_have_text(["n = 3", "word = b & c"])
    assert shown(first).locator("img").evaluate("image => image.naturalWidth") == 30
    page.emulate_media(media="print")
    expect(shown(first)).to_have_text("9")
    expect(first.get_by_role("slider")).to_be_hidden()


def test_play_runs_to_the_end_and_can_be_paused(visit, root):
    page = visit("posts/a/?slider.n=7&slider.word2=d", root)
    first, second = page.locator(".slider").all()
    expect(page.locator(".slider-value")).to_have_text(["n = 1", "word = d"])
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    first.get_by_role("button", name="Play").click()
    expect(shown(first)).to_have_text("4")
    first.get_by_role("button", name="Pause").click()
    page.clock.run_for(2000)
    expect(first.get_by_role("slider")).to_have_value("1")
    first.get_by_role("slider").press("Home")
    first.get_by_role("button", name="Play").click()
    expect(shown(first)).to_have_text("4")
    page.clock.run_for(1000)
    expect(shown(first)).to_have_text("9")
    expect(first.get_by_role("button")).to_have_text("Play")
    second.get_by_role("button", name="Play").click()  # its last value is its first again
    expect(shown(second)).to_contain_text("a 0 1 2")
    expect(second.get_by_role("slider")).to_have_value("3")


def test_with_scripts_off_one_frame_is_shown_under_its_value(visit, root):
    page = visit("posts/a/", root, java_script_enabled=False)
    first = page.locator(".slider").first
    assert first.inner_text().split() == ["n", "=", "1", "1"]
    assert page.locator(".prose img").count() == 1


def test_matplotlibs_player_plays_with_nothing_from_another_site(visit, root):
    page = visit("posts/b/", root)
    image = page.locator(".animation img[src]")
    start = image.get_attribute("src")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(image).not_to_have_attribute("src", start)
