import pytest
from playwright.sync_api import expect

from generator.puzzles.subtitles import amount, shift

from support import Site

CUE = "1\n00:00:18,994 --> 00:00:24,594\nHello\n"
AWKWARD = (
    "00:00:01,000 --> 00:00:20,000 X1:40 X2:600\r\n£2 at 00:00:05,000 字幕\r\n"
    "00:00:05,000 --> 00:00:06,000 is the form\r\n\r\n7\r\r\n0:59:59.5-->123:0:0\r12\n\n"
    "3\n00:00:01,000 -> 00:00:02,000\n\n4\n00:61:00,000 --> 00:62:00,000\n\n"
    "intro\n00:20.000 --> 01:00:04.500 align:start\n \n10:30<00:21.500><c> a</c><0:00:22.000>\n\n"
    "NOTE <00:00:23.000>\n\n59:59.999-->59:59.999\n\n"
    " 0:1:1,05\xa0-->\t0:1:2,0 "
)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("subtitles"))
    site.post(f'```exhibit subtitles\nshift = "-17,995"\nsrt = """{CUE}"""\n```')
    return site.root


def choose(page, content):
    file = {"name": "film.srt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Subtitle file").set_input_files(file)


def saved(page, action):
    with page.expect_download() as download:
        action()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_the_script_shifts_as_python_does(visit, root):
    page = visit("posts/a/", root=root)
    status = page.locator(".subtitles .status")
    encodings = ["utf-8", "utf-8-sig", "cp1252", "gbk", "utf-16", "utf-16-be", "utf-32"]
    shifts = ["1,5", "-17,995", ".05", "+999999999.999", "−2", "0", "-0,5"]
    for encoding, by in zip(encodings, shifts, strict=True):
        content = AWKWARD.encode(encoding, "ignore") + b"\n"
        expected = shift(content, amount(by))
        page.get_by_label("Seconds").fill(by)
        choose(page, content)
        result = saved(page, page.get_by_role("button", name="Save").click)
        assert result == ("film.shifted.srt", expected.content)
        assert status.inner_text().endswith(f": {', '.join(map(str, expected.damaged))}.")
        assert ("below zero" in status.inner_text()) == bool(expected.clamped)


def test_takes_a_dropped_file_and_saves_by_keyboard(visit, audit, root):
    page = visit("posts/a/", root=root)
    transfer = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a.srt')); return d; }", CUE
    )
    page.dispatch_event(".subtitles-tool", "drop", {"dataTransfer": transfer})
    expect(page.locator(".subtitles .status")).to_contain_text("1 cue ready to save")
    _, content = saved(page, lambda: page.get_by_label("Seconds").press("Enter"))
    assert content == b"1\n00:00:00,999 --> 00:00:06,599\nHello\n"
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        audit(page)


def test_shifts_every_dropped_file_or_names_it(visit, download, root):
    page = visit("posts/a/", root=root)
    files = {"a.srt": CUE, "b.vtt": "WEBVTT\n\n00:18.000 --> 00:19.000\nHi\n", "c.txt": "Notes"}
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const name in files) transfer.items.add(new File([files[name]], name));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event(".subtitles-tool", "drop", {"dataTransfer": transfer})
    expect(page.locator(".subtitles .status")).to_contain_text("c.txt: This file has no timing")
    names = []
    page.on("download", lambda file: names.append(file.suggested_filename))
    with page.expect_download(lambda _: len(names) == 2):
        page.get_by_role("button", name="Save").click()
    assert sorted(names) == ["a.shifted.srt", "b.shifted.vtt"]
    _, text = download(page.get_by_role("link", name="b.vtt"))
    assert text == "WEBVTT\n\n00:00:00.005 --> 00:00:01.005\nHi\n"


def test_explains_bad_input(visit, root):
    page = visit("posts/a/", root=root)
    status = page.locator(".subtitles .status")
    choose(page, b"\xff\x00 not subtitles")
    expect(status).to_contain_text("no timing line")
    choose(page, CUE.encode())
    page.get_by_label("Seconds").fill("soon")
    expect(status).to_contain_text("Give the shift in seconds")
    assert page.get_by_role("button", name="Save").is_disabled()


def test_is_complete_without_scripts(visit, root):
    figure = visit("posts/a/", root=root, java_script_enabled=False).locator(".subtitles")
    assert not figure.locator("form").is_visible()
    assert "00:00:00,999" in figure.inner_text()
