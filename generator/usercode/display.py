"""Show a value as a notebook would, through the `_repr_*_` methods that libraries already have."""

import sys
from numbers import Number
from typing import Any

from generator.usercode import notes

# Richest first. SymPy's pictures of formulas would need LaTeX itself, so its TeX comes before them.
KINDS = {
    "html": "text/html",
    "markdown": "text/markdown",
    "latex": "text/latex",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpeg": "image/jpeg",
}


def display(*values: Any, **ignored: Any) -> None:
    for value in values:
        if _is_plot(value) and hasattr(value, "savefig"):
            from generator.usercode import plots

            plots.send(value)
        elif rich := _rich(value):
            notes.show(*rich)
        elif isinstance(value, list | tuple | dict | set | frozenset):
            import pprint

            print(pprint.pformat(value, compact=True, sort_dicts=False))
        else:
            print(repr(value))


def finish(last: Any) -> None:
    """End a block: show its last value, and then the figures that it left open."""
    # What plt.plot and its like return says nothing that the plot doesn't.
    if last is not None and (hasattr(last, "savefig") or not _is_plot(last)):
        display(last)
    if "matplotlib.pyplot" in sys.modules:
        from generator.usercode import plots

        plots.show()


def notice_animations(module: Any) -> None:
    """Mark each figure that is animated, until its animation is saved or turned into HTML."""
    start, save = module.Animation.__init__, module.Animation.save

    def started(self: Any, fig: Any, *args: Any, **options: Any) -> None:
        self.puzzlesite_figure, fig.puzzlesite_is_animated = fig, True
        start(self, fig, *args, **options)

    def saved(self: Any, *args: Any, **options: Any) -> None:
        self.puzzlesite_figure.puzzlesite_is_animated = False
        save(self, *args, **options)

    module.Animation.__init__, module.Animation.save = started, saved


def _is_plot(value: Any) -> bool:
    if type(value).__module__.startswith(("matplotlib.", "mpl_toolkits.")):
        return True
    if getattr(value, "dtype", None) is not None and type(value).__name__ == "ndarray":
        return bool(value.size) and _is_plot(value.flat[0])
    return isinstance(value, list | tuple) and any(map(_is_plot, value[:5]))


def _rich(value: Any) -> tuple[str, str] | None:
    bundle = _ask(value, "mimebundle") or {}
    for kind, mime in KINDS.items():
        if content := bundle.get(mime) or _ask(value, kind):
            if isinstance(content, bytes):
                from base64 import b64encode

                content = b64encode(content).decode()
            return kind, str(content)
    return None


def _ask(value: Any, kind: str) -> Any:
    method = getattr(type(value), f"_repr_{kind}_", None)
    arguments = {"include": None, "exclude": None} if kind == "mimebundle" else {}
    found = method(value, **arguments) if method else None
    return found[0] if isinstance(found, tuple) else found  # the rest is metadata


def plain(value: Any) -> Any:
    """A value for a sentence, in the form that an exhibit's would have."""
    from generator import formats

    if isinstance(value, Number | str | None) and type(value).__module__ != "numpy":
        return formats.plain(value)
    is_data = isinstance(value, list | tuple | dict | set | frozenset | range)
    if is_data or type(value).__module__ == "numpy":
        return formats.plain(formats.resolved(value, other=str))
    return formats.plain(str(value))


def tex(value: Any) -> str:
    found = str(_ask(value, "latex") or "").strip().strip("$")
    return found.removeprefix(r"\displaystyle").strip()
