"""A post's Markdown becomes a tree, and each thing that is published of it is a view of that tree.

`body.render_body` has the steps in order. docs/architecture.md says which module does what.
"""
