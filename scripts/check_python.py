"""Says whether the Python that runs it suits the project: check_python.py [EXTRA]

If it does, this prints the interpreter's path and exits with 0. It prints the path and exits with
`SECOND_BEST` if it will do for want of a better one. Otherwise it prints why not, and exits with 1.
It must run under old Pythons too, and needs no package.
"""

import os
import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 14)  # cocotb 2.1 refuses anything later
NEWEST_FOR_INTEL_MAC = (3, 13)  # llvmlite's last wheels for it stop there
EXTRAS_WITH_LLVMLITE = ("gates", "all", "signoff", "dev")
SECOND_BEST = 3

VERSION = sys.version_info[:2]
INTERPRETER = Path(getattr(sys, "_base_executable", sys.executable))  # outside any environment


def fault(extra: str) -> str:
    if not OLDEST <= VERSION <= NEWEST:
        return f"is version {platform.python_version()}"
    if Path(".venv").resolve() in INTERPRETER.resolve().parents:
        return "is installed inside .venv"
    if not find_spec("ensurepip"):
        return "can't make a .venv (on Debian or Ubuntu: sudo apt-get install python3-venv)"
    if not (find_spec("_ssl") and find_spec("_ctypes")):
        return "was built without ssl or ctypes"
    if extra in EXTRAS_WITH_LLVMLITE and not has_llvmlite_wheel():
        return "is too new for llvmlite on an Intel Mac (run: brew install python@3.13)"
    if not has_cocotb_wheel() and not can_compile_extensions():
        return (
            "must compile cocotb on this processor, and lacks its headers or a C++ compiler "
            "(on Debian or Ubuntu: sudo apt-get install python3-dev g++)"
        )
    return ""


def has_llvmlite_wheel() -> bool:
    intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    return not intel_mac or VERSION <= NEWEST_FOR_INTEL_MAC


def has_cocotb_wheel() -> bool:
    return platform.system() == "Darwin" or platform.machine() == "x86_64"


def can_compile_extensions() -> bool:
    header = Path(sysconfig.get_path("include"), "Python.h")
    compiler = os.environ.get("CXX") or sysconfig.get_config_var("CXX") or "c++"
    return header.exists() and shutil.which(compiler.split()[0]) is not None


def has_shared_library() -> bool:
    """cocotb loads Python into the simulator. Py_ENABLE_SHARED is wrong for Debian and conda."""
    setting = sysconfig.get_config_var
    if setting("PYTHONFRAMEWORK"):
        return True
    libraries = Path(setting("LIBDIR") or "")
    folders = [libraries, libraries / (setting("MULTIARCH") or ""), Path(sys.base_prefix, "lib")]
    names = [f"libpython{setting('LDVERSION')}{end}" for end in (".so", ".so.1.0", ".dylib")]
    return any((folder / name).exists() for folder in folders for name in names)


def main(extra: str = "") -> int:
    reason = fault(extra)
    print(reason or INTERPRETER)
    if reason:
        return 1
    return 0 if has_shared_library() and has_llvmlite_wheel() else SECOND_BEST


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
