"""The error that the command line shows to its user."""


class UserError(Exception):
    """A cause that the user can mend. It is printed as one line, with a non-zero exit."""
