"""A player in Amaranth. It is Python, and runs as such, in a process of its own."""

import ast
import os
import pickle
import re
import sys
from pathlib import Path

from blackjack_lab.importer.source import PlayerError, Source

RULES_FILE, RTLIL_FILE, PROBLEM_FILE = "bj_rules.pickle", "bj_player.il", "bj_problem.txt"
_A_PLAYER = re.compile(r"(?i:pStand)|choose_(play|bet)|Player\)")


class AmaranthSource(Source):
    copy_name = "bj_player.py"
    yosys_read = f"read_rtlil {RTLIL_FILE}"

    @classmethod
    def helpers(cls, file: Path) -> list[Path]:
        imports = re.findall(r"(?m)^ *(?:from +(\w+)|import +([\w, ]+))", cls.read(file))
        imported = re.findall(r"\w+", " ".join(map("".join, imports)))
        beside = filter(os.path.isfile, (file.with_name(f"{name}.py") for name in imported))
        return [other for other in beside if not _A_PLAYER.search(cls.read(other))]

    def fingerprint(self) -> list[str]:
        """It may import anything, so only running it shows whether it has changed."""
        (self.work / RULES_FILE).write_bytes(pickle.dumps(self.rules))
        runner = Path(__file__).with_name("run_amaranth.py")
        files = (
            self.file.absolute(),
            *(self.work / f for f in (RULES_FILE, RTLIL_FILE, PROBLEM_FILE)),
        )
        command = [
            sys.executable,
            "-P",
            "-B",
            str(runner),
            str(self.limits.seconds // 2),
            *map(str, files),
        ]
        status, output = self.run("Python", command)

        if (self.work / PROBLEM_FILE).exists():
            line, _, problem = (self.work / PROBLEM_FILE).read_text("utf-8").partition(" ")
            raise PlayerError(f"{self.file}{'' if line == '0' else f':{line}'}: {problem}")
        if status or not (self.work / RTLIL_FILE).exists():
            # It hung or crashed, and Python's fault handler has printed where.
            name = re.escape(self.file.name.encode("ascii", "backslashreplace").decode())
            frame = re.search(rf'{name}", line (\d+)', output)
            hung = f"was still running here after {self.limits.seconds // 2} s"
            what = hung if "Timeout (" in output else "ended Python itself"
            raise PlayerError(f"{self.file}{f':{frame[1]}' if frame else ''}: it {what}")
        rtlil = (self.work / RTLIL_FILE).read_text("utf-8")
        self.rtlil = rtlil.replace(f'"{self.file.absolute()}:', f'"{self.copy_name}:')
        return [self.rtlil, self.text]

    def translate(self) -> None:
        self.write(RTLIL_FILE, self.rtlil)
        for node in ast.walk(ast.parse(self.text)):
            match node:
                case ast.Expr(ast.Call(ast.Attribute(attr="eq")), lineno=line):
                    flaw = "this .eq() does nothing; put `m.d.comb +=` or `m.d.sync +=` before it"
                    self.flaws.append((f"{self.copy_name}:{line}", flaw))
