"""HTML as a tree: its nodes, a parser that loses nothing, and the links that its tags hold."""
