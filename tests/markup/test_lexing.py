"""A quickened lexer finds exactly what Pygments' own does."""

import pytest
from pygments.lexers import get_lexer_by_name

from generator.markup.code import lexing

from support import ROOT

FILES = ["generator/maths/translate.py", "static/js/answer.js", "static/css/prose.css", "Makefile"]
FILES += ["templates/base.html", ".ci/run", "docs/maths.md", "pyproject.toml"]
LANGUAGES = "python javascript css html bash c perl ruby raku haskell rust tex yaml toml markdown"


@pytest.mark.parametrize("language", LANGUAGES.split())
@pytest.mark.slow
def test_the_tokens_are_the_same(language, monkeypatch):
    monkeypatch.setattr(lexing, "WARM_UP", 3)
    plain, quick = get_lexer_by_name(language), get_lexer_by_name(language)
    lexing.quicken(quick)
    for name in FILES:
        text = (ROOT / name).read_text("utf-8")[:3000]
        assert list(quick.get_tokens(text)) == list(plain.get_tokens(text)), name
    if language == "python":
        quick._tokens["root"][0][0]("1", 0)
        assert len(quick._tokens["root"]) < len(plain._tokens["root"]) / 2
