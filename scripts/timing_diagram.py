"""Draws docs/images/seat-protocol.svg: the Verilog starter player's ports, under Icarus."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import wavedrom
from vcd.reader import TokenKind, tokenize

from blackjack_lab.engines import icarus
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.entrants import seat_list
from blackjack_models.card_list import CardList
from blackjack_models.rules import ECE552
from blackjack_models.signals import RANK_NAMES, Action
from blackjack_tb.design import Design
from blackjack_tb.toolchain.cache import scratch

CARDS = "9 K 4 7 6"  # the seat holds 9 4 and hits a 6, against K 7
Values = dict[str, int]


def clocks_of_one_hand() -> list[Values]:
    rules = replace(ECE552, hands=1)
    seats = seat_list(str(files("blackjack_lab") / "starters" / "player.v"), rules)
    with scratch() as work:
        icarus.play(GameSetup(Design(rules, seats), cards=CardList.parse(CARDS)), work / "game.vcd")
        clocks = sample(work / "game.vcd")
    return clocks[next(index for index, values in enumerate(clocks) if values["cgNewHand"]) : -1]


def sample(vcd: Path) -> list[Values]:
    """The seat's ports in the middle of each clock."""
    names: dict[str, list[str]] = defaultdict(list)
    scopes, clocks = [], []
    values: Values = defaultdict(int)
    with vcd.open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.SCOPE:
                scopes.append(token.scope.ident)
            elif token.kind is TokenKind.UPSCOPE:
                scopes.pop()
            elif token.kind is TokenKind.VAR:
                # The table's bus carries the house's answers too, so take the seat's own.
                own = token.var.reference in ("pHit", "pStand", "bet")
                if scopes[-1] == ("seat1" if own else "dut"):
                    names[token.var.id_code].append(token.var.reference)
            elif token.kind in (TokenKind.CHANGE_SCALAR, TokenKind.CHANGE_VECTOR):
                scalar = token.kind is TokenKind.CHANGE_SCALAR
                code, value = token.scalar_change if scalar else token.vector_change
                values |= dict.fromkeys(names[code], int(value) if str(value).isdigit() else 0)
                if "clock" in names[code] and value == "0":
                    clocks.append(values.copy())
    return clocks


def lane(name: str, values: list[int | str | None]) -> dict[str, object]:
    """0 and 1 are levels, a string is a value on a bus, and None is a bus that means nothing."""
    wave, data = "", []
    for index, value in enumerate(values):
        if index and value == values[index - 1]:
            wave += "."
        elif isinstance(value, str):
            wave += "3" if name == "the question" else "="
            data.append(value)
        else:
            wave += "z" if value is None else str(value)
    return {"name": name, "wave": wave, "data": data}


def asked(now: Values) -> bool:
    return bool(now["enable"] and not now["issued"] and not now["balanceRdy"])


def draw() -> str:
    clocks = clocks_of_one_hand()
    buses: dict[str, Callable[[Values], str | None]] = {
        "card": lambda now: RANK_NAMES.get(now["card"]),
        "dealerShow": lambda now: RANK_NAMES.get(now["dealerShow"]),
        "balance": lambda now: str(now["balance"]) if now["enable"] else None,
        "action": lambda now: Action(now["action"]).name.lower() if now["balanceRdy"] else None,
        "the question": lambda now: (
            ("hit?" if now["dealerShow"] else "bet?") if asked(now) else None
        ),
        "bet": lambda now: (
            str(now["bet"]) if now["pStand"] and asked(now) and not now["dealerShow"] else None
        ),
    }

    def lanes(names: str) -> list[dict[str, object]]:
        return [
            lane(name, [buses[name](now) if name in buses else now[name] for now in clocks])
            for name in names.split(",")
        ]

    diagram = [
        {"name": "clock", "wave": "p" + "." * (len(clocks) - 1)},
        ["in", *lanes("cgNewHand,enable,issued,card,dealerShow,balanceRdy,action,balance")],
        *lanes("the question"),
        ["out", *lanes("pHit,pStand,bet")],
    ]
    svg: str = wavedrom.render(json.dumps({"signal": diagram})).tostring()
    # White behind it, for readers whose page is dark.
    return svg.replace("<svg ", '<svg style="background: white" ', 1) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(draw())
