"""The processor's vectors: a bit of one is a lane, and holds one copy of a net."""

from dataclasses import dataclass
from functools import cache

import llvmlite.binding as llvm

from blackjack_models.errors import InputError

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()


@dataclass(frozen=True)
class Vectors:
    lanes: int
    ternary: bool  # any function of three inputs is one instruction
    triple: str
    cpu: str
    features: str

    @classmethod
    @cache
    def of_host(cls, lanes: int | None = None) -> "Vectors":
        """The widest that this processor has, unless `lanes` says otherwise.

        Fewer than 512 lanes also do without AVX-512, as a processor that narrow would.
        """
        features = llvm.get_host_cpu_features()
        widest = 512 if features.get("avx512f") else 256 if features.get("avx2") else 128
        if lanes not in (None, 64, 128, 256, 512):
            raise InputError(f"a vector has 64, 128, 256 or 512 lanes, not {lanes}")
        lanes = lanes or widest
        ternary = lanes == widest == 512
        if not ternary:
            features.update({name: False for name in features if name.startswith("avx512")})
        triple, cpu = llvm.get_process_triple(), llvm.get_host_cpu_name()
        return cls(lanes, ternary, triple, cpu, features.flatten())

    def target(self) -> llvm.TargetMachine:
        family = llvm.Target.from_triple(self.triple)
        return family.create_target_machine(self.cpu, self.features, opt=2, jit=True)

    def compile(self, source: str) -> bytes:
        """An object file. ABC has optimised the logic, so LLVM only generates code."""
        target = self.target()
        module = llvm.parse_assembly(source)
        module.triple, module.data_layout = self.triple, str(target.target_data)
        code: bytes = target.emit_object(module)
        return code
