"""A puzzle that is kept in a link or a file. It is read, and then asked of its own genre."""

from collections.abc import Callable

import msgspec

from generator.cache.memo import Cache
from generator.errors import InputError, Problem
from generator.figures.compute import Question, Result, file_opener
from generator.schema import bind, parameters
from generator.text import key_line


def is_kept_elsewhere(question: Question) -> bool:
    has_file = question.name == "crossword" and "file" in question.given
    return question.wants != "description" and (question.name == "pencil" or has_file)


def answer(question: Question, cache: Cache, ask: Callable[[Question], Result]) -> Result:
    from generator.exhibits import pencil

    own, source, opener = dict(question.given), question.source, file_opener(cache, question)
    where: dict[str, object] = {key: own.pop(key) for key in ("link", "file") if key in own}
    values = bind(parameters(pencil.exhibit), where, "parameter", source, False, opener)
    file = values["file"].name if values["file"] else ""
    line, said = 1 if file else key_line(source, "link"), list[Problem]()

    def placed(problems: list[Problem]) -> list[Problem]:
        """One that has no line in the author's own text is about what the link or file holds."""
        return [p if p.line or p.file else p._replace(file=file, line=line) for p in problems]

    try:
        read = pencil.exhibit(**values)
        record, said = read["record"], read["warnings"]
        line = record.line if file else line
        given = record.parameters(own, said)
        if question.name not in ("pencil", record.genre):
            raise InputError(f'this file holds a {record.genre}; write "exhibit pencil" for it')
        if record.genre == "pencil" or "file" in given:
            raise InputError("a puzzle that is read from a file can't name another file")
        credits = {"title": record.title, "author": record.author}
        given = {key: text for key, text in credits.items() if text} | given
        result = ask(question._replace(name=record.genre, given=given, bare=False))
    except InputError as error:
        raise InputError(*placed(said + error.problems)) from error
    secret, problems = [*result.secret_params, "link"], placed(said + result.problems)
    return msgspec.structs.replace(result, problems=problems, file=file, secret_params=secret)
