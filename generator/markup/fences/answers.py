"""The `answer` fence: a box that checks a reader's answer against salted hashes."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count
from typing import Annotated, Any, NamedTuple

from generator.dom.nodes import Element
from generator.errors import InputError, Problem, gather
from generator.formats import as_prose
from generator.markup.fences.answer_numbers import MOST_FIGURES, forms, number_of
from generator.markup.fences.answer_text import first_spelling, letters, spellings
from generator.markup.fences.arithmetic import Number, evaluate
from generator.markup.state.cells import END
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.markup.syntax.blocks import Block
from generator.schema import Parameter, about, bind
from generator.text import key_line, parse_toml

# No answer has more hashes than these: for the script, and for an earlier script's spellings.
MOST_FORMS, MOST_FIRST_FORMS = MOST_FIGURES + 10, 2
KEYS = [
    Parameter("accept", list[str | int | float], []),
    Parameter("value", str | int | float, ""),
    Parameter("exhibit", str, ""),
    Parameter("cell", str, ""),
    Parameter("digits", Annotated[int, about("", 1, MOST_FIGURES)], 4),
    Parameter("units", list[str], []),
    Parameter("exact", bool, False),
    Parameter("letters", bool, False),
    Parameter("label", str, "Your answer"),
    Parameter("nudges", dict[str, str], {}),
]


class Answer(NamedTuple):
    text: str
    number: Number | None
    is_computed: bool = False
    """Whether it comes from the post's cells."""


def answer_box(scope: Scope, block: Block, region: Region) -> Element:
    """The script reads `values` and `replies`. A site's own copy of an earlier js/answer.js reads
    `accept` and `nudges` in their place, with the rest of `values`."""
    salt, given = scope.document.slug, _read(block.text)
    answers = _answers(scope, block, region, given)
    is_by_value = not (given["exact"] or given["letters"])
    # The reply "I can't read that" tells a reader that the answer is a number.
    kind = ["number"] if is_by_value and all(answer.number for answer in answers) else []

    def hashed(text: str) -> str:
        return sha256(f"{salt}:{text}".encode()).hexdigest()

    def own_forms(answer: Answer) -> list[str]:
        by_value = forms(answer.number, given["digits"]) if answer.number and is_by_value else []
        return [*_text_forms(answer.text, given["letters"]), *by_value]

    nudges = _nudges(scope, block, region, given, answers)
    check = {
        "salt": salt,
        "accept": sorted(map(hashed, _padded(answers, _first_forms, MOST_FIRST_FORMS))),
        "nudges": {hashed(first_spelling(guess)): reply for guess, reply in nudges.items()},
        "replies": {
            hashed(_text_forms(guess, given["letters"])[0]): reply
            for guess, reply in nudges.items()
        },
        "values": sorted(map(hashed, _padded(answers, own_forms, MOST_FORMS, kind))),
    }
    check |= {key: given[key] for key in ("units", "letters", "digits") if given[key]}
    id = scope.unique("answer_")
    return scope.render("answer.html", id=id, label=given["label"], check=check)


def _text_forms(text: str, only_letters: bool) -> list[str]:
    """The first is the one that most guesses share."""
    if only_letters:
        return [f"text {letters(text)}"]
    # A reader may have no ² to type, and writes m2.
    flat = re.sub(r"(?<=[a-zA-Z])[²³]", lambda raised: first_spelling(raised[0]), text)
    return [f"text {spelt}" for each in (text, flat) for spelt in reversed(spellings(each))]


def _first_forms(answer: Answer) -> list[str]:
    with_point = re.sub(r"(:\d\d),(?=\d+$)", r"\1.", answer.text)
    return [first_spelling(answer.text), first_spelling(with_point)]


def _padded(
    answers: list[Answer], spell: Callable[[Answer], list[str]], most: int, more: Iterable[str] = ()
) -> set[str]:
    """Blanks make a cell's answer up to `most` forms, so that their count says nothing of it."""
    found = {form for answer in answers if not answer.is_computed for form in spell(answer)}
    computed = [answer for answer in answers if answer.is_computed]
    size, blanks = len(found) + most * len(computed), count()
    found.update(more, chain.from_iterable(map(spell, computed)))
    while len(found) < size:
        found.add(f"blank {next(blanks)}")
    return found


def _nudges(
    scope: Scope, block: Block, region: Region, given: dict[str, Any], answers: list[Answer]
) -> dict[str, str]:
    """The reply to each wrong guess that has one."""
    right = {form for answer in answers for form in _text_forms(answer.text, given["letters"])}
    first = {form for answer in answers for form in _first_forms(answer)}
    problems: list[Problem] = []
    nudges = {}
    for key, reply in given["nudges"].items():
        line = key_line(block.text, key)
        with gather(problems, "", line):
            guess = _guess(scope, key, block.line + line, region)
            if _text_forms(guess, given["letters"])[0] in right:
                message = f'"{key}" has a nudge, but it is a right answer'
                if first_spelling(guess) in first:
                    raise InputError(message)
                scope.problems.warn(message, block.line + line)  # only its punctuation differs
            nudges[guess] = reply
    if problems:
        raise InputError(*problems)
    return nudges


def _guess(scope: Scope, key: str, line: int, region: Region) -> str:
    """The wrong answer that a nudge's key stands for, which may be computed as a right one is."""
    kind, colon, request = key.partition(":")
    if colon and kind == "exhibit":
        return as_prose(scope.work.answer(request, line))
    if colon and kind == "cell" and scope.work.cells:
        return as_prose(scope.work.cell_value(request, region, line, END)[0])
    return key


def _read(body: str) -> dict[str, Any]:
    given = parse_toml(body)
    for key in ("accept", "units"):
        if isinstance(given.get(key), str):  # one, even if it has commas
            given[key] = [given[key]]
    nudges = given.get("nudges")
    for guess, reply in nudges.items() if isinstance(nudges, dict) else ():
        # TOML puts any key below [nudges] into that table. But a word such as "cell" or "value"
        # may really be a wrong guess, so most keys count as misplaced only if they have no reply.
        is_key = any(key.name == guess for key in KEYS) and not isinstance(reply, str)
        if is_key or guess in ("accept", "exhibit"):
            raise InputError(Problem(f'move "{guess}" above [nudges]', line=key_line(body, guess)))
        if isinstance(reply, dict):
            message = 'quote a guess that holds a dot, as in "3.5" = "Close."'
            raise InputError(Problem(message, line=key_line(body, guess)))
    return bind(KEYS, given, "answer key", body)


def _answers(scope: Scope, block: Block, region: Region, given: dict[str, Any]) -> list[Answer]:
    answers = [Answer(str(typed), number_of(typed)) for typed in given["accept"]]
    problems: list[Problem] = []
    for key in filter(lambda key: given[key] != "", ("value", "exhibit", "cell")):
        asked, line = str(given[key]), key_line(block.text, key)
        with gather(problems, "", line):
            if key == "value":
                answers.append(Answer(asked, number_of(given[key]) or evaluate(asked)))
                continue
            if key == "exhibit":
                found, tex = scope.work.answer(asked, block.line + line), ""
            else:
                found, tex = scope.work.cell_value(asked, region, block.line + line, END)
                if scope.work.cells and not scope.work.cells.has_results:
                    return []  # this is the rehearsal, or their failure has been reported
            value = number_of(found)
            if value is None and tex:  # SymPy's, such as sqrt(2)/2
                with suppress(InputError):
                    value = evaluate(str(found))
            answers.append(Answer(as_prose(found), value, is_computed=key == "cell"))
    if not problems and not (answers and all(answer.text.strip() for answer in answers)):
        problems.append(Problem('give the answer: accept = ["42"], or exhibit = "dyck.count n=5"'))
    elif given["letters"] and not all(letters(answer.text) for answer in answers):
        message = "with letters = true, each answer needs a letter or a digit"
        problems.append(Problem(message, line=key_line(block.text, "letters")))
    if problems:
        raise InputError(*problems)
    return answers
