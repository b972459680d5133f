"""Compiles a simulation with Verilator.

Most of a small build's time would go on Verilator's runtime and its headers, so those are compiled
once and shared. Verilator's own makefile can't do that, nor work in a folder with a space in it.
"""

import os
import re
import shlex
import shutil
import sys
from functools import cache
from pathlib import Path

from cocotb_tools import config as cocotb_config

from blackjack_tb.simulation import Simulation
from blackjack_tb.templating import render
from blackjack_tb.toolchain import installer, programs, tools
from blackjack_tb.toolchain.cache import cached
from blackjack_tb.toolchain.errors import ToolError

PROGRAM = "simulate"

_VERILATE = [
    *("--cc", "--prefix", "Vtop", "--vpi", "--timing", "--trace", "--coverage-toggle"),
    *("--no-trace-top", "--x-initial", "unique", "--output-split", "0"),
    *("-Wno-fatal", "-Wno-lint", "-Wno-style"),  # the sign-off lints the export itself
]
_FEATURES = ("COVERAGE", "TIMING", "TRACE", "TRACE_VCD", "VPI")
_RUNTIME = ("", "_cov", "_dpi", "_threads", "_timing", "_vcd_c", "_vpi")
_HEADERS = "".join(f'#include "verilated{part}.h"\n' for part in _RUNTIME)
_MAIN = cocotb_config.share_dir / "lib/verilator/verilator.cpp"


def compiled(simulation: Simulation) -> Path:
    """The cached folder that holds `PROGRAM`, which runs the simulation under cocotb."""
    sources = _sources(simulation)
    shared = runtime()

    def build(folder: Path) -> None:
        for file, text in sources.items():
            (folder / file).write_text(text)
        tools.run(["verilator", *_VERILATE, "--top-module", simulation.top, *sources], cwd=folder)
        parts = [*sorted((folder / "obj_dir").glob("*.cpp")), _MAIN]
        (folder / "all.cpp").write_text("".join(f'#include "{part}"\n' for part in parts))

        libraries = cocotb_config.libs_dir
        link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lcocotbvpi_verilator"]
        link += ["-Wl,-undefined,dynamic_lookup" if sys.platform == "darwin" else "-latomic"]
        # Python sets the pace of a bench, so optimising would cost more time than it saved.
        model = ["-O0", "-Iobj_dir", "-include", str(shared / "headers.h"), "all.cpp"]
        tools.run(
            [*_compiler(), *model, str(shared / "runtime.o"), *link, "-o", PROGRAM], cwd=folder
        )
        shutil.rmtree(folder / "obj_dir")

    inputs = [str(shared), str(_MAIN), _MAIN.read_text(), *_VERILATE, *sources.values()]
    return cached("verilator", inputs, build)


def _sources(simulation: Simulation) -> dict[str, str]:
    file = next(name for name in simulation.sources if name not in ("dump.v", "harness.v"))
    module, end, submodules = simulation.sources[file].partition("endmodule")
    if file == f"{simulation.top}.v":
        # cocotb would be given a copy of each top-level output, so a test couldn't set a register
        # that is one. Declared as plain signals, they are the real thing.
        inputs = ", ".join([*simulation.inputs, "clock"])
        module = re.sub(r"(?ms)^(module \w+)\(.*?\);", rf"\1({inputs});", module)
        module = module.replace("\n  output ", "\n  // output ")

    # The export declares the ports first, each on two lines.
    last_port = max(module.rfind("  input "), module.rfind(" output "))
    control = render("control.vlt", file=file, after_ports=module.count("\n", 0, last_port) + 3)
    return {"control.vlt": control} | simulation.sources | {file: module + end + submodules}


def runtime() -> Path:
    """The cached folder that holds Verilator's runtime library and its headers."""
    if problem := installer.too_old("verilator"):
        raise ToolError(problem)
    verilator_version = tools.run(["verilator", "--version"], cwd=Path())
    compiler_version = tools.run([*_compiler(), "--version"], cwd=Path())

    def build(folder: Path) -> None:
        (folder / "headers.h").write_text(_HEADERS)
        (folder / "runtime.cpp").write_text(_HEADERS.replace(".h", ".cpp"))
        # clang's precompiled header is a fatal error once its folder is renamed or a system
        # header is updated. GCC's survives the first, and is passed over if it doesn't fit.
        if "clang" not in compiler_version:
            tools.run([*_compiler(), "-O0", "-x", "c++-header", "headers.h"], cwd=folder)
        tools.run([*_compiler(), "-O0", "-c", "runtime.cpp"], cwd=folder)

    inputs = [verilator_version, compiler_version, *_compiler(), _HEADERS]
    return cached("verilator-runtime", inputs, build)


@cache
def _compiler() -> list[str]:
    """$CXX, or else the C++ compiler that this Verilator was set up for, and its options."""
    root = tools.run(["verilator", "--getenv", "VERILATOR_ROOT"], cwd=Path()).splitlines()[-1]
    include = Path(root, "include")
    own = re.findall(r"^CXX = (\S+)", (include / "verilated.mk").read_text(), re.MULTILINE)[0]
    name, *options = shlex.split(os.environ.get("CXX", "")) or [own]
    beside_verilator = Path(programs.find("verilator")).resolve().parent  # conda puts it there
    program = shutil.which(name, path=f"{programs.search_path()}{os.pathsep}{beside_verilator}")
    if not program:
        raise ToolError(
            f"Verilator needs the C++ compiler {name}; install it, or name another in CXX"
        )
    options += ["-std=c++20", "-pthread", "-w", f"-I{include}", f"-I{include}/vltstd"]
    features = [f"-DVM_{feature}=1" for feature in _FEATURES]
    return [program, *options, *features]
