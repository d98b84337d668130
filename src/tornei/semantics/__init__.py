"""Syntax tree → typed tree. Every rule of the language is decided here, once.

`modules.check` is the way in. It resolves names and types (`declarations`, `expressions`,
`statements`), and then marks how each variable is used (`usage`) and what values it can have
(`ranges`). The checking modules call one another as the grammar does, so they import each other
as modules, not by name.
"""
