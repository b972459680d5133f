"""A progress bar on standard error, drawn only on a terminal."""

from rich.console import Console
from rich.progress import Progress, ProgressColumn

_LEAST_WIDTH = 72  # in less, Rich would cut the figures short to keep every column


def bar(*columns: str | ProgressColumn, narrow: ProgressColumn) -> Progress:
    """`narrow` is all that a narrow terminal shows."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    return Progress(
        *(columns if console.width >= _LEAST_WIDTH else [narrow]),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
