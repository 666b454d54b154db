"""The outline of some cells of a grid, as an SVG path, and the pieces that they make."""

from collections.abc import Iterable

CELL = 40


def outline(cells: Iterable[int], size: int, inset: int = 0) -> str:
    """Cells are numbered in reading order, `size` to a row. Each is CELL units wide.

    >>> outline([0, 1], 9, inset=3)
    'M3 3H77M3 37V3M77 3V37M77 37H3'
    """
    # Cells and directions are complex numbers, x + yj. A side runs `way`, and faces `out`.
    inside = [complex(cell % size, cell // size) for cell in cells]

    def corner(cell: complex, way: complex, out: complex) -> complex:
        """Where a side ends: past its last cell if the outline turns inwards there."""
        reach = CELL / 2 + (inset if cell + way in inside else -inset)
        return (cell + 0.5 + 0.5j) * CELL + out * (CELL / 2 - inset) + way * reach

    def has_side(cell: complex, out: complex) -> bool:
        return cell in inside and cell + out not in inside

    path = ""
    for first in inside:
        for way in (1, 1j, -1, -1j):  # clockwise
            out, last = way * -1j, first
            if has_side(first, out) and not has_side(first - way, out):
                while has_side(last + way, out):
                    last += way
                start, end = corner(first, -way, out), corner(last, way, out)
                path += f"M{start.real:g} {start.imag:g}"
                path += f"V{end.imag:g}" if way.imag else f"H{end.real:g}"
    return path


def pieces(cells: Iterable[int], size: int) -> list[int]:
    """The first cell of each group whose cells touch side to side.

    >>> pieces([0, 1, 3, 4, 15], 4)
    [0, 3, 15]
    """
    left, firsts = {complex(cell % size, cell // size): cell for cell in sorted(cells)}, []
    while left:
        piece = [next(iter(left))]
        firsts.append(left.pop(piece[0]))
        for place in piece:  # the list grows
            touching = [place + way for way in (1, 1j, -1, -1j) if place + way in left]
            piece += touching
            for other in touching:
                del left[other]
    return firsts
