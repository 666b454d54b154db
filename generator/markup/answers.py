"""The `answer` fence: a box that checks a reader's answer against salted hashes."""

import re
import unicodedata
from hashlib import sha256

from generator.dom.nodes import Element
from generator.errors import InputError, Problem, gather
from generator.formats import as_prose
from generator.markup.blocks import Block
from generator.markup.scope import Region, Scope
from generator.schema import Parameter, bind
from generator.text import key_line, parse_toml

KEYS = [
    Parameter("accept", list[str | int | float], []),
    Parameter("exhibit", str, ""),
    Parameter("label", str, "Your answer"),
    Parameter("nudges", dict[str, str], {}),
]


def normalise(answer: str) -> str:
    """Ignore case, spacing and thousands separators. static/js/answer.js does the same.

    >>> normalise(" 16,796 "), normalise("Forty Two"), normalise("1, 2, 3")
    ('16796', 'fortytwo', '1,2,3')
    """
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", answer).lower()).replace("−", "-")
    text = re.sub(r"(?<=[0-9])[,'’_](?=[0-9]{3}(?![0-9]))", "", text)
    # +10.0 is 10. Leading zeros stay, since 0011 may be a word.
    number = re.fullmatch(r"\+?(-?[0-9]+)(?:(\.[0-9]*[1-9])0*|\.0*)?", text)
    return number[1] + (number[2] or "") if number else text


def answer_box(scope: Scope, block: Block, region: Region) -> Element:
    body = block.text
    given = parse_toml(body)
    if isinstance(given.get("accept"), str):  # one answer, even if it has commas
        given["accept"] = [given["accept"]]
    nudges = given.get("nudges")
    for guess, reply in nudges.items() if isinstance(nudges, dict) else ():
        if guess in ("accept", "exhibit"):
            raise InputError(Problem(f'move "{guess}" above [nudges]', line=key_line(body, guess)))
        if isinstance(reply, dict):
            message = 'quote a guess that holds a dot, as in "3.5" = "Close."'
            raise InputError(Problem(message, line=key_line(body, guess)))
    values = bind(KEYS, given, "answer key", body)
    salt = scope.document.slug

    def hashed(answer: object) -> str:
        return sha256(f"{salt}:{normalise(str(answer))}".encode()).hexdigest()

    problems: list[Problem] = []
    answers = list(values["accept"])
    if values["exhibit"]:
        with gather(problems, "", key_line(body, "exhibit")):
            value = scope.figures.value(values["exhibit"], scope.document.folder)
            answers.append(as_prose(value.plain))
    if not problems and not (answers and all(normalise(str(answer)) for answer in answers)):
        problems.append(Problem('give the answer: accept = ["42"], or exhibit = "dyck.count n=5"'))
    accepted = sorted(set(map(hashed, answers)))
    for guess in values["nudges"]:
        if hashed(guess) in accepted:
            message = f'"{guess}" has a nudge, but it is a right answer'
            problems.append(Problem(message, line=key_line(body, guess)))
    if problems:
        raise InputError(*problems)
    nudges = {hashed(guess): nudge for guess, nudge in values["nudges"].items()}
    check = {"salt": salt, "accept": accepted, "nudges": nudges}
    return scope.render(
        "answer.html", id=scope.unique("answer_"), label=values["label"], check=check
    )
