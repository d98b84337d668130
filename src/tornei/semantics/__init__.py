"""Syntax tree → typed tree. Every rule of the language is decided here, once.

`modules.check` is the way in. It resolves names and types (`declarations`, `expressions`,
`statements`), and then has `analysis` mark the tree with what holds in every run. The checking
modules call one another as the grammar does, so they import each other as modules, not by name.
"""
