"""Many copies of a circuit, side by side, and the machine code that clocks them."""

import ctypes
from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from numpy.typing import NDArray

from blackjack_lab.gates.code import Layout
from blackjack_lab.gates.vectors import Vectors

Bytes = NDArray[np.uint8]
Values = NDArray[Any]  # uint64, or Python's own ints from a port of over 64 bits

_RUN = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_ALIGNMENT = 64
_BITS = 1 << np.arange(8, dtype=np.uint8)[:, None]


class Program:
    """A compiled circuit. It holds no state, so any number of threads may share it."""

    def __init__(self, code: bytes, layout: Layout, vectors: Vectors) -> None:
        self._parts = code, layout, vectors
        self.layout = layout
        self.lanes = vectors.lanes
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), vectors.target())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.run = _RUN(self._engine.get_function_address("run"))

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one process can build it for another."""
        return Program, self._parts


class Machine:
    """`copies` of a circuit at power-up, with every input 0.

    Set inputs with `machine[name] = value`, one for all or one (of up to 64 bits) a copy. After
    `run`, `machine[name]` is an output of each copy, as the next rising edge would find it.
    """

    def __init__(self, program: Program, copies: int = 1) -> None:
        self.copies = copies
        self._program, self._layout = program, program.layout
        shape = (-(-copies // program.lanes), self._layout.slots, program.lanes // 8)
        size = shape[0] * shape[1] * shape[2]
        room = np.zeros(size + _ALIGNMENT, np.uint8)
        self._banks = room[-room.ctypes.data % _ALIGNMENT :][:size].reshape(shape)
        self._banks[:, self._layout.start_high] = 0xFF
        self._address = self._banks.ctypes.data
        self._by_slot = self._banks.swapaxes(0, 1)
        self._octet = np.empty(shape[0] * program.lanes, np.uint8)  # a byte of each lane's input

    def run(self, clocks: int, *, until: str | None = None) -> None:
        """Give every copy this many clocks. Other threads run meanwhile.

        `until` names an output that stays high once a copy has finished. Copies then get only
        the clocks that the slowest of their neighbours needs, so their outputs must stay still.
        """
        slot = -1 if until is None else self._layout.outputs[until][0]
        self._program.run(self._address, len(self._banks), clocks, slot)

    def trace(self, names: Sequence[str], samples: int, *, every: int = 1) -> list[Values]:
        """These outputs, each by sample and copy: look, give `every` clocks, and so on."""
        ports = [self._layout.outputs[name] for name in names]
        low, high = min(port[0] for port in ports), max(port[-1] for port in ports)
        shown = self._banks[:, low : high + 1, : -(-self.copies // 8)]
        frames = np.empty((samples, *shown.shape), np.uint8)
        self.run(0)
        for frame in frames:
            frame[:] = shown
            self.run(every)
        return [self._gather(frames[:, :, port[0] - low : port[-1] - low + 1]) for port in ports]

    def __getitem__(self, name: str) -> Values:
        values: Values = self._gather(self._banks[None, :, self._layout.outputs[name]])[0]
        return values

    def __setitem__(self, name: str, value: int | Values) -> None:
        slots = self._layout.inputs[name]
        if isinstance(value, int):
            for bit, slot in enumerate(slots):
                self._by_slot[slot].fill(0xFF * (value >> bit & 1))
            return
        value, octet = np.asarray(value), self._octet
        if value.dtype == bool and value.shape == octet.shape and len(slots) == 1:  # for speed
            self._by_slot[slots[0]].flat = np.packbits(value, bitorder="little")
            return
        for low in range(0, len(slots), 8):
            octet[: self.copies] = value >> low if low else value
            octet[self.copies :] = octet[self.copies - 1]  # spare lanes finish when the last does
            first, count = slots[low], min(len(slots) - low, 8)
            planes = np.packbits(octet & _BITS[:count], bitorder="little")
            self._by_slot[first : first + count] = planes.reshape(count, len(self._banks), -1)

    @property
    def state(self) -> Bytes:
        """A row for each of the circuit's flip-flops, with eight copies to a byte, lowest first."""
        rows = self._by_slot[self._layout.flip_flops]
        return rows.reshape(len(rows), len(self._octet) // 8)

    @state.setter
    def state(self, rows: Bytes) -> None:
        self._by_slot[self._layout.flip_flops] = rows.reshape(len(rows), *self._by_slot.shape[1:])

    def _gather(self, planes: Bytes) -> Values:
        """A number for each sample and copy, from a vector for each sample, bank and bit."""
        samples, _, width, _ = planes.shape
        # A byte for each bit of each lane, so that one shift of a word serves eight lanes.
        bits = np.unpackbits(np.moveaxis(planes, 2, 0).ravel(), bitorder="little")
        rows = bits.view(np.uint64).reshape(width, -1)
        rows <<= (np.arange(width, dtype=np.uint64) % 8)[:, None]
        octets = np.zeros((len(bits) // width, 8 * -(-width // 64)), np.uint8)
        for octet, bit in enumerate(range(0, width, 8)):
            octets[:, octet] = np.bitwise_or.reduce(rows[bit : bit + 8]).view(np.uint8)
        words = octets.view("<u8").reshape(samples, -1, -(-width // 64))[:, : self.copies]
        values: Values = words[..., -1]
        for word in reversed(range(words.shape[2] - 1)):
            values = values.astype(object) << 64 | words[..., word].astype(object)
        return values
