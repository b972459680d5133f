"""Errors that come from outside programs."""


class ToolError(RuntimeError):
    """A program is missing or failed. The message says what to do."""
