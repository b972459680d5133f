"""Where to draw a state machine: its states round an ellipse, and a curve for each transition."""

import cmath
import math
from dataclasses import dataclass

from blackjack_tb.coverage.points import Fsm, Point

_STATE = complex(62, 19)  # half a state's width and height
_BEND = 26  # keeps the two directions between a pair of states apart


@dataclass(frozen=True)
class Diagram:
    signal: str
    size: complex  # x + yj, as all points here
    states: list[tuple[str, complex, bool]]  # name, centre, hit
    transitions: list[tuple[str, str, bool]]  # name, SVG path, hit
    state_size: complex = _STATE


def draw(fsm: Fsm, hits: set[Point]) -> Diagram:
    count = len(fsm.transitions)
    radius = complex(70 + 28 * count, 0 if count == 2 else 30 + 18 * count)
    middle = radius + _STATE + complex(14, 22)
    centres = {
        state: middle - _stretch(cmath.rect(1, math.tau * index / count), radius)
        for index, state in enumerate(fsm.transitions)
    }
    states = [(state.name, at, fsm.state(state) in hits) for state, at in centres.items()]
    transitions = []
    for source, targets in fsm.transitions.items():
        for target in targets:
            point = fsm.transition(source, target)
            transitions.append(
                (point.name, _curve(centres[source], centres[target]), point in hits)
            )
    return Diagram(fsm.signal, 2 * middle, states, transitions)


def _stretch(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def _curve(source: complex, target: complex) -> str:
    along = (target - source) / abs(target - source)
    control = (source + target) / 2 - along * 1j * _BEND
    start, end = _rim(source, control), _rim(target, control)
    return "M {} Q {} {}".format(*(f"{p.real:.0f},{p.imag:.0f}" for p in (start, control, end)))


def _rim(centre: complex, towards: complex) -> complex:
    """Where a line from a state's centre leaves its ellipse."""
    way = towards - centre
    return centre + way / math.hypot(way.real / _STATE.real, way.imag / _STATE.imag)
