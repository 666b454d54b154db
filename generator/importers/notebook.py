"""Make a draft post of a Jupyter notebook. A build makes its outputs anew."""

import ast
import json
import re
import warnings
from base64 import b64decode
from datetime import date
from itertools import count
from mimetypes import guess_extension
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from generator.content.keys import plain_heading
from generator.content.slugs import anchor, slugify
from generator.dom.links import mentions
from generator.errors import InputError, Problem
from generator.importers.old import values
from generator.importers.old.values import table, texts
from generator.importers.rewrite import maths
from generator.importers.rewrite.mathjax import COLOUR_IN_DOUBT, Setup
from generator.importers.rewrite.regions import Shelf
from generator.importers.rewrite.tags import fence, fold
from generator.markup.syntax import links
from generator.text import decode, printable

JUPYTER = Setup("maths")
MAGIC = re.compile(r"(?m)^([ \t]*)((?:[\w, ]+= *)?)(?:%%?([a-zA-Z]\w*)\b *|!(?!=))(.*)$")
# These only set up the notebook's own window.
IDLE = ("matplotlib", "config", "load_ext", "autoreload", "capture")
# A notebook has no time limit, so a cell that does more than define things gets a generous one.
SLOW = "timeout=600"
# A tag of Jupyter Book's or nbconvert's, or an option of Quarto's, that hides part of a cell.
HIDING_TAG = re.compile(r"(hide|remove)[-_](cell|input|output)")
QUARTO = re.compile(r"(?m)^#\| *(include|echo|output): *false")
QUARTO_PARTS = {"include": "cell", "echo": "input", "output": "output"}
# The kernels that a notebook may name without naming their language.
KERNELS = re.compile(r"(ir|julia|sage|xcpp|octave|bash|haskell|wolfram)(?![a-z])|sagemath")


class NotebookCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] = {}
    outputs: list[dict[str, Any]] = []
    attachments: dict[str, dict[str, str | list[str]]] | None = None


class Notebook(msgspec.Struct):
    cells: list[NotebookCell]
    metadata: dict[str, Any] = {}


class Post:
    """`files` go beside its index.md, and `notes` say what needs a look, by line of its `text`."""

    def __init__(self, path: Path, today: date) -> None:
        self.folder = path.parent
        self.files: dict[str, bytes] = {}
        self.notes: list[Problem] = []
        self.title = ""
        notebook = _read(path)
        self.collapsed = texts(table(notebook.metadata, "colab").get("collapsed_sections"))
        parts = [self._cell(cell, number) for number, cell in enumerate(notebook.cells)]
        self.title = self.title or path.stem
        self.slug = slugify(self.title)
        quoted = json.dumps(self.title, ensure_ascii=False)
        self.text = f"---\ntitle: {quoted}\ndate: {today}\ndraft: true\nlenient: true\n---\n"
        for part, notes in parts:
            line = self.text.count("\n") + 2
            self.notes += (Problem(note, "", line, "warning") for note in notes)
            self.text += f"\n{part}\n" if part else ""

    def _cell(self, cell: NotebookCell, number: int) -> tuple[str, list[str]]:
        """The cell's Markdown, which shows no more than Jupyter did, and the notes on it."""
        source = printable("".join(cell.source).replace("\r\n", "\n")).strip("\n").rstrip()
        if not source:
            return "", []
        hidden, notes = _hidden(cell, source), list[str]()
        is_removed = bool(hidden & {"remove cell", "remove input"})
        if cell.cell_type == "code":
            part = self._code(source, cell, is_removed, notes)
        elif is_removed:
            part = ""
        elif cell.cell_type == "markdown":
            part = self._markdown(source, cell, number, notes)
        else:
            part = fence(source, "text")
        if is_removed:
            said = "code runs unseen" if part else "text was left out"
            notes.append(f"this cell is marked for removal, so its {said}")
        # Output can only be folded, not removed.
        shows = hidden - {"remove input"} if cell.outputs else hidden & {"hide cell", "hide input"}
        if part and shows:
            notes.append('this cell was hidden, so it is folded; "::: solution" can withhold it')
            part = fold("", "Hidden cell", part)
        is_shut = any(map(cell.metadata.get, ("jp-MarkdownHeadingCollapsed", "heading_collapsed")))
        if is_shut or cell.metadata.get("id") in self.collapsed:
            notes.append('this section was collapsed, and now shows; "::: hint" can fold it')
        return part, notes

    def _code(self, source: str, cell: NotebookCell, is_removed: bool, notes: list[str]) -> str:
        magic = re.match(r"%%(\w+)", source)
        if any(output.get("output_type") == "error" for output in cell.outputs):
            language, why = "python", "this cell failed in the notebook, so it is"
        elif magic and magic[1] not in ("time", *IDLE):
            language, why = "text", f"%%{magic[1]} is Jupyter's own, so this is"
        else:
            self._take_files(source)
            return _runnable(source, is_removed, notes)
        if is_removed:
            return ""
        notes.append(f"{why} only shown")
        return fence(source, language)

    def _markdown(self, source: str, cell: NotebookCell, number: int, notes: list[str]) -> str:
        shelf = Shelf()
        text = maths.convert(shelf.put_listings(source), JUPYTER, shelf)
        if not self.title and (heading := re.search(r"(?m)^# +(.(?:.*[^ #\n])?)[ #]*$", text)):
            self.title = shelf.restore(plain_heading(re.sub(r"<[^<>]*>", "", heading[1]))).strip()
            text = text[: heading.start()] + text[heading.end() :]
        if maths.has_two_part_colour(shelf):
            notes.append(COLOUR_IN_DOUBT)
        for name, forms in sorted((cell.attachments or {}).items(), reverse=True):  # a.png2 first
            try:
                file = self._attach(f"{number}-{slugify(Path(name).stem)}", forms)
            except ValueError:
                notes.append(f'the attachment "{name}" is damaged, or no picture, and was left out')
            else:
                text = re.sub(
                    f"attachment:(?:{re.escape(name)}|{re.escape(quote(name))})", file, text
                )
        text = links.with_addresses(text, self._relinked)
        for target in mentions(text):
            self._take(unquote(target.partition("#")[0]))
        return shelf.restore(text).strip("\n")

    def _attach(self, stem: str, forms: dict[str, str | list[str]]) -> str:
        """Save a picture under a name that no other has. An SVG may be text, not Base64."""
        (kind, lines), *_ = (form for form in forms.items() if form[0].startswith("image/"))
        data, suffix = "".join(lines), guess_extension(kind) or f".{slugify(kind[6:])}"
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        file = next(name for name in names if name not in self.files)
        self.files[file] = data.encode() if "<" in data else b64decode(data)
        return file

    def _relinked(self, address: str) -> str:
        """Jupyter's anchors keep their capitals and their punctuation."""
        path, _, fragment = unquote(address).partition("#")
        self._take(path)
        return address if path or not fragment else f"#{anchor(fragment)}"

    def _take_files(self, code: str) -> None:
        """Take along the files that some code names, and the modules beside it that it imports."""
        for name in re.findall(r"""["']([^"'\n]{1,200}\.\w+)["']""", code):
            self._take(name)
        for module in re.findall(r"(?m)^[ \t]*(?:from|import) +(\w+)", code):
            if self._take(f"{module}.py"):
                self._take_files(self.files[f"{module}.py"].decode(errors="replace"))

    def _take(self, name: str) -> bool:
        """Only what is in the notebook's own folder, or below it, is taken."""
        try:
            path = (self.folder / name).resolve()
            inside = path.relative_to(self.folder.resolve()).as_posix()
            is_new = path.is_file() and inside not in self.files and inside != "index.md"
        except (OSError, ValueError):
            return False
        if is_new:
            self.files[inside] = path.read_bytes()
        return is_new and inside == name


def _read(path: Path) -> Notebook:
    try:
        notebook = msgspec.json.decode(decode(path.read_bytes(), []), type=Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        message = f"this is not a notebook of format 4 ({error}); save it again in Jupyter"
        raise InputError(Problem(message, str(path), 1)) from error
    kernel, info = (table(notebook.metadata, key) for key in ("kernelspec", "language_info"))
    language = values.text(kernel.get("language"), info.get("name")) or "python"
    if KERNELS.match(values.text(kernel.get("name"))) and language == "python":
        language = values.text(kernel.get("display_name"), kernel["name"])
    if "python" not in language.lower():
        raise InputError(Problem(f"only Python has cells, and this is in {language}", str(path), 1))
    return notebook


def _hidden(cell: NotebookCell, source: str) -> set[str]:
    """Such as "hide input", which a reader could open, or "remove output"."""
    metadata, jupyter = cell.metadata, table(cell.metadata, "jupyter")
    tags = filter(None, map(HIDING_TAG.fullmatch, texts(metadata.get("tags"))))
    found = {f"{tag[1]} {tag[2]}" for tag in tags}
    found |= {f"remove {QUARTO_PARTS[option]}" for option in QUARTO.findall(source)}
    is_form = metadata.get("cellView") == "form"  # in Colab
    if jupyter.get("source_hidden") or metadata.get("hide_input") or is_form:
        found.add("hide input")
    if jupyter.get("outputs_hidden") or metadata.get("collapsed") or metadata.get("hide_output"):
        found.add("hide output")
    return found


def _runnable(source: str, is_unseen: bool, notes: list[str]) -> str:
    """A cell without IPython's magic commands, which Python lacks."""
    left_out: list[str] = []

    def plain(magic: re.Match[str]) -> str:
        indent, assigned, name, rest = magic.groups()
        if name == "time":
            return f"{indent}{assigned}{rest}"
        if name in IDLE:
            return ""
        left_out.append(f"%{name}" if name else "!")
        comment = f"# {magic[0].strip()}"
        return f"{indent}pass  {comment}" if indent else comment

    code = source if _is_python(source) else MAGIC.sub(plain, source).strip("\n")
    notes += (f"{name} is Jupyter's own, so that line is now a comment" for name in left_out[:1])
    does_work = re.search(r"(?m)^(?!def |class |import |from |[\s#@)\]}]|$)", code)
    words = ["python cell", "hide" * is_unseen, SLOW if does_work else ""]
    return code and fence(code, " ".join(filter(None, words)))


def _is_python(source: str) -> bool:
    """If it is, a line that starts with % or ! is only part of a string or of a sum."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.parse(source))
    except (SyntaxError, RecursionError):
        return False
