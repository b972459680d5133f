"""A circuit as LLVM's intermediate language. Each gate is an operation on a whole vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, product

from blackjack_lab.gates.circuit import ALL, ONE, A, B, C, Circuit, Gate, Net
from blackjack_lab.gates.schedule import Load, Step, Store, Work, schedule
from blackjack_lab.gates.vectors import Vectors

CLOCKS_A_LOOK = 8  # between two checks of whether every lane has finished
_ZEROS, _ONES = "zeroinitializer", "splat (i64 -1)"

# For each bank of slots in turn: clock it, until the clocks run out or slot `until` is all ones.
_RUN = """
define void @run(ptr %memory, i64 %banks, i64 %clocks, i64 %until) #0 {{
start:
  %watching = icmp sge i64 %until, 0
  br label %bank
bank:
  %number = phi i64 [0, %start], [%next, %finish]
  %slots = getelementptr [{slots} x {vector}], ptr %memory, i64 %number
  br label %more
more:
  %clock = phi i64 [0, %bank], [%later, %tick]
  %spent = icmp sge i64 %clock, %clocks
  br i1 %spent, label %finish, label %due
due:
  %phase = urem i64 %clock, {clocks_a_look}
  %turn = icmp eq i64 %phase, 0
  %looking = and i1 %turn, %watching
  br i1 %looking, label %check, label %tick
check:
  {look}
  %address = getelementptr {vector}, ptr %slots, i64 %until
  %flags = load i{lanes}, ptr %address
  %all = icmp eq i{lanes} %flags, -1
  br i1 %all, label %finish, label %tick
tick:
  {tick}
  %later = add i64 %clock, 1
  br label %more
finish:
  {look}
  %next = add i64 %number, 1
  %last = icmp sge i64 %next, %banks
  br i1 %last, label %stop, label %bank
stop:
  ret void
}}
declare <8 x i64> @llvm.x86.avx512.pternlog.q.512(<8 x i64>, <8 x i64>, <8 x i64>, i32)
attributes #0 = {{ noinline nounwind "min-legal-vector-width"="{lanes}" }}
"""


@dataclass(frozen=True)
class Layout:
    """A bank is a row of slots, a vector each: inputs, flip-flops, outputs, then spare ones."""

    slots: int
    inputs: dict[str, list[int]]
    flip_flops: list[int]
    outputs: dict[str, list[int]]
    start_high: list[int]


def translate(circuit: Circuit, vectors: Vectors) -> tuple[str, Layout]:
    slot = count()
    sources = [net for nets in circuit.inputs.values() for net in nets] + [*circuit.flip_flops]
    homes = {net: next(slot) for net in sources}
    shown = {name: {next(slot): net for net in nets} for name, nets in circuit.outputs.items()}
    spare = next(slot)
    results = {
        "tick": {homes[net]: flip_flop.data for net, flip_flop in circuit.flip_flops.items()},
        "look": {slot: net for port in shown.values() for slot, net in port.items()},
    }

    vector = f"<{vectors.lanes // 64} x i64>"
    lines, calls, slots = [], dict.fromkeys(results, ""), spare
    for job, wanted in results.items():
        for number, piece in enumerate(schedule(circuit.gates, homes, wanted, spare)):
            lines.append(f"define internal void @{job}{number}(ptr noalias %slots) #0 {{")
            lines += [*_body(piece, vector, vectors.ternary), "ret void }"]
            calls[job] += f"call void @{job}{number}(ptr %slots)\n"
            slots = max([slots, *(step.slot + 1 for step in piece if isinstance(step, Store))])
    sizes = {"slots": slots, "lanes": vectors.lanes, "clocks_a_look": CLOCKS_A_LOOK}
    lines.append(_RUN.format(vector=vector, **sizes, **calls))
    return "\n".join(lines), Layout(
        slots,
        {name: [homes[net] for net in nets] for name, nets in circuit.inputs.items()},
        [homes[net] for net in circuit.flip_flops],
        {name: list(port) for name, port in shown.items()},
        [homes[net] for net, flip_flop in circuit.flip_flops.items() if flip_flop.initial],
    )


def _body(piece: Sequence[Step], vector: str, ternary: bool) -> Iterator[str]:
    values: dict[Net, str] = {ONE: _ONES}  # any net that nothing drives is 0
    for place, step in enumerate(piece):
        name = f"%v{place}"
        if isinstance(step, Work):
            operands = [values.get(net, _ZEROS) for net in step.gate.inputs]
            operands += operands[:1] * (3 - len(operands))
            yield from (_ternary if ternary else _binary)(name, vector, step.gate, operands)
        else:
            yield f"{name}.at = getelementptr {vector}, ptr %slots, i64 {step.slot}"
            if isinstance(step, Load):
                yield f"{name} = load {vector}, ptr {name}.at"
            else:
                yield f"store {vector} {values.get(step.net, _ZEROS)}, ptr {name}.at"
                continue
        values[step.net] = name


def _ternary(name: str, vector: str, gate: Gate, operands: Sequence[str]) -> Iterator[str]:
    if _formulas()[gate.table].cost <= 1:  # these instructions overwrite no operand
        yield from _binary(name, vector, gate, operands)
    else:
        arguments = "".join(f"{vector} {operand}, " for operand in reversed(operands))
        yield f"{name} = call {vector} @llvm.x86.avx512.pternlog.q.512({arguments}i32 {gate.table})"


def _binary(name: str, vector: str, gate: Gate, operands: Sequence[str]) -> Iterator[str]:
    known = {A: operands[0], B: operands[1], C: operands[2], 0: _ZEROS, ALL: _ONES}

    def work_out(table: int) -> Iterator[str]:
        if table not in known:
            formula = _formulas()[table]
            yield from work_out(formula.left)
            yield from work_out(formula.right)
            known[table] = f"{name}.{table}"
            left, right = known[formula.left], known[formula.right]
            if formula.operation == "and not":
                yield f"{known[table]}.not = xor {vector} {right}, {_ONES}"
                yield f"{known[table]} = and {vector} {left}, {known[table]}.not"
            else:
                yield f"{known[table]} = {formula.operation} {vector} {left}, {right}"

    yield from work_out(gate.table)
    yield f"{name} = bitcast {vector} {known[gate.table]} to {vector}"


@dataclass(frozen=True)
class _Formula:
    cost: int
    operation: str = ""
    left: int = 0
    right: int = 0


@cache
def _formulas() -> dict[int, _Formula]:
    """The shortest way to make each truth table from the instructions that every processor has."""
    best = dict.fromkeys((A, B, C, 0, ALL), _Formula(0))
    while len(best) <= ALL:
        cost = max(formula.cost for formula in best.values()) + 1
        for (x, first), (y, second) in product(list(best.items()), repeat=2):
            if first.cost + second.cost + 1 == cost:
                tables = {"and": x & y, "or": x | y, "xor": x ^ y, "and not": x & ~y}
                for operation, table in tables.items():
                    best.setdefault(table, _Formula(cost, operation, x, y))
    return best
