"""Run our own check on the new site, and make sure that it builds."""

from pathlib import Path

from generator.build import Build
from generator.errors import InputError, Problem
from generator.importers.new.writing import write_entry, write_settings
from generator.importers.old.blog import Blog
from generator.options import Options
from generator.site.assemble import Assembly


def make_it_build(blog: Blog, root: Path) -> tuple[Assembly, list[Problem]]:
    """A post with errors becomes lenient, and if that is not enough a draft.

    Gives the site, and the problems that are left.
    """
    by_target = {entry.target: entry for entry in blog.entries}
    reasons: list[Problem] = []
    while True:
        write_settings(blog, root)  # a new draft may take the last post from a redirect's tag
        previewed = _problems(Build(Options(root, None, drafts=True, early=True)))
        published = _problems(build := Build(Options(root, None)))
        errors = [p for p in published + previewed if p.severity == "error"]
        at_fault = {by_target[p.file] for p in errors if p.file in by_target}
        if strict := [entry for entry in at_fault if not entry.lenient]:
            for entry in strict:
                entry.lenient = True
                write_entry(blog, entry, root)
        elif stubborn := [entry for entry in at_fault if not entry.draft]:
            for entry in stubborn:
                entry.draft = True
                write_entry(blog, entry, root)
                message = 'this is a draft until its errors are mended; then remove "draft: true"'
                reasons.append(Problem(message, entry.target, 1))
        elif fatal := [p for p in published if p.severity == "error"]:
            advice = "the new site would not build, so it was not made"
            raise InputError(*(p._replace(message=f"{p.message}; {advice}") for p in fatal))
        else:
            assert build.site
            waiting = {entry.target for entry in blog.entries if not entry.is_out}
            return build.site, published + [p for p in previewed if p.file in waiting] + reasons


def _problems(build: Build) -> list[Problem]:
    try:
        return build.run().problems
    except InputError as error:
        return error.problems
