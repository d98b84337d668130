"""Spells Pascal names in Python's way, for both ports and translations."""

import re

_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
# After an abbreviation, authors keep a small word or the s of a plural in lower case.
_AFTER_CAPITALS = re.compile(
    r"(?<=[A-Z]{2})(?:(?:and|by|for|from|of|or|to|with)(?=[A-Z0-9_])|s(?![a-z]))"
)


def snake_case(name: str) -> str:
    """Spell `ReadXMLFile` as `read_xml_file`, and `DMYtoDate` as `dmy_to_date`."""
    regular = _AFTER_CAPITALS.sub(lambda found: found[0].capitalize(), name)
    return _WORD_BOUNDARY.sub("_", regular).lower()
