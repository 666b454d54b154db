"""Maths as people write it for MathJax."""

import re

import pytest

from support import Site

# TeX, and how it reads as plain text, which keeps rows, fractions and accents.
READS_AS = {
    r"a = 1 \\ b = 2": "a = 1; b = 2",
    r"\boxed{a \\[2pt] b \\}": "a; b",
    r"\left( a \cr b \right)": "(a; b )",
    r"\text{if $n$ is odd, or \(m\) is 50% of a_b}": "if n is odd, or m is 50% of a_b",
    r"\mbox{for all }\alpha\dotsc": "for all α...",
    r"x \tag{$\star$}\label{s}": "x (⋆)",
    r"\sum_{\substack{i<n \\ j}} x": "∑_(i < n; j)x",
    r"\widetilde{x}\smash{y}\pmb{z}": "x̃y𝒛",
    r"\require{cancel}\cancel{3}{\large a}{\small b}\color{#f00}c": "3abc",
    r"x^\*": "x^∗",
    r"\begin{equation*}\begin{split}a&=b\\&=c\end{split}\end{equation*}": "a = b; = c",
    r"\begin{eqnarray*}a&=&b\\c&<&d\end{eqnarray*}": "a = b; c < d",
    r"\begin{alignat*}{2}a&=b&c&=d\end{alignat*}": "a = b c = d",
    r"\begin{aligned}[t]a&=b\end{aligned}": "a = b",
    r"\begin{smallmatrix}a&b\\c&d\end{smallmatrix}": "a b; c d",
    r"\begin{array}{@{}*{2}{c}@{}}a&b\end{array}": "a b",
    r"\begin{array}c a\\b\end{array}": "a; b",
    r"\newcommand{\R}{x}\R": "x",
    r"\newcommand\f[2][3]{#1+#2}\f x,\f[1]y": "3+x,1+y",
    r"\def\pair(#1,#2){#2#1}\def\g#1,#2.{#2#1}\g a,bc.": "bca",
    r"\DeclareMathOperator*{\am}{arg\,max}\am_x": "arg max_x",
    r"\let\old\bar\renewcommand{\bar}[1]{\old{#1}!}\bar x": "x̄!",
    r"\newenvironment{two}{(}{)}\begin{two}a\end{two}": "(a)",
    r"\left<a\right>\hskip{1em}\mathop{E}\limits_{x} 40%": "⟨a⟩ E_x 40%",
    r"0.\overline{14} + 30^\circ + f'": "0.1̅4̅+30°+f′",
    r"\exhibit{dice.expected max=8} + \exhibit{dyck.count n=10 | number}": "9/4 +16,796",
    r"\exhibit{dice.repeat max=8 | percent}": "11.1%",
    r"\exhibit{dice.expected max=8}^2 + \exhibit{dyck.count n=3}!": "(9/4 )^2+5!",
    r"3\frac12 + 1/\frac23": "3 1/2 +1/(2/3)",
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("maths"))
    for number, tex in enumerate(READS_AS):
        site.write(f"content/pages/i{number}.md", f"# T\nSo ${tex}$")
        site.write(f"content/pages/d{number}.md", f"# T\nSo $${tex}$$")
    assert site.build().err == ""
    return lambda name: site.page(name).select_one("[name=description]")["content"]


@pytest.mark.parametrize(("number", "tex"), list(enumerate(READS_AS)))
def test_what_mathjax_takes(read, number, tex):
    assert read(f"i{number}") == read(f"d{number}") == f"So {READS_AS[tex]}"


def tags(prose):
    return [cell.text for cell in prose.select("mtd:last-child") if cell.text.startswith("(")]


def test_equations_are_numbered_through_a_post_and_references_reach_both_ways(site):
    prose = site.render(r"""
        By \eqref{eq:b}, and $\ref{a}$:

        $$\begin{equation} a \label{a} \end{equation}$$

        \begin{align}
        - x &= 1 \nonumber \\

        + y &= 2 \label{eq:b} \\
        z &= 3 \tag{7a}\label{c} \\
        \end{align}

        ```math
        \begin{multline} p \\ q \end{multline}
        ```
        So $x \overset{\eqref{c}}{=} y$.
    """)
    assert tags(prose) == ["(1)", "(2)", "(7a)", "(3)"]
    links = prose.select("a")
    assert [link.text for link in links] == ["(2)", "1", "(7a)"]
    targets = [prose.find(id=link["href"][1:]).parent.text for link in links]
    assert targets == ["(2)", "(1)", "(7a)"]
    assert not prose.select("ul") and len(prose.select("p")) == 2


def test_macros_last_for_the_post_and_a_solutions_stay_inside(site):
    site.write("site.toml", "title = 'T'\n[maths.macros]\nE = '\\mathbb{E}'\nfloor = '[#1]'")
    site.post(r"$\E$", name="b")
    prose = site.render(r"""
        $$\newcommand{\n}{1}\renewcommand{\E}{e}$$

        $\floor{\n}\E$
        ::: solution
        $\n\def\n{2}\n$
        :::
        $\n$
    """)
    assert [math.text for math in prose.select("math")] == ["[1]e", "12", "1"]
    assert site.page("posts/b").math.text == "𝔼"
    site.write("site.toml", "title = 'T'\n[maths.macros]\nE = 'F'\nfloor = '[#1]'")
    site.build()
    assert site.page("posts/b").math.text == "F"


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('macros.half = "\\frac12"', "'single quotes'"),
        ("macros.x1 = 'x'", "letters only"),
        ("macros.x = '{'", "never closed"),
        ("bracket = true", 'did you mean "brackets"?'),
    ],
)
def test_a_wrong_maths_setting(site, setting, said):
    site.write("site.toml", f"title = 'T'\n[maths]\n{setting}")
    assert re.match(rf"site.toml:[23]: error: .*{re.escape(said)}", site.errors())


def test_brackets_are_maths_only_by_the_setting(site):
    site.post("So \\(x_1\\) and\n\\[\n- y^2\n\\]")
    assert site.build().err.count("set brackets = true") == 2 and site.page().math is None
    site.write("site.toml", "title = 'T'\nmaths.brackets = true")
    assert site.build().err == ""
    assert [math.get("display") for math in site.page().select("math")] == [None, "block"]


def test_display_maths_may_hold_blank_lines_and_what_looks_like_markdown(site):
    prose = site.render("$$\na\n\n- b\n$$\n\nSo $$x =\n+ y\n$$ here.\n\n$$ is money.\n\nSo is $$")
    assert [math.text for math in prose.select("math")] == ["a−b", "x=+y"]
    assert [p.text for p in prose.select("p")][1:] == ["$$ is money.", "So is $$"]


def test_bars_in_a_table(site):
    prose = site.render("| a | b |\n|---|---|\n| $P(X\\|Y)$ | $|x|$ |\n| $5 | 6$ |")
    assert [cell.text for cell in prose.select("td")] == ["P(X|Y)", "|x|", "$5", "6$"]


def test_maths_in_raw_html_a_folds_title_and_after_a_word(site):
    prose = site.render(
        "<div>$a &lt; b$ <code>$c$</code></div>\n\nH$_2$O\n::: hint Try <b> $n$\nText\n:::"
    )
    assert [math.text for math in prose.select("math")] == ["a<b", "2", "n"]
    assert prose.summary.text == "Try <b> n"


@pytest.mark.parametrize(
    "source",
    [
        "---\ntitle: 'Is $2^n$ <b> over `exhibit: dyck.count n=3`?'\n---",
        "# *Is* $2^n$ &lt;b> over `exhibit: dyck.count n=3`?",
    ],
)
def test_a_title_may_hold_maths_and_values(site, source):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    site.write("content/posts/2024-01-01-a.md", source)
    assert site.build().err == ""
    assert site.page().title.text == "Is 2^n <b> over 5? · T"
    assert site.page().h1.msup and site.page("").select_one(".posts msup")
    assert site.page().h1.text == "Is 2n <b> over 5?"
    assert "<title>Is 2^n &lt;b&gt; over 5?</title>" in (site.output / "feed.xml").read_text()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (r"$\frca12$", r'did you mean "\frac"? If not, define it with \newcommand, or under [ma'),
        (r"$\def\chance{p}\chanse$", r'did you mean "\chance"?'),
        (r"$$\begin{alig}x\end{alig}$$", 'did you mean "align"?'),
        (r"$\eqref{on}$ $$x\tag1\label{one}$$", 'unknown label "on"; did you mean "one"?'),
        (r"$\ref{a}$ $$x\label{a}$$", "has no number"),
        (r"$\frac{a$", "never closed"),
        (r"$\left( a$", r"\right is missing"),
        (r"$\def\a{\a\a}\a$", "does one use itself?"),
        (r"$\exhibit{dyck.cuont n=3}$", 'did you mean "count"?'),
        ("$\\ref{a}$\n::: solution\n$$x\\tag1\\label{a}$$\n:::", "is in a withheld solution"),
    ],
)
def test_a_mistake_is_an_error_on_its_line(site, body, said):
    site.post(f"First line,\nthen {body}\n::: solution\n:::", reveal="2099-01-01")
    errors = site.errors()
    assert errors.startswith("content/posts/a.md:7: error: ") and said in errors


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("$ x^2 $", "no space just inside"),
        ("the $z-$axis", "no digit or letter just outside"),
        ("$ x $", "no space just inside"),
        (r"$\alpha $", "no space just inside"),
        (r"\(x_1\)", "set brackets = true"),
        (r"\[ a = b \]", "set brackets = true"),
        (r"\frac{1}{2}", "put maths between dollars"),
        (r"$$x^2", "close the maths"),
        (r"\begin{itemize}", "others are not read"),
        (r"\begin{align} \nope \end{align}", "Unknown command"),
        (r"\eqref{nope}", "unknown label"),
        (r"$5% of x$", "% starts a comment"),
        ("[a]({% link b.md %})", "link to the source file"),
        ('{{< ref "b" >}}', "link to the source file"),
        ("{{ site.baseurl }}", "another generator's"),
    ],
)
def test_nothing_stays_raw_in_silence(site, body, said):
    site.post(f"First line,\nthen {body} and on.")
    warning = site.build().err
    assert warning.startswith("content/posts/a.md:6: warning: ") and said in warning
    assert warning.count("\n") == 1


def test_bad_maths_in_a_title_is_only_a_warning(site):
    site.post(title=r"Costs $\nope$")
    assert "a.md:2: warning: in the maths" in site.build().err
    assert site.page().h1.text == r"Costs $\nope$"


def test_prose_is_not_taken_for_tex(site):
    site.post(
        r"Pay $5 or $10, 5 $ or 6 $, \$x^2\$. See \[1\], \(see below\), C:\pi\max and \n. "
        r"`\frac{a}{b}` `$ x^2 $` <!-- $\nope$ \alpha `exhibit: nope.x` --> {{ x }}"
    )
    assert site.build().err == ""


def test_a_final_hline_rules_off_the_whole_array(site):
    inner = r"\begin{array}{|c|}x\\\hline\end{array}"
    outer, nested = site.render(rf"$\begin{{array}}{{cc}}a&{inner}\\\hline\end{{array}}$")("mtable")
    assert len(outer("mtr")) == 2
    assert "border-bottom" in outer["style"] and "border-bottom" in nested["style"]


def test_dollars_in_a_code_element_are_text(site):
    assert site.render("Type <code>$a$ or $b$</code>.").code.text == "$a$ or $b$"


def test_a_bad_value_in_a_title_is_only_a_warning(site):
    site.post(title="'All `exhibit: dyck.cuont n=3`'")
    assert 'a.md:2: warning: unknown field "cuont"' in site.build().err
    assert site.page().h1.text == "All `exhibit: dyck.cuont n=3`"


@pytest.mark.parametrize("typed", ["$a + b $", "$ x$", "$a^2 and so on"])
def test_half_closed_maths_is_named(site, typed):
    site.post(f"So {typed}.")
    assert "a.md:5: warning" in site.build().err


SIGNS = {
    "√2": r"\sqrt{2}",
    "1 + √ 12.5 - √x_1": r"1 + \sqrt{12.5} - \sqrt{x_1}",
    "√(1 + √(x(y)))/2": r"\sqrt{1 + \sqrt{x(y)}}/2",
    r"√\left(a\right) √{b+c}√\pi √-1": r"\sqrt{a} \sqrt{b+c}\sqrt{\pi} \sqrt{-1}",
    r"2^√2 + √\frac12": r"2^{\sqrt{2}} + \sqrt{\frac12}",
    "∛8 + ∜x + √[5]{y}": r"\sqrt[3]{8} + \sqrt[4]{x} + \sqrt[5]{y}",
    r"√2\pi + √(a + √": r"\surd 2\pi + \surd(a + \surd",  # where the bar ends would be a guess
    "∴ ∠A ⊥ ∅ ⦜": r"\therefore \angle A \perp \varnothing \text{⦜}",
}


def test_a_sign_may_be_typed_as_a_character(site):
    prose = site.render("\n\n".join(f"${typed}$ ${tex}$" for typed, tex in SIGNS.items()))
    shown = [re.sub("</?mrow>", "", str(formula)) for formula in prose("math")]
    assert len(shown) == 2 * len(SIGNS) and shown[::2] == shown[1::2]


def test_forgotten_columns_are_a_warning(site):
    starts = {
        "{array} a x": '"a" is shown here',
        r"{array} \alpha": r'"\alpha" is shown here',
        "{array} c": '"c" is taken for the columns',
        "{array} {x+1}": '"x+1" is taken for the columns',
        "{alignat} a": '"a" is left out',
    }
    site.post("\n".join(rf"$$\begin{start} &=& 1 \end{start.split()[0]}$$" for start in starts))
    warnings = site.build().err.splitlines()
    for line, (warning, said) in enumerate(zip(warnings, starts.values(), strict=True), 5):
        assert warning.startswith(f"content/posts/a.md:{line}: warning: ") and said in warning
