"""The one way in which an author's code runs: blocks, cells, transcripts and own exhibits.

In the build:  `running` runs a block and caches what it showed, in a `mirror` of its folder.
               `process` starts and stops a child, and `languages` says with which command.
In between:    `supervisor` holds the child to the memory limit, and sees that nothing outlives it.
In the child:  `child` runs Python, with `seeds` fixed and `reads` watched. `display` shows values.
"""
