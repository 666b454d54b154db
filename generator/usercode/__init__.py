"""The one way in which an author's code runs: blocks, cells, transcripts and own exhibits.

In the build:  `running` runs a block and caches what it showed, in a `mirror` of its folder, which
               stands on an `overlay` of the disk. `children` and `process` start and stop a child,
               `languages` says with which command, `meter` holds it to the limit on time, and
               `hearing` reads what it showed.
In between:    `supervisor` holds the child to the memory limit, and sees that nothing outlives it.
               `standby` is a supervisor that stays, and forks each block of Python.
In the child:  `child` runs Python, with `seeds` fixed, `reads` watched and `writes` guarded.
               `display` and `plots` show values, by sending `notes`. `frames` keeps a slider's
               frames apart. For a diagram, `drawers` is the child.
"""
