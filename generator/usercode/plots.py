"""A backend for matplotlib, in which `plt.show()` puts the open figures on the page.

matplotlib is the author's package, not ours. This is imported only once their code has imported it.
"""

import io
from base64 import b64encode
from importlib import import_module
from typing import Any

from generator.usercode import notes

# An SVG past this size, as of a large scatter plot, is slow to fetch and to draw.
SVG_BYTES = 200_000

FigureCanvas = import_module("matplotlib.backends.backend_agg").FigureCanvasAgg


def show(*args: Any, **options: Any) -> None:
    pyplot = import_module("matplotlib.pyplot")
    for number in pyplot.get_fignums():
        send(pyplot.figure(number))


def send(figure: Any) -> None:
    """Show a figure, and close it. No date or random id is saved, so its bytes never change."""
    if getattr(figure, "puzzlesite_is_animated", False):
        advice = 'draw one frame in a cell with slider="frame=0..19", which has a Play button'
        notes.send(warning=f"this animation is shown as a still picture; {advice}")
    if figure.axes or figure.images or figure.texts:
        titles = (text.get_text() for text in figure.texts)
        title = next(filter(None, (*titles, *(axes.get_title() for axes in figure.axes))), "")
        if len(svg := _saved(figure, "svg", Date=None, Creator=None)) <= SVG_BYTES:
            notes.show("svg", svg.decode(), title)
        else:
            notes.show("png", b64encode(_saved(figure, "png", Software=None)).decode(), title)
    import_module("matplotlib.pyplot").close(figure)


def _saved(figure: Any, kind: str, **metadata: None) -> bytes:
    file = io.BytesIO()
    with import_module("matplotlib").rc_context({"svg.hashsalt": "puzzlesite"}):
        figure.savefig(file, format=kind, dpi=144, bbox_inches="tight", metadata=metadata)
    return file.getvalue()
