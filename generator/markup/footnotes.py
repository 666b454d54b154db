"""Number the footnotes, and keep one that only a spoiler mentions inside that spoiler."""

import re

from markupsafe import Markup

from generator.errors import Problem
from generator.markup.scope import Scope
from generator.slugs import slugify

NOTE = re.compile("\x0enote ([0-9a-f]+)\x0f(.*?)\x0e/note\x0f", re.DOTALL)
STEP = re.compile("\x0e(ref|spoiler|end) ([0-9a-f]+)\x0f")


def place(scope: Scope, html: str, homes: dict[str, tuple[int, ...]]) -> str:
    """`homes` has, for each label, the spoilers inside which its text was written."""
    texts = {bytes.fromhex(code).decode(): text for code, text in NOTE.findall(html)}
    html = NOTE.sub("", html)
    prefix = slugify(scope.document.url)  # several posts share the feed
    numbers: dict[str, int] = {}
    open_spoilers: list[int] = []
    waiting: list[list[str]] = [[]]
    in_the_open = _mentioned_in_the_open(html)

    def step(match: re.Match[str]) -> str:
        if match[1] == "spoiler":
            open_spoilers.append(int(match[2]))
            waiting.append([])
            return match[0]
        if match[1] == "end":
            notes = listed()
            open_spoilers.pop()
            return notes + match[0]
        label = bytes.fromhex(match[2]).decode()
        if not set(homes[label]) <= set(open_spoilers):
            message = f"the text of [^{label}] is inside a hint or solution; move it out"
            scope.complain(Problem(message), f"[^{label}]")
        is_first = label not in numbers and not (open_spoilers and label in in_the_open)
        if is_first:
            numbers[label] = len(numbers) + 1
            waiting[-1].append(label)
        number = numbers.get(label, "*")
        back = f' id="ref_{prefix}-{match[2]}"' if is_first else ""
        return f'<sup><a{back} href="#note_{prefix}-{match[2]}">{number}</a></sup>'

    def listed() -> str:
        notes = []
        for label in waiting[-1]:  # grows while it is read, if a note mentions another
            text = Markup(STEP.sub(step, texts[label]))
            notes.append(
                {"id": f"{prefix}-{label.encode().hex()}", "n": numbers[label], "html": text}
            )
        waiting.pop()
        return scope.render("footnotes.html", notes=notes) if notes else ""

    return STEP.sub(step, html) + listed()


def _mentioned_in_the_open(html: str) -> set[str]:
    labels, depth = set(), 0
    for kind, code in STEP.findall(html):
        depth += {"spoiler": 1, "end": -1, "ref": 0}[kind]
        if kind == "ref" and not depth:
            labels.add(bytes.fromhex(code).decode())
    return labels
