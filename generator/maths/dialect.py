"""What MathJax has and math-core lacks, where a macro or a simple wrapper is enough."""

from generator.maths.tex import Macro, Macros

# \require{...} gives nothing, so it serves here to drop an argument.
_SAME_AS = {
    **dict.fromkeys(["dotsc", "dotso"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    **dict.fromkeys(["mbox", "hbox", "textup", "textnormal"], r"\text"),
    **dict.fromkeys(["fbox", "framebox"], r"\boxed{\text{#1}}"),
    **dict.fromkeys(["pmb", "bm", "mathbfit", "symbf", "symbfit"], r"\boldsymbol"),
    **dict.fromkeys(["mathup", "symup", "symrm"], r"\mathrm"),
    **dict.fromkeys(["mathbbm", "mathds", "symbb"], r"\mathbb"),
    **dict.fromkeys(["mathnormal", "vcenter", "ensuremath", "shoveleft", "shoveright"], "{#1}"),
    **dict.fromkeys(["cr", "newline"], "\\\\"),
    **dict.fromkeys(["intop", "smallint"], r"\int"),
    **dict.fromkeys(["mathtip", "texttip"], r"{#1}\require{#2}"),
    **dict.fromkeys(["class", "cssId", "style"], r"\require{#1}{#2}"),
    # These only steer TeX's own line breaking, spacing or fonts.
    **dict.fromkeys(["-", "/", "hfill", "hfil", "hfilll", "nonscript", "mit"], ""),
    **dict.fromkeys(["oldstyle", "nobreak", "allowbreak", "protect", "relax"], ""),
    **dict.fromkeys(["uproot", "leftroot"], r"\require{#1}"),
    "*": "*",  # escaped for Markdown's sake, as in x^\*
    "\n": r"\ ",
    "\t": r"\ ",
    "scr": r"\cal",
    "strut": r"\vphantom{(}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
    "url": r"\href{#1}{\texttt{#1}}",
    "skew": r"\require{#1}#2{#3}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "overunderset": r"\overset{#1}{\underset{#2}{#3}}",
    "stackbin": r"\mathbin{\overset{#1}{#2}}",
    "cancelto": r"{\cancel{#2}}^{#1}",
    "ketbra": r"\ket{#1}\bra{#2}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "array": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "divsymbol": r"\div",
    "smallsetminus": r"\setminus",
    "centerdot": r"\cdot",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "smallsmile": r"\smile",
    "smallfrown": r"\frown",
    "shortmid": r"\mid",
    "nshortmid": r"\nmid",
    "shortparallel": r"\parallel",
    "nshortparallel": r"\nparallel",
    "varpropto": r"\propto",
    "arrowvert": r"\vert",
    "Arrowvert": r"\Vert",
}
MACROS: Macros = {f"\\{name}": Macro.of(body) for name, body in _SAME_AS.items()}
MACROS[r"\root"] = Macro.of(r"\sqrt[#1]{#2}")._replace(ends=(r"\of", ""))
MACROS[r"\buildrel"] = Macro.of(r"\stackrel{#1}{#2}")._replace(ends=(r"\over", ""))

# Each has a starred form, whose rows have no numbers. The value is the layout that draws it.
NUMBERED = {
    **dict.fromkeys(["align", "alignat", "xalignat", "xxalignat", "flalign", "eqnarray"], "align"),
    **{name: name for name in ("equation", "gather", "multline")},
}
# Other environments, and the ones that stand in for them.
STAND_INS = {"split": "aligned", "alignedat": "aligned", "smallmatrix": "subarray"}

# Switches that last to the end of their group.
SIZES = {
    r"\tiny": 50,
    r"\Tiny": 60,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 85,
    r"\normalsize": 100,
    r"\large": 120,
    r"\Large": 144,
    r"\LARGE": 173,
    r"\huge": 207,
    r"\Huge": 249,
}
# Commands whose argument takes no room on one side or more, and the MathML that goes around it.
OVERLAPS = {
    r"\smash": '<mpadded height="0" depth="0">{}</mpadded>',
    **dict.fromkeys([r"\rlap", r"\mathrlap"], '<mpadded width="0">{}</mpadded>'),
    **{
        name: f'<mpadded width="0"><mrow style="translate:{shift}">{{}}</mrow></mpadded>'
        for name, shift in [(r"\llap", "-100%"), (r"\mathllap", "-100%"), (r"\mathclap", "-50%")]
    },
}
