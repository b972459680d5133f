"""A player in VHDL. GHDL checks it, translates it to Verilog and simulates it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from blackjack_lab.importer import ghdl_repairs, vhdl_pragmas
from blackjack_lab.importer.ports import ANSWERS, Port
from blackjack_lab.importer.source import (
    ACCENTED_NAME,
    IS_A_LATCH,
    IS_UNDRIVEN,
    ONLY_A_TESTBENCH,
    PASTED_PUNCTUATION,
    PLAYS_DIFFERENTLY,
    Cause,
    PlayerError,
    Source,
    choose_top,
    line_at,
)
from blackjack_lab.importer.vhdl_guard import named_files, without_comments
from blackjack_lab.importer.vhdl_messages import explained
from blackjack_models.rules import Rules
from blackjack_tb.toolchain import tools

_FLAGS = re.IGNORECASE | re.DOTALL
_UNASSIGNED = re.compile(
    r'(\S+:\d+):\d+:warning: (?:\w+ "(\w+)" is never assigned and has no default value'
    r'|no assignment for port "(\w+)")'
)
_TRANSLATION = "bj_ghdl.v"


class VhdlSource(Source):
    copy_name = "bj_player.vhd"
    yosys_read = f"read_verilog -formal -noblackbox {_TRANSLATION}"
    simulator = "GHDL"
    causes = (
        PASTED_PUNCTUATION,
        ACCENTED_NAME,
        Cause(
            f"{IS_A_LATCH}|combinational loop|reads clock",
            r"\b(els)?if[ (]+clock\s*=\s*'[01]'[\s)]*then",
            "this tests the level of clock, which makes latches; write rising_edge(clock)",
        ),
        Cause(
            "it crashed",
            r"<=\s*(force|release)\b",
            "force and release are for testbenches, and are not hardware; use an assignment",
        ),
        Cause(
            'it crashed|not synthesizable|can.t make hardware|no declaration for "output"',
            r"\b(write|writeline)\s*\(",
            "textio is not hardware; put these lines, and the declarations of their files and "
            "variables, between `-- pragma translate_off` and `-- pragma translate_on`",
            certain=False,
        ),
        Cause(
            'not found in library "work"',
            r"\b(use|entity)\s+work\.",
            "a VHDL player is one file; paste the packages and entities that it uses above it",
            certain=False,
        ),
        Cause(
            "it crashed|can.t make hardware",
            r"\buniform\s*\(",
            "uniform is not hardware; for chance, add the input random",
        ),
        Cause(
            "due to conflicts",
            r"\buse\s+ieee\.std_logic_arith\b",
            "std_logic_arith and numeric_std each have an unsigned and a signed; use only one",
        ),
        Cause(
            "has no architecture",
            r"\barchitecture\s+\w+\s+of\b",
            "the name after `of` must be the entity's",
            certain=False,
        ),
        Cause(
            "'if' is expected",
            r"\belse +if\b",
            "`else if` needs an `end if` of its own; did you mean elsif?",
            certain=False,
        ),
    )

    def __init__(self, file: Path, work: Path, rules: Rules) -> None:
        super().__init__(file, work, rules)
        self.text = re.sub(r"[^\S\n]", " ", self.text).replace("\x1a", "")
        self.code = without_comments(self.text)
        self.files = named_files(self)
        self.verilog = self.netlist = self.warnings = ""

    def fingerprint(self) -> list[str]:
        ghdl = tools.run(["ghdl", "--version"], cwd=self.work)
        return [ghdl, self.text, *self.files, *self.files.values()]

    def translate(self) -> None:
        top = self._top()
        self._analyse(top)
        hardware = vhdl_pragmas.for_synthesis(self.file, self.text)
        self.code = without_comments(hardware)
        self._load(ghdl_repairs.prepare(hardware))
        synth = ["--no-formal", ghdl_repairs.rename_keywords(top)]
        self._ghdl("-m", synth[-1])
        self.netlist = self._synth(*synth)
        self.verilog = ghdl_repairs.repair(self._synth("--out=verilog", *synth), self.netlist)
        self._refuse_dropped_latches()
        self.write(_TRANSLATION, self.verilog)
        self.top = top
        self.flaws += self._unassigned()

    def explain(self, error: PlayerError) -> PlayerError:
        pragma = re.search(vhdl_pragmas.OFF, self.text, re.IGNORECASE)
        if pragma and PLAYS_DIFFERENTLY in str(error):
            where = f"{self.file}:{line_at(self.text, pragma.start())}"
            hint = "code under translate_off is simulated but is not in the gates; is it the cause?"
            error = PlayerError(*error.problems, f"{where}: {hint}")
        return super().explain(error)

    def _top(self) -> str:
        code = self.code.lower()
        entities = dict(re.findall(r"\bentity\s+(\w+)\s+is\b(.*?)\bend\b", code, _FLAGS))
        with_ports = {name: text for name, text in entities.items() if re.search(r"\bport\b", text)}
        if not with_ports:
            self._analyse(None)  # a syntax error is the likelier cause, and it has a line
            if entities:
                raise PlayerError(f"{self.file}: {ONLY_A_TESTBENCH}")

        _, *pieces = re.split(r"\barchitecture\s+\w+\s+of\s+(\w+)", code)
        bodies = zip(pieces[::2], pieces[1::2], strict=True)
        design = "\n".join(body for entity, body in bodies if entity in with_ports)
        instance = (
            r":\s*(?:entity\s+\w+\.|component\s+)?(\w+)(?:\s*\(\w+\))?\s+(?:port|generic)\s+map"
        )
        return choose_top(self.file, with_ports, set(re.findall(instance, design)))

    def _analyse(self, top: str | None) -> None:
        """Find the edition of VHDL that it is written in."""
        failures = []
        for standard in ("93c", "08"):
            self.options = [f"--std={standard}", "-fsynopsys", "-fexplicit", "-frelaxed"]
            try:
                self._load(self.text)
                if top:
                    self._ghdl("-m", top)
                return
            except PlayerError as error:
                failures.append(error)
        # The edition that got further is the one that was meant.
        raise max(failures, key=lambda error: _first_line(error.problems[0], self.file))

    def _refuse_dropped_latches(self) -> None:
        """GHDL 2.0 turns a signal that is a latch into a constant X, without a word."""
        verilog = ghdl_repairs.restore_keywords(self.verilog)
        for name in re.findall(r"(\w+) = \d+'bX+; // \(i?signal\)", verilog):
            if assigned := re.search(rf"(?i)\b{name}\s*<=", self.code):
                where = f"{self.file}:{line_at(self.code, assigned.start())}"
                raise PlayerError(f"{where}: {name} {IS_A_LATCH}")

    def _unassigned(self) -> Iterator[tuple[str, str]]:
        """One that has an initial value is a constant, and one that nothing reads is harmless."""
        ports = re.findall(r"\w+", " ".join(self._declarations("port")).lower())
        unread = set(ports) - set(map(str.lower, ANSWERS))
        warnings = ghdl_repairs.restore_keywords(self.warnings)
        for where, signal, port in _UNASSIGNED.findall(warnings):
            spellings = re.findall(rf"(?i)\b{signal or port}\b", self.code)
            if (signal and len(spellings) > 1) or (port and port not in unread):
                yield where, f"{spellings[0]} {IS_UNDRIVEN}"

    def _load(self, text: str) -> None:
        for library in self.work.glob("*.cf"):
            library.unlink()
        for name, content in {**self.files, self.copy_name: text}.items():
            self.write(name, content)
        self._ghdl("-i", self.copy_name)

    def _synth(self, *arguments: str) -> str:
        """Warnings come mixed with the netlist."""
        output = self._ghdl("--synth", *arguments)
        warning = re.compile(rf"(?m)^{re.escape(self.copy_name)}:\d+:\d+:.*\n")
        self.warnings = "".join(warning.findall(output))
        return warning.sub("", output)

    def _ghdl(self, verb: str, *arguments: str) -> str:
        command = ["ghdl", verb, *self.options, "-fno-caret-diagnostics", *arguments]
        status, output = self.run("GHDL", command)
        if status:
            raise PlayerError(*self._problems(output))
        return output

    def _problems(self, output: str) -> list[str]:
        output = ghdl_repairs.restore_keywords(output)
        problems: list[str] = []
        place = rf"{re.escape(self.copy_name)}:\d+"
        for line in output.splitlines():
            if error := re.match(rf"({place}):\d+:(?:error:)? (.*)", line):
                what = explained(error[2]).replace(self.copy_name, self.file.name)
                repeated = any(problem.endswith(f": {what}") for problem in problems)
                echo = "for operator" in what and "no declaration for" in "".join(problems)
                if not repeated and not echo:
                    problems.append(f"{self.place(error[1])}: {what}")
            elif error := re.search(rf":error: (.*) at ({place})|({place}).*failure\): (.*)", line):
                problems.append(
                    f"{self.place(line)}: its simulation stopped here: {error[1] or error[4]}; "
                    "is a value leaving its range?"
                )
        said = re.sub(r"^\S*ghdl\S*: ", "", " ".join(output.split()))[:200]
        if "GHDL Bug" in output:
            said = "it crashed"
        if "GHDL Bug" in output and " -r " in output:
            said = "its simulation crashed; look for a division by 0"
        return problems or [f"{self.file}: GHDL could not use it: {said}"]

    def place(self, text: str) -> str:
        """GHDL puts a comment with the source's line above each statement of its Verilog."""
        if line := re.search(rf"{_TRANSLATION}:(\d+)", text):
            above = "\n".join(reversed(self.verilog.splitlines()[: int(line[1])]))
            return super().place(above)
        return super().place(text)

    def _declarations(self, clause: str) -> list[str]:
        """From the entity as GHDL prints it, one to a line."""
        found = re.search(rf"^  {clause} \($(.*?)^  \);", self._entity()[1], _FLAGS | re.MULTILINE)
        return [line.strip(" ;") for line in found[1].strip().splitlines()] if found else []

    def _entity(self) -> tuple[str, str]:
        """The top entity's context clauses, and its declaration."""
        netlist = ghdl_repairs.restore_keywords(self.netlist)
        pattern = rf"((?:^(?:library|use) [^\n]*\n)*)(^entity {self.top} is.*?^end)"
        found = re.search(pattern, netlist, _FLAGS | re.MULTILINE)
        assert found, "GHDL prints the top entity as it was written"
        return found[1], found[2]

    def describe(self, port: Port) -> Port:
        name = ghdl_repairs.restore_keywords(port.name)
        types: dict[str, str] = {}
        for declaration in self._declarations("port"):
            names, _, rest = declaration.lower().removeprefix("signal ").partition(":")
            kind = re.sub(r"^\s*(in|out|inout|buffer)\s|:=.*", "", rest).strip()
            types |= dict.fromkeys(re.findall(r"\w+", names), kind)
        port = replace(port, name=name, vhdl_type=types.get(name.lower(), ""))

        # GHDL's netlist converts an integer port, whatever its subtype is called.
        conversion = rf"to_(un)?signed ?\({name},|\b{name} <= to_integer ?\((un)?signed"
        if integer := re.search(conversion, self.netlist, re.IGNORECASE):
            half = 1 << port.width - 1
            bounds = (0, 2 * half - 1) if integer[1] or integer[2] else (-half, half - 1)
            if written := re.search(r"range (-?\d+) (?:down)?to (-?\d+)$", port.vhdl_type):
                low, high = sorted(map(int, written.groups()))
                bounds = (low, high)
            port = replace(port, bounds=bounds)
        return port

    def simulate(self, top: str, ports: Sequence[Port]) -> None:
        self._load(self.text)
        self.render(
            "replay.vhd",
            "bj_replay.vhd",
            context=self._entity()[0],
            generics=[line.removeprefix("constant ") for line in self._declarations("generic")],
            top=self.top,
            ports=[port for port in ports if port.role],
            inputs=[port for port in ports if port.is_input],
            outputs=[port for port in ports if port.role in ANSWERS],
            vectors=[port.name for port in ports if port.width > 1 or "(" in port.vhdl_type],
        )
        self._ghdl("-i", "bj_replay.vhd")
        self._ghdl("-m", "bj_replay")
        self._ghdl("-r", "bj_replay", "--ieee-asserts=disable")


def _first_line(problem: str, file: Path) -> int:
    line = re.match(r":(\d+)", problem.removeprefix(str(file)))
    return int(line[1]) if line else 0
