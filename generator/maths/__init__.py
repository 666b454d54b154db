"""TeX to MathML, at build time.

math-core does the conversion. It knows one formula at a time and only part of what MathJax does,
so each formula goes through three steps here:

1. `tex` reads it into tokens, and keeps the macros.
2. `translate` expands the macros, numbers the equations, and rewrites what math-core lacks,
   with `dialect` for commands and `signs` for characters.
3. `mathml` has math-core convert the result, and mends what browsers would draw badly.

`plain` turns MathML into a line of text, for summaries and the like.
"""
