"""Boxes and curves, their looks, and the files that Graphviz paints from them."""
