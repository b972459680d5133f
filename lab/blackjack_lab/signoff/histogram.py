"""The slides' histogram of ranks, as an SVG for a page."""

import io
from collections.abc import Mapping
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from blackjack_models.signals import KING, RANK_NAMES

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ranks",  # the same file on every run
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_FAIR, _SKEWED = "#0b57a4", "#b3541e"


def histogram(ours: Mapping[str, NDArray[np.float64]], original: NDArray[np.float64]) -> str:
    """A panel for each title. Each array is the shares of ranks 0 to 13."""
    panels = [(title, shares, _FAIR) for title, shares in ours.items()]
    panels.append(("a model of the 2005 generator", original, _SKEWED))
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(10, 2.6))
        figure.subplots_adjust(left=0.055, right=0.965, bottom=0.1, top=0.88, wspace=0.08)
        row = figure.subplots(1, len(panels), sharey=True)
        for axes, (title, shares, colour) in zip(row, panels, strict=True):
            axes.bar(["0", *RANK_NAMES.values()], shares, color=colour)
            axes.axhline(1 / KING, color="black", linewidth=0.8, linestyle="--")
            axes.set_title(title)
        row[0].set_ylabel("share of cards")
        row[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        row[-1].text(1.01, 1 / KING, "1/13", va="center", transform=row[-1].get_yaxis_transform())
        file = io.StringIO()
        figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    svg = file.getvalue()
    return svg[svg.index("<svg") :]
