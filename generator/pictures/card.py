"""Draw the card for a shared link: its words on the left, and its figure on the right.

A card is drawn straight in palette numbers, which is several times quicker than reducing its
colours afterwards. Each colour of text has a run of numbers that fades into the paper.
"""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw

from generator.pictures import raster
from generator.pictures.lettering import BOLD, DISPLAY, TEXT, font, has, legible, wrapped

WIDTH, HEIGHT, MARGIN = 1200, 630, 64
PANEL, FIGURE = 570, 490
# The paper, ink and accent of css/site.css.
LIGHT = tuple(raster.PALETTE[name] for name in ("paper", "ink", "accent"))
DARK = ("#171a1f", "#e7e3da", "#74cfc9")
SHADES = 16
INK, ACCENT, FIGURES = 0, SHADES, 2 * SHADES
"""The first palette number of each."""
LONGEST = 300


def draw(title: str, above: str, below: str, svgs: list[str], is_dark: bool) -> bytes:
    """A PNG with the first of the `svgs` that can be drawn, or nothing if it would be blank."""
    title, above, below = (legible(text[:LONGEST]).strip() for text in (title, above, below))
    if not title:
        title, below = below, ""
    panel = _panel(svgs, PANEL if title else WIDTH)
    if not (title or panel):
        return b""
    paper, *inks = map(ImageColor.getrgb, DARK if is_dark else LIGHT)
    palette = [
        back + (front - back) * shade // (SHADES - 1)
        for ink in inks
        for shade in range(SHADES)
        for back, front in zip(paper, ink, strict=True)
    ]
    card = Image.new("L", (WIDTH, HEIGHT), INK)
    width = WIDTH - 2 * MARGIN - (PANEL if panel else 0)
    card.paste(ACCENT + SHADES - 1, (0, 0, 16, HEIGHT))
    _write(card, above, BOLD, [34], ACCENT, (MARGIN, 44, width, 64))
    face = DISPLAY if all(has(DISPLAY, letter) for letter in title) else BOLD
    _write(card, title, face, [84, 68, 56, 46], INK, (MARGIN, 120, width, 350))
    _write(card, below, TEXT, [36, 30], ACCENT, (MARGIN, 490, width, 100))
    if panel:
        numbers = Image.frombytes("L", panel.size, panel.tobytes())
        card.paste(numbers.point(lambda number: number + FIGURES), (WIDTH - panel.width, 0))
        palette += panel.getpalette() or []
    card.putpalette(palette)
    file = BytesIO()
    card.save(file, "PNG")
    return file.getvalue()


def _panel(svgs: list[str], width: int) -> Image.Image | None:
    """It is white in either scheme, since a figure's SVG is drawn for white paper."""
    for svg in svgs:
        with suppress(ValueError):
            figure = raster.drawn(svg, FIGURE, FIGURE)
            panel = Image.new("RGB", (width, HEIGHT), "white")
            panel.paste(figure, ((width - figure.width) // 2, (HEIGHT - figure.height) // 2))
            return panel.quantize(96, Image.Quantize.FASTOCTREE)
    return None


def _write(
    card: Image.Image, text: str, name: str, sizes: list[int], colour: int, box: tuple[int, ...]
) -> None:
    """Set text halfway down a box, in the first size that fits. In the last, it may be cut."""
    left, top, width, height = box
    for size in sizes:
        face, pitch = font(name, size), size * 6 // 5
        lines, most = wrapped(text, face, width), height // pitch
        if len(lines) <= most and all(face.getlength(word) <= width for word in text.split()):
            break
    if lines[most:]:
        last = lines[most - 1]
        while face.getlength(f"{last}…") > width:
            last = last[:-1]
        lines[most - 1 :] = [f"{last.rstrip()}…"]
    card.paste(colour, (left - 8, top, left + width + 8, top + height))
    pen, start = ImageDraw.Draw(card), top + (height - pitch * (len(lines) - 1)) // 2
    for number, line in enumerate(lines):
        pen.text((left, start + number * pitch), line, colour + SHADES - 1, face, "lm")
