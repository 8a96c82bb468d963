"""The command: a user's own table in; a summary, JSON or a report out."""


class InputError(ValueError):
    """Something that the user can mend. Its text is all that they see."""


def printable(text: str) -> str:
    """On one line, with nothing that a terminal would take as a command."""
    return "".join(c if c.isprintable() else " " if c.isspace() else repr(c)[1:-1] for c in text)
