"""Lines of Markdown and their indentation, in which a tab reaches the next column of four."""


class Inset(str):
    """A line that has lost its container's marks. Its tabs still count from the margin."""

    column = 0


class Lazy(str):
    """A paragraph's line that runs on in a quotation or a list, without that container's marks."""


def _inset(text: str, column: int) -> str:
    if "\t" not in text:
        return text
    line = Inset(text)
    line.column = column
    return line


def _column(line: str) -> int:
    return line.column if isinstance(line, Inset) else 0


def indent_of(line: str) -> int:
    blank = line[: len(line) - len(line.lstrip(" \t"))]
    if "\t" not in blank:
        return len(blank)
    margin = " " * _column(line)
    return len((margin + blank).expandtabs(4)) - len(margin)


def dedent(line: str, columns: int) -> str:
    index, column = 0, _column(line)
    wanted = column + columns
    while column < wanted and line[index : index + 1] in (" ", "\t"):
        column += 1 if line[index] == " " else 4 - column % 4
        index += 1
    return _inset(" " * max(column - wanted, 0) + line[index:], min(column, wanted))


def with_marker_blanked(line: str, length: int) -> str:
    """The line with spaces in place of its marker, which has `length` characters."""
    rest = line.lstrip(" \t")[length:]
    return _inset(" " * (indent_of(line) + length) + rest, _column(line))


def unquote(line: str) -> str | None:
    """What a line holds of a quotation, if it has the mark of one."""
    if line.lstrip(" \t")[:1] != ">" or indent_of(line) > 3:
        return None
    return dedent(with_marker_blanked(line, 1), indent_of(line) + 2)


def inside(line: str, least: int, width: int) -> str | None:
    """What a line holds of a container `width` columns in, if it is indented by at `least`."""
    return dedent(line, width) if indent_of(line) >= least or not line.strip() else None
