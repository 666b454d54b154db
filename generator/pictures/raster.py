"""An SVG or a photo as plain pixels on white, which any site can show for a shared link."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from generator import limits
from generator.pictures import lettering
from generator.pictures.shapes import opened

# The light colours of css/site.css, for a figure's var(--name).
PALETTE = {
    "paper": "#fbf8f2",
    "card": "#fff",
    "wash": "#f2ede2",
    "line": "#ddd5c5",
    "ink": "#24282e",
    "muted": "#5d6168",
    "accent": "#0f6468",
    "on-accent": "#fff",
    "accent-wash": "#dcedea",
    "warm": "#a8431c",
    "warm-wash": "#f9e3d3",
    "gold": "#7d5c00",
    "gold-wash": "#f8ecc0",
    "plum": "#71408f",
    "plum-wash": "#ece1f3",
}
VARIABLE = re.compile(r"var\(\s*--([\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
EMBEDDED = re.compile(r"data:image/[\w+;=-]+,")
FAMILY = "Source Sans 3"


def shrunk(path: str, side: int) -> bytes:
    """A JPEG that fits a square, with none of the picture's metadata but its colour profile.

    Raises whatever Pillow or `drawn` does for a damaged picture.
    """
    profile = None
    if path.lower().endswith(".svg"):
        flat = drawn(Path(path).read_bytes(), side, side)
    else:
        with opened(path) as stored:
            stored.draft(None, (side, side))
            image = ImageOps.exif_transpose(stored)
        if image.mode in ("RGB", "RGBA", "P"):
            profile = image.info.get("icc_profile")
        if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
            image = image.point(lambda level: level / 256)
        image = image.convert("RGBA")
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        flat = Image.new("RGB", image.size, "white")
        flat.paste(image, mask=image)
    file = BytesIO()
    flat.save(file, "JPEG", quality=85, subsampling=0, icc_profile=profile)
    return file.getvalue()


def drawn(svg: str | bytes, width: int, height: int) -> Image.Image:
    """An SVG, as large as fits. Raises ValueError if it is not one."""
    from resvg_py import svg_to_bytes

    try:
        source = _self_contained(svg)
    except (ElementTree.ParseError, LookupError) as error:  # the second is for an unknown encoding
        raise ValueError(error) from error
    fonts = (lettering.TEXT, lettering.BOLD, lettering.DISPLAY)
    png = svg_to_bytes(
        source,
        width=width,
        height=height,
        dpi=96,
        background="#fff",
        skip_system_fonts=True,
        font_files=[str(lettering.FOLDER / name) for name in fonts],
        font_family=FAMILY,
        serif_family=FAMILY,
        sans_serif_family=FAMILY,
        monospace_family=FAMILY,
        cursive_family=FAMILY,
        fantasy_family=FAMILY,
    )
    return Image.open(BytesIO(png)).convert("RGB")


def _self_contained(svg: str | bytes) -> str:
    """The SVG with nothing that needs a page's styles, another file, or another font."""
    root = ElementTree.fromstring(svg)
    level = [root]
    for _ in range(limits.NESTING):
        level = [child for element in level for child in element]
    if level:  # the renderer would overflow its stack, and end the process
        raise ValueError("it is nested too deeply")
    if root.tag == "svg":  # as it is written within a page
        root.set("xmlns", "http://www.w3.org/2000/svg")
    root.attrib.setdefault("color", PALETTE["ink"])
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        for name, value in list(element.items()):
            if tag in ("image", "feImage") and name.endswith("href") and not EMBEDDED.match(value):
                del element.attrib[name]
            elif "var(" in value:
                element.set(name, _coloured(value))
        words = _coloured if tag == "style" else lettering.legible
        element.text = element.text and words(element.text)
        element.tail = element.tail and lettering.legible(element.tail)
    return ElementTree.tostring(root, "unicode")


def _coloured(style: str) -> str:
    """
    >>> _coloured("fill:var(--warm);stroke:var(--mine,rgb(1,2,3));color:var(--mine,var(--ink))")
    'fill:#a8431c;stroke:rgb(1,2,3);color:#24282e'
    """
    return VARIABLE.sub(lambda v: PALETTE.get(v[1]) or _coloured(v[2] or "currentColor"), style)
