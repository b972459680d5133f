"""Groups of a component's ports: by direction, one to a seat, or one to a rank."""

from amaranth import Signal
from amaranth.lib import wiring

from blackjack_models.signals import COUNT_NAMES


def ports_of(component: wiring.Component, flow: wiring.Flow) -> dict[str, Signal]:
    members = component.signature.members.items()
    return {name: getattr(component, name) for name, member in members if member.flow == flow}


def per_seat(name: str, member: wiring.Member, seats: int) -> dict[str, wiring.Member]:
    """Ports called `name1`, `name2` and so on, which read better in waves than one wide bus."""
    return {f"{name}{seat}": member for seat in range(1, seats + 1)}


def of_seats(component: wiring.Component, name: str) -> list[Signal]:
    """The signals that `per_seat` declared, in seat order."""
    return [getattr(component, f"{name}{seat}") for seat in range(1, component.seats + 1)]


def unseen_counts(component: wiring.Component) -> list[Signal]:
    """`numA` to `numK`."""
    return [getattr(component, name) for name in COUNT_NAMES]
