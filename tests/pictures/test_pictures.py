"""Photos are resized, look as they did, and don't say where they were taken."""

import io
import shutil
import zlib
from random import Random

import pytest
from PIL import Image, ImageFile, PngImagePlugin

from support import tree

GPS, ORIENTATION, MAKE = 0x8825, 0x0112, 0x010F
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r"><rdf:Description xmlns:exif="e" '
    b'exif:GPSLatitude="51,zq" exif:Flash="off"><exif:GPSLongitude>zq</exif:GPSLongitude>'
    b"</rdf:Description></rdf:RDF></x:xmpmeta>"
)


def photo(kind="JPEG", size=(1500, 1000), held=1, colour="blue", **options):
    """As it is stored, its left half is red."""
    image = Image.new("RGB", size, colour)
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ORIENTATION], exif[MAKE] = held, "Camera"
    exif[GPS] = {1: "N", 2: (51.234567, 0.0, 0.0), 27: b"SECRET PLACE"}
    image.save(file := io.BytesIO(), kind, exif=exif.tobytes(), **options)
    return file.getvalue()


def choices(site, image):
    """Each picture that a browser may choose, by the width that is claimed for it."""
    pairs = (choice.split() for choice in image["srcset"].split(","))
    return {int(width[:-1]): Image.open(site.output / "posts/a" / url) for url, width in pairs}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "AVIF"])
def test_a_photo_is_resized_upright_and_loses_only_its_location(site, kind):
    name = f"p.{kind.lower()}"
    source = site.write(f"content/posts/{name}", photo(kind, held=6, xmp=XMP))
    assert b"SECRET PLACE" in source.read_bytes()
    image = site.render(f"![A photo]({name})").img
    assert (image["src"], image["width"], image["height"]) == (f"../{name}", "1000", "1500")
    found = choices(site, image)
    assert list(found) == [480, 1000]
    assert found[480].size == (480, 720) and found[480].getexif().get(ORIENTATION, 1) == 1
    assert found[480].convert("RGB").getpixel((400, 10))[0] > 200  # its left is now its top
    for path, content in tree(site.output / "posts").items():
        assert b"SECRET PLACE" not in content and b'zq"' not in content and b">zq<" not in content
        assert path.endswith(".html") or GPS not in Image.open(io.BytesIO(content)).getexif()
    assert found[1000].tobytes() == Image.open(source).tobytes()
    assert found[1000].getexif()[ORIENTATION] == 6 and found[1000].getexif()[MAKE] == "Camera"


def test_every_published_photo_loses_its_location_however_it_is_held(site):
    packed = PngImagePlugin.PngInfo()
    packed.add_itxt("XML:com.adobe.xmp", XMP.decode(), zip=True)
    packed.add_text("Raw profile type exif", "5a71")
    packed.add_text("Title", "Kept")
    site.write("static/a.png", photo("PNG", (9, 9), pnginfo=packed))
    clip = b"\0\0\0\x28moov\0\0\0\x20udta\0\0\0\x18\xa9xyz\0\x0c\x15\xc7+51.23-0.12/"
    site.write("static/b.JPG", photo(size=(9, 9)) + photo(size=(5, 5)) + clip)
    site.render('<img src="/b.JPG" alt="">')
    png = Image.open(site.output / "a.png")
    png.load()
    assert png.info["Title"] == "Kept" and "zq" not in str(png.info) and "5a71" not in str(png.info)
    jpeg = (site.output / "b.JPG").read_bytes()
    assert b"SECRET" not in jpeg and b"51.23" not in jpeg


def test_a_photo_with_no_location_is_copied_as_it_is(site):
    Image.new("RGB", (9, 9)).save(site.write("static/a.jpg", b""), xmp=b"<rdf:RDF></rdf:RDF>")
    site.render("![x](/a.jpg)")
    assert (site.output / "a.jpg").read_bytes() == (site.root / "static/a.jpg").read_bytes()


def noise(mode, size=(700, 90)):
    """A picture whose smaller copies are smaller files."""
    length = len(Image.new(mode, size).tobytes())
    return Image.frombytes(mode, size, Random(1).randbytes(length))


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def copy_of(site, name, content):
    site.write(f"content/posts/{name}", content)
    site.render(f"![x]({name})")
    return (site.output / "posts" / name.replace(".", ".480w.")).read_bytes()


def test_a_webp_and_its_copies_are_left_for_the_browser_to_turn(site):
    site.write("content/posts/p.webp", photo("WEBP", (1000, 1900), held=6, xmp=XMP))
    site.post("![x](p.webp)")
    assert "p.webp:1: warning: most browsers ignore a WebP's orientation" in site.build().err
    image = site.page().select_one(".prose img")
    assert (image["width"], image["height"]) == ("1000", "1900")
    found = choices(site, image)
    assert {width: each.width for width, each in found.items()} == (
        {480: 480, 960: 960, 1440: 1000, 1000: 1000}
    )
    assert found[480].getpixel((10, 900))[0] > 200  # its left is still its left
    assert dict(found[480].getexif()) == {ORIENTATION: 6}
    for content in tree(site.output / "posts").values():
        assert b"SECRET PLACE" not in content and b">zq<" not in content


@pytest.mark.parametrize(
    "chunk", [b"gAMA\0\1\x86\xa0", b"cHRM" + bytes(range(32)), b"sRGB\1", b"cICP\x0c\x0d\0\1"]
)
def test_a_copy_of_a_png_keeps_the_meaning_of_its_colours(site, chunk):
    whole = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    plain = saved(noise("RGB"), "PNG")
    copy = copy_of(site, "p.png", plain[:33] + whole + plain[33:])
    assert Image.open(io.BytesIO(copy)).width == 480
    assert whole in copy.partition(b"IDAT")[0]


def test_a_grey_png_keeps_its_transparency_and_stays_grey(site):
    grey = noise("L")
    grey.paste(7, (0, 0, 100, 90))
    copy = Image.open(io.BytesIO(copy_of(site, "p.png", saved(grey, "PNG", transparency=7))))
    assert (copy.width, copy.mode, copy.getpixel((9, 9))[1]) == (480, "LA", 0)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("deep.png", lambda: saved(noise("I;16"), "PNG", transparency=300)),
        ("flat.webp", lambda: saved(Image.new("RGB", (2000, 1500), "red"), "WEBP", lossless=True)),
        ("p3.avif", lambda: saved(noise("RGB"), "AVIF").replace(b"nclx\0\1", b"nclx\0\x0c")),
    ],
)
def test_a_picture_serves_in_place_of_a_copy_that_would_be_larger_or_different(site, name, make):
    assert copy_of(site, name, content := make()) == content


HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


@pytest.mark.parametrize(
    "text", ["![x](IMG_1.HEIC)", '<img alt="" src="IMG_1.HEIC">', "![x](scan.tif#page)"]
)
def test_a_picture_that_most_browsers_cannot_show_is_an_error(site, text):
    site.write("content/posts/IMG_1.HEIC", HEIC)
    site.write("content/posts/scan.tif", saved(noise("L"), "TIFF"))
    site.post(text)
    (error,) = (line for line in site.errors().splitlines() if ": error: " in line)
    assert "a.md:5: error: most browsers can't show" in error and "export it as a JPEG" in error
    site.post(text, lenient="true")
    assert "a.md:6: warning: most browsers can't show" in site.build().err


def test_a_heic_may_be_linked_but_not_misnamed_or_shared(site):
    site.write("content/posts/p.heic", HEIC)
    site.write("content/posts/p.jpg", HEIC)
    site.post("[The original](p.heic)")
    assert site.build().err == ""
    site.post("![x](p.jpg)", image="p.heic")
    warnings = site.build().err
    assert "p.jpg:1: warning: despite its name, this is a HEIC" in warnings
    assert "a.md:4: warning: most readers would not see the image p.heic" in warnings


def test_later_builds_decode_only_what_changed(site, monkeypatch):
    for number in range(3):
        site.write(f"content/posts/{number}.jpg", photo(colour=(0, 0, 80 * number)))
    pictures = " ".join(f"![x]({number}.jpg)" for number in range(3))
    site.render(pictures)
    first = tree(site.output)
    decoded, load = set(), ImageFile.ImageFile.load
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda i: decoded.add(i.filename) or load(i))
    shutil.rmtree(site.output)
    (site.root / "content/posts/2.jpg").rename(site.root / "content/posts/moved.jpg")
    site.render(pictures.replace("2.jpg", "moved.jpg"))
    assert decoded == set()
    site.write("content/posts/1.jpg", photo(colour="green"))
    site.build()
    assert decoded == {str(site.root / "content/posts/1.jpg")}

    for kept in (site.root / ".cache/pictures").iterdir():
        kept.write_bytes(b"damaged")
    shutil.rmtree(site.output)
    site.build()
    assert tree(site.output)["posts/0.960w.jpg"] == first["posts/0.960w.jpg"]


def test_a_withheld_photo_has_no_copies(site):
    site.write("content/posts/zq.jpg", photo())
    site.post("::: solution\n![x](zq.jpg)\n:::", reveal="2099-01-01", image="zq.jpg")
    assert "is part of the withheld solution" in site.build().err
    assert not [path for path in tree(site.output) if "zq" in path]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"not a picture", "is damaged"),
        (photo("PNG")[:-400], "is damaged"),
        (None, "past the limit of 50 megapixels"),
    ],
    ids=["nonsense", "cut short", "huge"],
)
@pytest.mark.slow
def test_a_huge_or_damaged_picture_is_named(site, content, said):
    if content is None:
        Image.new("1", (30_000, 20_000)).save(file := io.BytesIO(), "PNG")
        content = file.getvalue()
    site.write("content/posts/p.png", content)
    site.post("![x](p.png)")
    warning = site.build().err
    assert warning.startswith("content/posts/p.png:1: warning: ") and said in warning
    assert (site.output / "posts/p.png").exists()


@pytest.mark.parametrize(
    ("svg", "size"),
    [
        ('viewBox="0 0 400 200"', (400, 200)),
        ("viewBox='-1,-1,4,1'", (1000, 250)),
        ('width="100%" viewBox="0 0 400 200" stroke-width="3"', (400, 200)),
        ('width="30pt" viewBox="0 0 2 1"', (40, 20)),
        ('width="20" height="10px"', (20, 10)),
    ],
)
def test_an_svg_keeps_its_proportions(site, svg, size):
    site.write("content/posts/p.svg", f'<?xml version="1.0"?>\n<svg\n {svg}/>')
    image = site.render("![x](p.svg)").img
    assert (int(image["width"]), int(image["height"])) == size


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (
            "{width=300}",
            {"width": "300", "height": "200", "sizes": "(max-width: 300px) 100vw, 300px"},
        ),
        ('{: width="300px" .wide}', {"width": "300", "height": "200", "class": ["wide"]}),
        ("{:height='100'}", {"width": "150", "height": "100"}),
        ("{width=50%}", {"width": "1500", "style": "width:50%;"}),
    ],
)
def test_an_author_may_size_a_picture(site, after, expected):
    site.write("content/posts/p.jpg", photo())
    prose = site.render(f"![x](p.jpg){after}")
    assert {key: prose.img[key] for key in expected} == expected and not prose.text.strip()


def test_captions(site):
    site.write("content/posts/p.svg", "<svg/>")
    site.post(
        '![x](p.svg){caption="*A* $\\frac{1}{2}$ < 1"}\n\nIn ![y](p.svg){caption=B widht=3} {c}'
    )
    assert 'did you mean "width"?' in site.build().err
    prose = site.page().select_one(".prose")
    assert prose.figure.img["alt"] == "x" and prose.figcaption.em and prose.figcaption.mfrac
    assert prose.p.text == "In B {c}" and not prose.select("p figure")


def test_remote_images_are_shown_only_by_the_setting(site):
    site.write("site.toml", 'title = "T"\nremote_images = true')
    site.post("![x](https://example.org/p.png){width=30}")
    assert site.build().err == ""
    assert site.page().select_one(".prose img")["width"] == "30"
