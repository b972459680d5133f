"""Matches a player's ports to the seat's."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from amaranth.lib.wiring import Out

from blackjack_hdl.seat import SeatSignature
from blackjack_models.rules import Rules
from blackjack_models.signals import COUNT_NAMES

REQUIRED = ("clock", "reset", "enable", "pHit", "pStand")
ANY_WIDTH = (*COUNT_NAMES, "numHands", "balance", "bet")
ANSWERS = ("pHit", "pStand", "bet")
_HABITS = {"clk": "clock", "rst": "reset", "en": "enable", "hit": "pHit", "stand": "pStand"}
_A_BET = re.compile(r"(?<![a-z])(?i:bet|wager|stake)|Bet|Wager|Stake|(?i:bet|wager|stake)$")
_FOR_DEBUGGING = re.compile(r"(?i)state|debug|dbg")


@dataclass(frozen=True)
class Port:
    name: str  # as the player spells it
    direction: str  # input, output or inout
    width: int
    bounds: tuple[int, int] | None = None  # of a port that is an integer, not a vector
    vhdl_type: str = ""
    role: str = ""  # the seat's name for it, if it is one of the seat's

    @property
    def most(self) -> int:
        return self.bounds[1] if self.bounds else (1 << self.width) - 1

    @property
    def signed(self) -> bool:
        return self.bounds is not None and self.bounds[0] < 0

    @property
    def is_input(self) -> bool:
        """One that the table drives, other than the clock."""
        return self.role not in ("", "clock", *ANSWERS)


def seat_inputs(rules: Rules) -> dict[str, int]:
    """The widths of the seat's inputs, without the clock."""
    members = SeatSignature(chip_bits=rules.chip_bits).members
    return {name: member.shape for name, member in members.items() if member.flow != Out}


def match_ports(ports: Sequence[Port], rules: Rules) -> tuple[list[Port], list[str]]:
    """The ports with their roles, and what is wrong with them."""
    widths = {"clock": 1, **seat_inputs(rules), "pHit": 1, "pStand": 1, "bet": rules.chip_bits}
    roles = {role.lower(): role for role in widths}
    matched = [replace(port, role=roles.pop(port.name.lower(), "")) for port in ports]

    problems: list[str] = []
    for port in matched:
        if port.role:
            problems += _misfits(port, widths[port.role])
        elif meant := _nearest(port, roles):
            problems.append(f"the seat has no port {port.name}; did you mean {meant}?")
            del roles[meant.lower()]
        elif port.direction == "input":  # an extra output, for debugging, does no harm
            problems.append(f"the seat has no port {port.name}, so nothing would drive it")
    problems += [f"the port {role} is missing" for role in REQUIRED if role.lower() in roles]
    return matched, problems


def stray_bets(ports: Sequence[Port]) -> Iterator[str]:
    """Without `bet` the bet is 1, which is a surprise if another output was meant to be it."""
    if not any(port.role == "bet" for port in ports):
        for port in ports:
            if not port.role and port.width > 1 and not _FOR_DEBUGGING.search(port.name):
                yield (
                    f"nothing reads the output {port.name}, and with no port bet every bet is 1; "
                    "call it bet if it is the bet, or put debug in its name"
                )


def _nearest(port: Port, unused: dict[str, str]) -> str | None:
    """The seat's port that this one was probably meant to be."""
    fitting = [
        name
        for name, role in unused.items()
        if port.direction == "inout" or (role in ANSWERS) == (port.direction == "output")
    ]
    if "bet" in fitting and port.width > 1 and _A_BET.search(port.name):
        return "bet"
    name = _HABITS.get(port.name.lower(), port.name).lower()
    nearest = difflib.get_close_matches(name, fitting, n=1, cutoff=0.65)
    return unused[nearest[0]] if nearest else None


def _misfits(port: Port, width: int) -> Iterator[str]:
    wanted = "output" if port.role in ANSWERS else "input"
    if port.direction not in (wanted, "inout"):
        yield f"the port {port.name} is an {port.direction}, but must be an {wanted}"
    elif port.bounds and port.is_input:
        needed = 1 if port.role in ANY_WIDTH else 13 if width == 4 else (1 << width) - 1
        if port.bounds[0] > 0 or port.most < needed:
            yield f"the port {port.name} must have room for 0 to {needed}"
    elif port.width != width and port.role not in ANY_WIDTH and not port.bounds:
        yield f"the port {port.name} has {port.width} bit(s), but must have {width}"
