"""The order in which to work a circuit out, and where its values wait."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack_lab.gates.circuit import Gate, Net
from blackjack_models.errors import InputError

PIECE = 220  # steps to a function; in a longer one LLVM runs out of registers, and of speed


@dataclass(frozen=True)
class Load:
    net: Net
    slot: int


@dataclass(frozen=True)
class Work:
    net: Net
    gate: Gate


@dataclass(frozen=True)
class Store:
    net: Net
    slot: int


Step = Load | Work | Store


def schedule(
    gates: Mapping[Net, Gate], homes: Mapping[Net, int], results: Mapping[int, Net], spare: int
) -> list[list[Step]]:
    """Pieces that, run in turn, leave each net of `results` in its slot.

    Inputs and flip-flops are read from their `homes`. Slots from `spare` up carry values from one
    piece to a later one. A result may replace a value that others read: they all see the old one.
    """
    # The results with most logic behind them go first, which leaves fewer values waiting.
    weight: Counter[Net] = Counter()
    for work in _in_order(gates, list(results.values())):
        weight[work.net] = 1 + sum(weight[net] for net in work.gate.inputs)
    wanted = sorted(results.values(), key=lambda net: -weight[net])
    return _cut(_with_stores(_in_order(gates, wanted), homes, results), homes, spare)


def _in_order(gates: Mapping[Net, Gate], wanted: Sequence[Net]) -> list[Work]:
    """Depth first, so that most values are used soon after they are made."""
    done: dict[Net, Work] = {}
    begun: set[Net] = set()
    stack = [(net, False) for net in reversed(wanted)]
    while stack:
        net, inputs_done = stack.pop()
        if inputs_done:
            done[net] = Work(net, gates[net])
        elif net in gates and net not in done:
            if net in begun:
                raise InputError("the gates engine can't run a loop that has no flip-flop in it")
            begun.add(net)
            stack += [(net, True), *((source, False) for source in gates[net].inputs)]
    return list(done.values())


def _with_stores(
    work: Sequence[Work], homes: Mapping[Net, int], results: Mapping[int, Net]
) -> list[Step]:
    """Store each result as soon as it is known and its slot's old value has been read."""
    results = {slot: net for slot, net in results.items() if homes.get(net) != slot}
    # A flip-flop that feeds another directly is read first, in case the two swap.
    steps: list[Step] = [Load(net, homes[net]) for net in results.values() if net in homes]
    steps += work
    made = {step.net: place for place, step in enumerate(steps)}
    last_read = {homes.get(net): place for place, step in enumerate(steps) for net in _reads(step)}
    places = list(enumerate(steps))
    for slot, net in results.items():
        places.append((max(made.get(net, 0), last_read.get(slot, 0)), Store(net, slot)))
    return [step for _, step in sorted(places, key=lambda pair: pair[0])]


def _reads(step: Step) -> Sequence[Net]:
    return step.gate.inputs if isinstance(step, Work) else (step.net,)


def _cut(steps: Sequence[Step], homes: Mapping[Net, int], spare: int) -> list[list[Step]]:
    """Add the loads and stores that let each piece be a function of its own."""
    last_piece = {net: place // PIECE for place, step in enumerate(steps) for net in _reads(step)}
    slots = dict(homes)
    # The lowest free slot is taken first, so that few are ever used and all stay in the cache.
    free = list(range(spare, spare + len(steps)))
    borrowed: dict[int, list[int]] = {}  # by the last piece that needs them
    pieces = []
    for number, start in enumerate(range(0, len(steps), PIECE)):
        piece: list[Step] = []
        given = steps[start : start + PIECE]
        stored = {step.net: step.slot for step in given if isinstance(step, Store)}
        held: set[Net] = set()
        for step in given:
            if not isinstance(step, Load):
                missing = dict.fromkeys(n for n in _reads(step) if n in slots and n not in held)
                piece += [Load(net, slots[net]) for net in missing]
                held.update(missing)
            piece.append(step)
            held.add(step.net)
            if isinstance(step, Store) or last_piece[step.net] == number:
                continue
            if step.net in stored:
                slots[step.net] = stored[step.net]
            else:
                slots[step.net] = slot = heapq.heappop(free)
                borrowed.setdefault(last_piece[step.net], []).append(slot)
                piece.append(Store(step.net, slot))
        for slot in borrowed.pop(number, []):
            heapq.heappush(free, slot)
        pieces.append(piece)
    return pieces
