"""The protocol monitor as a cocotb task, for benches that aren't ours."""

from typing import Any

from cocotb.triggers import RisingEdge

from blackjack_models.modules.model import Pins
from blackjack_tb.protocol import ProtocolError, ProtocolMonitor

_PORTS = ("cgNewHand", "enable", "issued", "card", "balanceRdy", "bet", "pHit", "pStand")


async def watch_protocol(instance: Any) -> None:
    """Check an exported table, or whatever drives one player, from its first reset on."""
    monitor = ProtocolMonitor()
    is_table = hasattr(instance, "gameOver")
    names = (*_PORTS, "gameOver") if is_table else _PORTS
    ports = {name: getattr(instance, name) for name in names}
    reset = instance.seatReset if is_table else instance.reset  # globalReset and the self-test too

    await RisingEdge(instance.clock)
    while reset.value != 1:
        await RisingEdge(instance.clock)
    while True:
        if reset.value == 1:
            monitor(Pins(reset=1))
        else:
            monitor(Pins(reset=0, **{name: _read(name, port) for name, port in ports.items()}))
        await RisingEdge(instance.clock)


def _read(name: str, port: Any) -> int:
    if not port.value.is_resolvable:
        raise ProtocolError(f"{name} holds an X or a Z")
    return int(port.value)
