"""GHDL, run on the files in a player's scratch folder."""

import re

from blackjack_lab.importer import ghdl_repairs
from blackjack_lab.importer.source import PlayerError, Source
from blackjack_lab.importer.vhdl_messages import explained
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.toolchain.programs import GHDL

_NOTE = re.compile(r"(?m)^\S+:\d+:\d+:.*\n")
_NO_SYNOPSYS = re.compile(
    r'(?i)unit "(std_logic_(?:arith|signed|unsigned|misc|textio))" not found in library "ieee"'
)


class Ghdl:
    """A run that fails raises `PlayerError`, with the lines of the user's file."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.standard = "93c"
        self.warnings = ""  # from the last synthesis

    def run(self, verb: str, *arguments: str) -> str:
        status, output = self.attempt(verb, *arguments)
        if status:
            self._stop_if_a_library_is_missing(output)
            raise PlayerError(*self._problems(output))
        return output

    def attempt(self, verb: str, *arguments: str) -> tuple[int, str]:
        options = ["-fsynopsys", "-fexplicit", "-frelaxed", "-fno-caret-diagnostics"]
        command = ["ghdl", verb, f"--std={self.standard}", *options, *arguments]
        return self.source.run("GHDL", command)

    def synthesise(self, top: str, language: str, *options: str) -> str:
        # With -dm an array is plain gates and flip-flops. As a memory, a variable that has just
        # been written reads as it was before, and GHDL 2 loses some arrays' flip-flops.
        output = self.run("--synth", "-dm", *options, "--no-formal", f"--out={language}", top)
        self.warnings = "".join(_NOTE.findall(output))
        return _NOTE.sub("", output)

    def _stop_if_a_library_is_missing(self, output: str) -> None:
        """A player can print any words, so a file of our own has the last one."""
        if missing := _NO_SYNOPSYS.search(output):
            package = missing[1].lower()
            self.source.write("bj_probe.vhd", f"library ieee; use ieee.{package}; entity e is end;")
            if _NO_SYNOPSYS.search(self.attempt("-s", "bj_probe.vhd")[1]):
                raise ToolError(
                    f"this machine's GHDL was built without ieee.{package}, which "
                    f"{self.source.file} uses; {GHDL.by_hand}"
                )

    def _problems(self, output: str) -> list[str]:
        source = self.source
        output = ghdl_repairs.restore_keywords(output)
        problems: list[str] = []
        place = rf"{re.escape(source.copy_name)}:\d+"
        for line in output.splitlines():
            if error := re.match(rf"({place}):\d+:(?:error:)? (.*)", line):
                what = explained(error[2]).replace(source.copy_name, source.file.name)
                repeated = any(problem.endswith(f": {what}") for problem in problems)
                echo = "for operator" in what and "no declaration for" in "".join(problems)
                if not repeated and not echo:
                    problems.append(f"{source.place(error[1])}: {what}")
            elif error := re.search(rf":error: (.*) at ({place})|({place}).*failure\): (.*)", line):
                problems.append(
                    f"{source.place(line)}: its simulation stopped here: {error[1] or error[4]}; "
                    "is a value leaving its range?"
                )
        said = re.sub(r"^\S*ghdl\S*: ", "", " ".join(output.split()))[:200]
        if "GHDL Bug" in output:
            said = "it crashed"
        if "GHDL Bug" in output and " -r " in output:
            said = "its simulation crashed; look for a division by 0"
        return problems or [f"{source.file}: GHDL could not use it: {said}"]
