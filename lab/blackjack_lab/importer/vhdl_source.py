"""A player in VHDL. GHDL checks it, translates it to Verilog and simulates it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from blackjack_lab.importer import (
    ghdl_metavalues,
    ghdl_repairs,
    ghdl_tables,
    vhdl_matching,
    vhdl_mends,
    vhdl_pragmas,
)
from blackjack_lab.importer.ghdl import Ghdl
from blackjack_lab.importer.ports import ANSWERS, Port
from blackjack_lab.importer.source import (
    IS_A_LATCH,
    IS_UNDRIVEN,
    ONLY_A_TESTBENCH,
    PLAYS_DIFFERENTLY,
    PlayerError,
    choose_top,
    line_at,
    plainly_spaced,
)
from blackjack_lab.importer.vhdl_guard import Guarded, named_files, without_comments
from blackjack_lab.importer.vhdl_messages import CAUSES
from blackjack_lab.importer.vhdl_tokens import edited, scan
from blackjack_models.rules import Rules
from blackjack_tb.toolchain import installer
from blackjack_tb.toolchain.errors import ToolError

_FLAGS = re.IGNORECASE | re.DOTALL
_UNASSIGNED = re.compile(
    r'(\S+:\d+):\d+:warning: (?:\w+ "(\w+)" is never assigned and has no default value'
    r'|no assignment for port "(\w+)")'
)
_TRANSLATION = "bj_ghdl.v"
_MENDS = f"{vhdl_mends.PACKAGE}.vhd"


class VhdlSource(Guarded):
    copy_name = "bj_player.vhd"
    yosys_read = f"read_verilog -formal -noblackbox {_TRANSLATION}"
    simulator = "GHDL"
    causes = CAUSES

    def __init__(self, file: Path, work: Path, rules: Rules) -> None:
        if too_old := installer.too_old("ghdl"):
            raise ToolError(too_old)
        super().__init__(file, work, rules)
        self.text = plainly_spaced(self.text)
        self.code = without_comments(self.text)
        self.files = named_files(self)
        self.verilog = self.netlist = ""
        self.ghdl = Ghdl(self)

    def fingerprint(self) -> list[str]:
        _, version = self.run("GHDL", ["ghdl", "--version"])
        return [version, self.text, *self.files, *self.files.values()]

    def translate(self) -> None:
        top = self._top()
        self._analyse(top)
        hardware = vhdl_pragmas.for_synthesis(self.file, self.text)
        self.code = without_comments(hardware)
        self._synthesise(ghdl_repairs.prepare(hardware), ghdl_repairs.rename_keywords(top))
        self._refuse_dropped_latches()
        self.write(_TRANSLATION, self.verilog)
        self.top = top
        self.flaws += self._unassigned()

    def explain(self, error: PlayerError) -> PlayerError:
        error = PlayerError(*map(self._at_the_assignment, error.problems))
        pragma = re.search(vhdl_pragmas.OFF, self.text, re.IGNORECASE)
        if pragma and PLAYS_DIFFERENTLY in str(error):
            where = f"{self.file}:{line_at(self.text, pragma.start())}"
            hint = "code under translate_off is simulated but is not in the gates; is it the cause?"
            error = PlayerError(*error.problems, f"{where}: {hint}")
        return super().explain(error)

    def _at_the_assignment(self, problem: str) -> str:
        """GHDL reports a latch at its process or at its declaration, depending on the version."""
        if latch := re.fullmatch(rf"(.*):(\d+): ((\w+) {re.escape(IS_A_LATCH)})", problem):
            lines = self.code.split("\n")
            for number in range(int(latch[2]), len(lines) + 1):
                if re.search(rf"(?i)\b{latch[4]}\s*(<|:)=", lines[number - 1]):
                    return f"{latch[1]}:{number}: {latch[3]}"
        return problem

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
        self.ghdl.standard = "08"
        try:
            matching = vhdl_matching.statements(scan(self.ghdl, self.text))
        except PlayerError:  # the analysis will say why, unless it is VHDL-93
            matching = []
        failures = []
        for standard in ("08",) if matching else ("93c", "08"):
            self.ghdl.standard = standard
            try:
                self._load(edited(self.text, vhdl_matching.without_marks(matching)))
                if top:
                    self.ghdl.run("-m", top)
                return
            except PlayerError as error:
                failures.append(error)
        raise max(failures, key=self._progress)

    def _progress(self, error: PlayerError) -> int:
        """The edition that got further is the one that was meant, unless GHDL says otherwise."""
        problem = error.problems[0].removeprefix(str(self.file))
        line = re.match(r":(\d+)", problem)
        return int(line[1]) if line and "--std=08" not in problem else 0

    def _synthesise(self, text: str, top: str) -> None:
        text = self._without_matching(text)
        tokens = scan(self.ghdl, text)
        mends = vhdl_mends.needed(tokens)
        self._load(edited(text, vhdl_mends.aliases(tokens, mends)), mends)
        self.ghdl.run("-m", top)
        self.netlist = self.ghdl.synthesise(top, "vhdl")
        verilog = ghdl_tables.readdressed(self.ghdl.synthesise(top, "verilog"), self.ghdl, top)
        self.verilog = ghdl_repairs.repair(verilog, self.netlist)
        if (offset := ghdl_metavalues.stored_pattern(self.verilog)) is not None:
            where = self.place(self.verilog[offset:])  # the statement that uses the match
            raise PlayerError(
                f"{where}: a pattern reaches a match through a signal or a table, but a wire can't "
                "carry a `-`; match against a literal or a constant, or keep a mask and a value"
            )
        self.verilog = ghdl_metavalues.settled(self.verilog)

    def _without_matching(self, text: str) -> str:
        matching = vhdl_matching.statements(scan(self.ghdl, text))
        return edited(text, vhdl_matching.by_number(matching))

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
        warnings = ghdl_repairs.restore_keywords(self.ghdl.warnings)
        for where, signal, port in _UNASSIGNED.findall(warnings):
            spellings = re.findall(rf"(?i)\b{signal or port}\b", self.code)
            if (signal and len(spellings) > 1) or (port and port not in unread):
                yield where, f"{spellings[0]} {IS_UNDRIVEN}"

    def _load(self, text: str, mends: Sequence[vhdl_mends.Mend] = ()) -> None:
        for library in self.work.glob("*.cf"):
            library.unlink()
        for name, content in {**self.files, self.copy_name: text}.items():
            self.write(name, content)
        self.render("mends.vhd", _MENDS, mends=mends)
        self.ghdl.run("-i", _MENDS, self.copy_name)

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
        self._load(self._without_matching(self.text))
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
        self.ghdl.run("-i", "bj_replay.vhd")
        self.ghdl.run("-m", "bj_replay")
        self.ghdl.run("-r", "bj_replay", "--ieee-asserts=disable")
