"""Smaller copies of a picture: upright, in its own format, and with no metadata but its colours."""

import io
from typing import Any

from PIL import Image

from generator.pictures.shapes import opened, orientation

Turn = Image.Transpose
# What sets a picture upright, for each of EXIF's orientations.
TURNS = {2: Turn.FLIP_LEFT_RIGHT, 3: Turn.ROTATE_180, 4: Turn.FLIP_TOP_BOTTOM, 5: Turn.TRANSPOSE}
TURNS |= {6: Turn.ROTATE_270, 7: Turn.TRANSVERSE, 8: Turn.ROTATE_90}
OPTIONS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 82, "optimize": True, "progressive": True},
    "WEBP": {"quality": 82},
    "AVIF": {"quality": 65, "speed": 8, "max_threads": 1},  # threads would change the bytes
    "PNG": {},
}


def resize(path: str, widths: list[int]) -> list[bytes]:
    """A file for each width, from one decoding. Raises whatever Pillow does for a damaged one."""
    with opened(path) as stored:
        kind = "JPEG" if stored.format == "MPO" else stored.format or ""
        held, profile = orientation(stored), stored.info.get("icc_profile")
        is_sideways = held > 4
        across, down = stored.size[::-1] if is_sideways else stored.size
        scale = max(widths) / across
        stored.draft(None, (round(stored.width * scale) or 1, round(stored.height * scale) or 1))
        has_palette = stored.mode in ("1", "P")
        image = stored
        if has_palette or "transparency" in stored.info:
            image = stored.convert("RGBA" if stored.has_transparency_data else "RGB")
        files = []
        for width in widths:
            height = max(round(down * width / across), 1)
            size = (height, width) if is_sideways else (width, height)
            gap = None if image.mode.startswith("I") else 3  # a short cut that 16-bit grey lacks
            small = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=gap)
            small = small.transpose(TURNS[held]) if held in TURNS else small
            # A drawing has few colours, and would grow if its softened edges kept all theirs.
            if kind == "PNG" and small.mode in ("RGB", "RGBA") and image.getcolors(256):
                small = small.quantize(256, dither=Image.Dither.NONE)
            small.info = {}
            file = io.BytesIO()
            small.save(file, kind, icc_profile=profile, **OPTIONS[kind])
            files.append(file.getvalue())
    return files
