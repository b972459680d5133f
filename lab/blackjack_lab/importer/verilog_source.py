"""A player in Verilog or SystemVerilog. Icarus checks it and simulates it."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from blackjack_lab.importer.ports import ANSWERS, REQUIRED, Port
from blackjack_lab.importer.source import (
    ACCENTED_NAME,
    IS_A_LATCH,
    IS_UNDRIVEN,
    ONLY_A_TESTBENCH,
    PASTED_PUNCTUATION,
    Cause,
    PlayerError,
    Source,
    blanked,
    for_tools,
    inside,
    line_at,
    plainly_spaced,
)
from blackjack_models.rules import Rules
from blackjack_tb.toolchain import tools

_PROGRAM, _INCLUDED = "bj_program.vvp", "bj_included.txt"
# Those that touch no file and don't end the simulation.
HARMLESS_TASKS = re.compile(
    r"\$((display|write|strobe|monitor)[bho]?|signed|unsigned|clog2|bits|size|countones|onehot0?"
    r"|time|realtime|info|warning|error|ivl_\w+)"
)
_COMMENT_OR_STRING = re.compile(r'//.*|/\*[\s\S]*?\*/|\\\S+|"(?:\\.|[^"\\\n])*"')
_INCLUDE = re.compile(r'^[ \t]*`include[ \t]+"([^"\n]*)"', re.MULTILINE)
_PORTLESS_MODULE = re.compile(r"\bmodule\s+(\w+)\s*(?:\(\s*\)\s*)?;.*?\bendmodule\b", re.DOTALL)
_MEMORY_FILE = re.compile(r'\$readmem[bh]\s*\(\s*"([^"\n]*)"')
# These make synthesis differ from simulation on purpose. Without them the two agree.
_PRAGMA = re.compile(r"translate_o(?:n|ff)|full_case|parallel_case")
_ECHO = re.compile("Unable to elaborate|Syntax in assignment")  # of the error before
_SAME_MACROS = ("-DYOSYS", "-D__ICARUS__")


class VerilogSource(Source):
    copy_name = "bj_player.v"
    simulator = "Icarus"
    causes = (
        PASTED_PUNCTUATION,
        ACCENTED_NAME,
        Cause(
            "Yosys can't use this",
            r"(?-i:\b(force|release)\s+\w)",
            "force and release are for testbenches, and are not hardware; use an assignment",
        ),
        Cause(
            f"{IS_A_LATCH}|combinational loop|reads clock",
            r"\balways\s*@\s*\(\s*clock\b",
            "this waits for any change of clock, which makes no flip-flops; write posedge clock",
        ),
    )

    def __init__(self, file: Path, work: Path, rules: Rules) -> None:
        super().__init__(file, work, rules)
        self.files: dict[str, str] = {}  # the scratch copy: the source, and the files it names
        self._collect(self.copy_name, file, self.text)
        self.code = self.files[self.copy_name]
        if _PORTLESS_MODULE.search(self.text) and not re.search(r"\bmodule\b|`include", self.code):
            raise PlayerError(f"{file}: {ONLY_A_TESTBENCH}")
        modern = re.search(r"\b(logic|always_ff|always_comb|typedef)\b", self.code)
        sv = bool(modern) or file.suffix.lower() == ".sv"
        self.icarus = ["iverilog", "-g2012" if sv else "-g2005", *_SAME_MACROS]
        options = f"{'-sv ' if sv else ''}-nosynthesis -noblackbox {' '.join(_SAME_MACROS)}"
        self.yosys_read = f"read_verilog {options} {self.copy_name}"

    @classmethod
    def helpers(cls, file: Path) -> list[Path]:
        names = _INCLUDE.findall(_without_comments(cls.read(file)))
        others = filter(None, (inside(file.parent, name) for name in names))
        return [other for other in filter(os.path.isfile, others) if not cls.is_player(other)]

    @classmethod
    def is_player(cls, file: Path) -> bool:
        return all(re.search(rf"(?i)\b{port}\b", cls.read(file)) for port in REQUIRED)

    def _collect(self, name: str, file: Path, text: str) -> None:
        code = _without_testbenches(_without_comments(plainly_spaced(text)))
        self.files[name] = _PRAGMA.sub("no_pragma", code)
        code = for_tools(self.files[name])
        # We must see what it names in order to copy it. `_check_includes` is the guard.
        if hidden := re.search(r"``|\binclude\b", _INCLUDE.sub("", code)):
            where = f"{file}:{line_at(hidden.string, hidden.start())}"
            raise PlayerError(f'{where}: write an include as `include "file", on a line of its own')
        for named in (*_INCLUDE.finditer(code), *_MEMORY_FILE.finditer(code)):
            where = f"{file}:{line_at(code, named.start())}"
            other = self.own_file(named[1], where)
            if not os.path.isfile(other):  # noqa: PTH113  (`Path` raises at some names)
                raise PlayerError(f"{where}: there is no file {named[1]} beside the player")
            if named[1] not in self.files:
                self._collect(named[1], other, self.read(other))

    def fingerprint(self) -> list[str]:
        versions = [tools.identity(program, "-V") for program in ("iverilog", "vvp")]
        return [*versions, *self.icarus, *self.files, *self.files.values()]

    def translate(self) -> None:
        for name, text in self.files.items():
            self.write(name, text)
        self._check_includes()
        self._compile(self.copy_name)
        self._check_tasks()

    def misnamed_nets(self, log: str, undriven: Mapping[str, str]) -> list[tuple[str, str]]:
        found = re.findall(r"(?m)^(.*): Warning: Identifier `\\(\S+)' is implicitly declared", log)
        implicit = {name: where for where, name in found}
        undeclared = "is not declared, so it is a new wire of one bit; correct it or declare it"
        return [
            *((where, f"{name} {undeclared}") for name, where in implicit.items()),
            *(
                (at, f"{name} {IS_UNDRIVEN}")
                for name, at in undriven.items()
                if name not in implicit
            ),
        ]

    def simulate(self, top: str, ports: Sequence[Port]) -> None:
        self._compile("-s", top, self.copy_name)
        self._check_tasks()
        inputs = [port for port in ports if port.is_input]
        outputs = [port for port in ports if port.role in ANSWERS]
        self.render("replay.v", "bj_replay.v", top=top, ports=ports, inputs=inputs, outputs=outputs)
        # The source comes second to take the timescale, and can't define a macro that we use.
        self._compile("-s", "bj_replay", "bj_replay.v", self.copy_name)
        self.run("Icarus", ["vvp", "-n", _PROGRAM])

    def place(self, text: str) -> str:
        for name in list(self.files)[1:]:
            if line := re.search(rf"{re.escape(Path(name).name)}:(\d+)", text):
                return f"{self.file.parent / name}:{line[1]}"
        return super().place(text)

    def _compile(self, *arguments: str) -> None:
        status, output = self.run("Icarus", [*self.icarus, "-o", _PROGRAM, *arguments])
        if status:
            errors = re.findall(r"^(\S+:\d+): (?!\s|warning)(?:error: )?(.*)", output, re.MULTILINE)
            errors = [error for error in errors if not _ECHO.match(error[1])] or errors
            problems = [f"{self.place(where)}: {_explained(what)}" for where, what in errors]
            raise PlayerError(*problems or [f"{self.file}: Icarus says: {output.strip()[:200]}"])

    def _check_includes(self) -> None:
        """Ask Icarus's preprocessor what it reads, before any message can quote from that."""
        (self.work / _INCLUDED).touch()
        options = ["-E", f"-Minclude={_INCLUDED}", "-o", os.devnull]
        self.run("Icarus", [*self.icarus, *options, self.copy_name])
        included = (self.work / _INCLUDED).read_text(errors="replace").splitlines()
        if set(map(Path, included)) - set(map(Path, self.files)):
            raise PlayerError(f"{self.file}: a player may include only files in its own folder")

    def _check_tasks(self) -> None:
        """Look in the compiled program, where no macro can hide a system task."""
        program = (self.work / _PROGRAM).read_text(errors="replace")
        names = re.findall(r'"(.*)";', program.rpartition(":file_names")[2])
        for file, line, task, rest in re.findall(r'(\d+) (\d+) "(\$[^"]*)"(.*)', program):
            memory = re.match(r', "([^"]*)"', rest)
            if task.startswith("$readmem") and memory and memory[1] in self.files:
                continue
            if not HARMLESS_TASKS.fullmatch(task):
                where = self.place(f"{''.join(names[int(file) :][:1])}:{line}")
                raise PlayerError(f"{where}: {task} is not hardware, so a player can't use it")


def _without_comments(text: str) -> str:
    """With the line numbers kept."""
    return _COMMENT_OR_STRING.sub(
        lambda found: " " + "\n" * found[0].count("\n") if found[0][0] == "/" else found[0], text
    )


def _without_testbenches(code: str) -> str:
    """A module that has no ports, and that nothing else names, can be no part of the player."""

    def unless_named(module: re.Match[str]) -> str:
        named = re.search(rf"\b{module[1]}\s+[\w#]", code.replace(module[0], ""))
        return module[0] if named else blanked(module[0])

    return _PORTLESS_MODULE.sub(unless_named, code)


def _explained(error: str) -> str:
    if error == "syntax error":
        return "syntax error, on this line or at the end of the one before"
    if unknown := re.match(r"Unable to bind wire/reg/memory `(.*?)'", error):
        return f'no declaration for "{unknown[1]}"'
    if wire := re.match(r"(\S+) is not a valid l-value", error):
        return f"{wire[1]} is assigned in an always block, so it must be declared as a reg"
    return re.sub(r"bj_replay\.bj_copy\d+\.player", "the player", error)
