"""The child that draws a diagram with Graphviz, LaTeX or mermaid, each in its own way.

It behaves as a site's own runner would: it prints the SVG, and writes any mistake or warning to
standard error as `FILE:LINE: message`. Line 0 means that the program didn't say where.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.usercode.languages import BROWSERS

# Graphviz gives no line for these mistakes, but names the culprit.
CULPRIT = re.compile(
    r"(\S+) is not a known color|unknown shape (\S+)|label of (?:node|edge|graph) (\S+)"
    r"""|unsupported style (\S+)|port (\S+) unrecognized|"([^"]+)\""""
)
# dvisvgm crops the page to what is drawn, so the standalone class is not needed.
STANDALONE = re.compile(r"(\\documentclass\s*(?:\[[^\]]*\])?\s*)\{standalone\}")
PACKAGES = r"\usepackage{amsmath,amssymb,tikz}"
OPTIONS = re.compile(r"\\usepackage\s*\[([^\]]*)\]\s*\{(xcolor|amsmath|graphicx)\}")
SETUP = (
    r"\def\pgfsysdriver{pgfsys-dvisvgm.def}\tracinglostchars=2 "
    r"\AtBeginDocument{\pagestyle{empty}\vsize=500cm \textheight=\vsize}"
)
PREAMBLE = re.compile(r"\\(?:usepackage|use\w+library)\s*(?:\[[^\]]*\])?\s*\{[^}]*\}")
PICTURE = re.compile(r"\\tikz\b|\\begin\s*\{(?:\w*tikz\w*|forest)\}")
DRAWING = re.compile(r"\\(?:draw|fill\w*|shade\w*|node|path|coordinate|foreach|begin|tikz)\b")
# TikZ takes its random seed from the clock.
NO_CLOCK = {"SOURCE_DATE_EPOCH": "1000000000", "FORCE_SOURCE_DATE": "1"}
MERMAID = {"deterministicIds": True, "deterministicIDSeed": "puzzlesite", "handDrawnSeed": 1}
# Otherwise the command draws a bomb for some mistakes, and neither fails nor says why.
MERMAID |= {"suppressErrorRendering": True, "logLevel": "error"}


def main() -> int:
    """The arguments are the language, the path of each of its programs, and the diagram's file."""
    language, *programs, file = sys.argv[1:]
    drawers: dict[str, Callable[..., str]] = {"dot": _dot, "tikz": _tikz, "mermaid": _mermaid}
    with TemporaryDirectory(dir=".") as scratch:
        svg = drawers[language](Path(file).read_text("utf-8"), Path(scratch).resolve(), *programs)
    sys.stdout.write(svg)
    return 0 if svg else 1


def _say(line: int, message: str) -> None:
    print(f"{sys.argv[-1]}:{line}: {' '.join(message.split())}", file=sys.stderr)


def _call(*command: str | Path, given: str = "", **more: str) -> "subprocess.CompletedProcess[str]":
    """`more` is added to its environment."""
    env = os.environ | more
    return subprocess.run(command, input=given, env=env, capture_output=True, errors="replace")


def _dot(code: str, scratch: Path, dot: str) -> str:
    drawn = _call(dot, "-Tsvg", given=code)
    for said in re.findall(
        r"(?ms)^(?:Error|Warning): (?:<stdin>: )?(.*?)(?=^[EW]\w+: |\Z)", drawn.stderr
    ):
        named, place = CULPRIT.search(said), re.search(r"in line (\d+)", said)
        line = int(place[1]) if place else 0
        if named and (not place or "in label of" in said):  # a label's lines count within it
            found = re.search(rf"(?<!\w){re.escape(named[named.lastindex or 0])}(?!\w)", code)
            line = code.count("\n", 0, found.start()) + 1 if found else 0
        _say(line, re.sub(r" in line \d+", "", said))
    if not drawn.returncode and drawn.stdout.count("<svg ") != 1:
        _say(0, "a block must hold one graph, such as digraph { a -> b }")
        return ""
    return "" if drawn.returncode else drawn.stdout


def _document(code: str) -> str:
    """A whole LaTeX document, in which each line of the code keeps its number."""
    code = STANDALONE.sub(lambda found: f"{found[1]}{{article}}{PACKAGES}", code)
    live = re.sub(r"(?<!\\)%.*", lambda comment: " " * len(comment[0]), code)
    if not re.search(r"\\begin\s*\{document\}", live):
        first = _outermost(DRAWING, live)
        heads = (m for m in PREAMBLE.finditer(live) if m.start() < first or "package" in m[0])
        start = max((found.end() for found in heads), default=0)
        around = ["document", *["tikzpicture"] * (_outermost(PICTURE, live) == len(live))]
        begin = "".join(rf"\begin{{{name}}}{{}}" for name in around)
        end = "".join(rf"\end{{{name}}}" for name in reversed(around))
        code = f"{code[:start]}{begin}{code[start:]}{end}"
    # A package that we load first would otherwise refuse the author's options.
    passed = (rf"\PassOptionsToPackage{{{m[1]}}}{{{m[2]}}}" for m in OPTIONS.finditer(live))
    kind = "" if "\\documentclass" in live else rf"\documentclass{{article}}{PACKAGES}"
    return SETUP + " ".join("".join(passed).split()) + kind + code


def _outermost(pattern: re.Pattern[str], tex: str) -> int:
    """Where it first stands outside all braces, and so in no macro. Failing that, the end."""
    starts = (found.start() for found in pattern.finditer(tex))
    return next((at for at in starts if tex.count("{", 0, at) == tex.count("}", 0, at)), len(tex))


def _tikz(code: str, scratch: Path, latex: str, dvisvgm: str) -> str:
    (file := scratch / "diagram.tex").write_text(_document(code), "utf-8")
    flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-file-line-error"]
    flags += [f"-output-directory={scratch.as_posix()}", file.as_posix()]
    typeset = _call(latex, *flags, max_print_line="9999", **NO_CLOCK)
    log = typeset.stdout
    if typeset.returncode:
        said = re.search(r"(?m)^(?:! |.*:\d+: )(?:[\w ]+ Error: )?(.*?)\.?$", log)
        place = re.search(r"diagram\.tex:(\d+): ", log)
        near = re.search(r"(?m)^l\.\d+ (?:.*\}\{\}|.*,tikz\}|\.\.\.)?(.*\S)", log)
        message = said[1] if said else typeset.stderr
        if lacking := re.search(r"File `(.*)' not found", message):
            message += "; install the TeX package that has it"
            line = code.count("\n", 0, max(code.find(Path(lacking[1]).stem), 0)) + 1
        else:
            if near and re.search(r"\\end\{(tikzpicture|document)\}$", near[1]):
                message = f"{message.partition('. ')[0]} at its end; is a ; or a }} missing?"
            elif near and place:
                message += f', at "{near[1].strip()}"'
            line = min(int(place[1]), code.count("\n")) if place else 0
        _say(line, message)
        return ""
    if not re.search(r"Output written on .* \(1 page,", log):
        _say(0, "it must make one page, with one picture or a few side by side")
        return ""
    if lost := "".join(re.findall(r"Missing character: There is no (\S+)", log)):
        _say(0, f'"{lost[:60]}" is left out; text must be in a node, as in \\node {{text}};')
    for feature, noun in re.findall(r"does not support ((?:\w+ )?(\w+)s)\.", log):
        # Loading a library is enough for this warning, so the line of its use is looked for.
        if used := re.search(rf"{noun}\s*=", code):
            line = code.count("\n", 0, used.start()) + 1
            _say(line, f"this is drawn wrongly, since TikZ can't put {feature} in an SVG")
    flags = ["--no-fonts", "--exact-bbox", "--bbox=4pt", "--zoom=1.25", "--cache=none", "--stdout"]
    drawn = _call(dvisvgm, *flags, "--verbosity=3", f"--tmpdir={scratch}", file.with_suffix(".dvi"))
    if drawn.stderr.strip():
        _say(0, drawn.stderr)
    # dvisvgm lists the letters' outlines in no fixed order.
    outlines = re.compile(r"(?m)(?:^<(?:path|use) id='g.*\n)+")
    svg = outlines.sub(lambda found: "".join(sorted(found[0].splitlines(True))), drawn.stdout)
    return "" if drawn.returncode else svg.replace("<svg ", "<svg style='background:#fff' ", 1)


def _mermaid(code: str, scratch: Path, mmdc: str) -> str:
    # The seed is for the ids that mermaid makes up. Chromium has no sandbox for root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    browser: dict[str, object] = {
        "args": ["--js-flags=--random-seed=1", *["--no-sandbox"] * is_root]
    }
    browser |= {"timeout": 0, "protocolTimeout": 0}  # our own limit doesn't count a busy machine
    browser["userDataDir"] = str(scratch / "profile")
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    if installed and "PUPPETEER_EXECUTABLE_PATH" not in os.environ:
        browser["executablePath"] = installed
    files = {"-i": "in.mmd", "-c": "mermaid.json", "-p": "browser.json", "-o": "out.svg"}
    for name, text in zip(
        files.values(), (code, json.dumps(MERMAID), json.dumps(browser)), strict=False
    ):
        (scratch / name).write_text(text, "utf-8")
    flags = (part for flag, name in files.items() for part in (flag, str(scratch / name)))
    is_dark = re.search(r"""theme["']?\s*:\s*["']?[\w-]*dark""", code)
    drawn = _call(mmdc, "--quiet", "-b", "#1f2020" if is_dark else "white", *flags)
    if drawn.returncode:
        logged = re.search(r"Error parsing \w+ParseError: (.*)", drawn.stderr)
        thrown = re.sub(r"(?m)^%c.*", "", drawn.stderr).strip()
        said = logged[1] if logged else re.split(r"\n\s*(?:at |\S+ \(https?:)", thrown)[0]
        place = re.search(r" on line (\d+)(?:, column \d+)?", said)
        said = re.sub(r"^\w*Error: | on line \d+(?:, column \d+)?|\n.*\n-*\^", "", said)
        said = re.sub(r"(Expecting (?:'[^']*', ){3})(?:'[^']*', )+", r"\1…, ", said)
        if "Could not find" in said:
            said = "mermaid needs a browser; install Chromium or Chrome"
        _say(_mermaid_line(code, int(place[1])) if place else 0, said)
        return ""
    svg = (scratch / files["-o"]).read_text("utf-8")
    svg = re.sub(r'<g class="today">.*?</g>', "", svg)  # a Gantt chart marks the day of the build
    # Its width is that of whatever holds it, which an <img> can't know.
    if box := re.search(r'<svg[^>]* viewBox="\S+ \S+ (\S+) (\S+)"', svg):
        root, end, rest = svg.partition(">")
        root = re.sub(r' (?:width|height)="[^"]*"|max-width: [^;"]*;? ?', "", root)
        svg = f'{root} width="{box[1]}" height="{box[2]}"{end}{rest}'
    return svg


def _mermaid_line(code: str, reported: int) -> int:
    """mermaid counts without front matter, comments, and blank lines before either or the start."""
    front = re.match(r"(?s)---\s*\n.*?\n---\s*?\n", code)
    kept: list[int] = []
    lines = code.split("\n")
    for index in range(front[0].count("\n") if front else 0, len(lines) - 1):
        if re.match(r"\s*%%(?!\{).", lines[index]):
            while kept and not lines[kept[-1]].strip():
                kept.pop()
        elif kept or not re.fullmatch(r"\s*(%%\{.*\}%%\s*)?", lines[index]):
            kept.append(index)
    return kept[min(reported, len(kept)) - 1] + 1 if kept else 0
