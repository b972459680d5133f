"""The process that runs a user's Amaranth file, and writes its RTLIL or what went wrong."""

import faulthandler
import inspect
import os
import pickle
import re
import sys
import traceback
import types
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from amaranth import ClockDomain, Fragment, Module, UnusedElaboratable, Value
from amaranth.back import rtlil
from amaranth.hdl._ir import PortDirection
from amaranth.lib import wiring

from blackjack_models.rules import Rules
from blackjack_models.text_file import read_text
from blackjack_tb.toolchain import confinement

MODULE_NAME = "bj_player"  # not one that it might import


class NoPlayer(Exception):
    pass


def find_player(file: Path, rules: Rules) -> tuple[wiring.Component, Fragment]:
    """The file's own component that no other one uses or extends."""
    names = _run(file)
    classes: list[Any] = [
        value
        for value in dict.fromkeys(v for v in names.values() if inspect.isclass(v))
        if issubclass(value, wiring.Component) and value.__module__ == MODULE_NAME
    ]
    built, unbuilt = [], []
    for cls in classes:
        # Asked about the class, Debian 12's Python 3.11.2 describes Amaranth's __new__.
        _, *parameters = inspect.signature(cls.__init__).parameters.values()
        needed = [p.name for p in parameters if p.default is p.empty and p.kind.name[:3] != "VAR"]
        extended = any(other is not cls and issubclass(other, cls) for other in classes)
        if not extended and needed in ([], ["rules"]):
            takes_rules = any(p.name == "rules" for p in parameters)
            component = cls(rules=rules) if takes_rules else cls()
            built.append((component, Fragment.get(component, None)))
        elif not extended:
            unbuilt.append(f"; {cls.__name__} needs {', '.join(needed)}")

    used = {type(part) for _, fragment in built for part in _parts(fragment)}
    tops = [pair for pair in built if type(pair[0]) not in used]
    if len(tops) > 1:
        tops = [
            pair for pair in tops if "phit" in map(str.lower, pair[0].signature.members)
        ] or tops
    if len(tops) > 1:
        rivals = " and ".join(type(component).__name__ for component, _ in tops)
        raise NoPlayer(f"{rivals} could each be the player; keep one")
    if not tops:
        raise NoPlayer(
            "there is no player in it; define a subclass of Player or of wiring.Component "
            "that is built with no arguments, or with only `rules`" + "".join(unbuilt)
        )
    return tops[0]


def _run(file: Path) -> dict[str, Any]:
    """Python itself would refuse a file in UTF-16, or with Latin-1 in a comment."""
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = str(file)
    exec(compile(read_text(file, most_bytes=file.stat().st_size), file, "exec"), vars(module))
    return vars(module)


def _parts(fragment: Fragment) -> Iterator[object]:
    for child, _name, _location in fragment.subfragments:
        yield from child.origins or ()
        yield from _parts(child)


def to_rtlil(component: wiring.Component, fragment: Fragment) -> str:
    """`clock` and `reset` are those of `sync`, whether or not it declares them as ports too."""
    m = Module()
    m.domains.sync = sync = ClockDomain()
    m.submodules.player = fragment
    ports = {"clock": (sync.clk, PortDirection.Input), "reset": (sync.rst, PortDirection.Input)}
    for path, member, value in component.signature.flatten(component):
        name, is_input = "__".join(map(str, path)), member.flow == wiring.In
        if name.lower() in ("clock", "reset") and is_input:
            m.d.comb += value.eq(ports[name.lower()][0])
        else:
            direction = PortDirection.Input if is_input else PortDirection.Output
            ports[name] = (Value.cast(value), direction)
    text: str = rtlil.convert(m, "player", ports=ports)
    return text


def problem(error: BaseException, file: Path, warned: list[warnings.WarningMessage]) -> str:
    """The user's own line, or 0, and what happened there."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    lines += re.findall(rf"{re.escape(str(file))}:(\d+)", str(error))[:1]
    what = f"{type(error).__name__}: {' '.join(str(error).splitlines()[:1])}"
    what = what.replace(f"{file.parent}/", "")
    if isinstance(error, SyntaxError) and error.filename == str(file):
        lines, what = [error.lineno], f"syntax error: {error.msg}"
    elif isinstance(error, SystemExit):
        what = "it exits here"
    elif isinstance(error, FileNotFoundError | PermissionError):
        what += "; a player is confined, and sees only files beside it that it names in full"
    elif isinstance(error, NoPlayer):
        what = str(error)
    elif type(error).__name__ == "CombinationalCycle":
        what = "a combinational loop: this value depends on itself, with no register between"
    elif "Amaranth value to Python boolean" in what:
        what = (
            "Python's if, and, or and not can't test a signal; write `with m.If(...):`, "
            "and use &, | and ~ with each comparison in brackets"
        )
    elif isinstance(error, AttributeError) and _lacks_ports(error.obj):
        what += "; does its __init__ call super().__init__?"
    elif warned and "missing return" in str(warned[-1].message):
        lines = [warned[-1].lineno] if warned[-1].filename == str(file) else lines
        what = "elaborate returns nothing; end it with `return m`"
    return f"{lines[-1] if lines else 0} {what[:300]}"


def _lacks_ports(component: object) -> bool:
    return isinstance(component, wiring.Component) and not hasattr(component, "signature")


def main(seconds: str, *paths: str) -> None:
    file, rules_file, rtlil_file, problem_file = map(Path, paths)
    warnings.simplefilter("ignore", UnusedElaboratable)
    faulthandler.enable()
    faulthandler.dump_traceback_later(int(seconds), exit=True)
    leave, os._exit = os._exit, sys.exit  # type: ignore[assignment]  # so that it has a line too
    confinement.restrict_python()
    os.chdir(file.parent)
    sys.path.append(str(file.parent))  # last, so that a file called random.py shadows nothing
    with warnings.catch_warnings(record=True) as warned:
        try:
            rules = pickle.loads(rules_file.read_bytes())
            rtlil_file.write_text(to_rtlil(*find_player(file, rules)), "utf-8")
        except BaseException as error:
            problem_file.write_text(problem(error, file, warned), "utf-8", errors="replace")
    leave(0)  # without waiting for any thread that it left running


if __name__ == "__main__":
    main(*sys.argv[1:])
