"""A script's language, its arguments, and the output that it is expected to print."""

import shutil

from support import need

FILES = {
    "a.pl": ("perl", 'print "$_\\n" for @ARGV;\nmain(1);\nsub main {}'),
    "b.pl": ("prolog", "parent(a, b).\nolder(X, Y) :- parent(X, Y)."),
    "c.pl": ("raku", "use v6;\nsay 1;"),
    "d.pm": ("perl", "package D;"),
    "e.m": ("matlab", "x = 1;"),
    "lucky draw": ("", "1"),
}


def test_a_file_is_listed_in_its_usual_language_or_the_one_named(site):
    for name, (_, code) in FILES.items():
        site.write(f"content/posts/{name}", code)
    targets = [*FILES, "e.m octave", '"lucky draw" python linenos']
    prose = site.render("".join(f"```source {target}\n```\n" for target in targets))
    found = [
        code.get("class", [""])[0].removeprefix("language-") for code in prose.select("pre code")
    ]
    assert found == [*(language for language, _ in FILES.values()), "octave", "python"]


def test_arguments_reach_the_code_and_the_page_says_so(site):
    need(shutil.which("perl"), "perl", "install it")
    site.write("site.toml", """title = 'T'\nrunners.line = ["sh", "-c", "cat {file} && echo"]""")
    site.write("content/posts/a.pl", FILES["a.pl"][1])
    site.write("content/posts/b.txt", "import sys\nprint(sys.argv[1:])")
    prose = site.render(
        '```source a.pl run args="100 199" expect="100 199"\n```\n'
        """```source b.txt python run args="-x '<b> c'" expect="['-x','<b>  c']"\n```\n"""
        '```line run args="$HOME; *"\nIt got\n```'
    )
    outputs = ["100\n199\n", "['-x', '<b> c']\n", "It got\n$HOME; *\n"]
    assert [each.text for each in prose.select(".output")] == outputs
    captions = [each.text for each in prose.select("figcaption")]
    assert captions[:2] == ["a.pl · Arguments: 100 199", "b.txt · Arguments: -x '<b> c'"]


def test_other_output_than_is_expected_fails_the_build(site):
    site.post(
        '```python run expect="1 23"\nprint(12, 3)\n```\n'
        '```python cell expect=""\n1\n```\n'
        f'```python run expect="{" ".join(map(str, range(99)))}"\nprint(*range(98))\n```\n'
        '```python expect="1" args="2"\nprint(1)\n```'
    )
    errors = site.errors()
    assert 'a.md:5: error: the code printed "12 3", and "1 23" is expected' in errors
    assert 'a.md:8: error: the code printed "1", and "" is expected' in errors
    assert '96 97", and "…88 89 90 91 92 93 94 95 96 97 98" is expected' in errors
    assert "a.md:14: warning: expect checks nothing here" in errors
    assert "a.md:14: warning: args is ignored" in errors
