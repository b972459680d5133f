"""A player's file, as a scratch copy that tools are run on."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import PackageLoader

from blackjack_lab.importer.ports import Port, seat_inputs
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_models.text_file import read_text
from blackjack_tb import templating
from blackjack_tb.toolchain import confinement, tools

MOST_BYTES = 1_000_000
MOST_FILES = 50
LONGEST_NAME = 200
MOST_PROBLEMS = 5  # after the first few, a tool's errors are echoes
ONLY_THIS_FOLDER = {"YOWASP_MOUNT": "/=."}  # all that a WebAssembly tool can then see
IS_A_LATCH = (
    "is a latch, because some path leaves it unassigned; "
    "give it a value on every path, or assign it on the clock's edge"
)
HAS_TWO_DRIVERS = "is driven from more than one place; assign it in only one process or block"
IS_UNDRIVEN = "is used, but nothing gives it a value; is a name misspelt, or an assignment missing?"
PLAYS_DIFFERENTLY = "it would not play as it simulates"
ONLY_A_TESTBENCH = "nothing in it has ports, so it is a testbench and not a player"
STIMULUS_FILES = [f"bj_stimulus{copy:02}.txt" for copy in range(16)]
ANSWERS_FILES = [name.replace("stimulus", "answers") for name in STIMULUS_FILES]

# A shell between us and the program reports a signal as 128 more than its number.
_KILLED = {status for n in tools.SIGNALS_FROM_OUTSIDE for status in (-n, 128 + n)}
_OURS = re.compile(r"(?i)bj_.*|.*\.cf")  # the second are GHDL's libraries
_TEMPLATES = templating.ENVIRONMENT.overlay(loader=PackageLoader(__package__, "."))


class PlayerError(InputError):
    """What stops one player's file from being used: a line for each problem."""

    def __init__(self, *problems: str) -> None:
        self.problems = list(dict.fromkeys(problems))[:MOST_PROBLEMS]
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


class NotJudged(PlayerError):
    """This file set off a fault in our own code. It can't play, but it may well be right."""


@dataclass(frozen=True)
class Cause:
    """A mistake that the tools report obscurely. Both patterns ignore case."""

    symptom: str  # in what they said
    code: str  # in the source
    advice: str
    certain: bool = True  # what they said adds nothing


PASTED_PUNCTUATION = Cause(
    r"syntax error|character '\?'",
    "[\u2018\u2019\u201c\u201d\u2013\u2014\u2212]",
    "this has a word processor's curly quote or long dash; type a plain one in its place",
    certain=False,
)
ACCENTED_NAME = Cause(
    PASTED_PUNCTUATION.symptom,
    r'(?m)^[^"\n]*[^\x00-\x7f\s]',
    "outside a comment, write only plain letters, with no accents or symbols",
    certain=False,
)


class Source(ABC):
    """One language's way into Yosys, and its own simulator."""

    copy_name: str  # the file's name in the scratch folder, whatever the user called it
    yosys_read: str  # the command that reads the result of `translate`
    simulator: str | None = None
    causes: Sequence[Cause] = ()
    limits = tools.Limits(seconds=20, memory_bytes=2 * 10**9, file_bytes=200 * 10**6)

    def __init__(self, file: Path, work: Path, rules: Rules) -> None:
        self.file = file
        self.work = work
        self.rules = rules
        self.text = self.code = self.read(file)  # `code` is to be without the comments
        # What `check` reports, but doesn't stop it playing: text for `place`, and what is wrong.
        self.flaws: list[tuple[str, str]] = []
        self.named: dict[Path, str] = {}  # each file that it names, and where it does so
        self.only_mentioned: set[Path] = set()  # those of them that it may never open
        self.last_failure = ""  # of a tool, which may be the machine's fault
        if not self.text.strip():
            raise PlayerError(f"{file}: it is empty")
        if "\0" in self.text:
            raise PlayerError(f"{file}: it is not plain text; save it from a text editor, as UTF-8")

    @classmethod
    def helpers(cls, file: Path) -> list[Path]:
        """The files that this one brings in, and that aren't players in their own right."""
        return []

    @classmethod
    def is_player(cls, file: Path) -> bool:
        """Whether it looks like a whole player, and not like a part of one."""
        return True

    @classmethod
    def may_hold_a_design(cls, file: Path) -> bool:
        return True

    @abstractmethod
    def fingerprint(self) -> list[str]:
        """All that the result depends on, apart from the rules and the importer itself."""

    @abstractmethod
    def translate(self) -> None:
        """Check the file, and leave in the scratch folder what `yosys_read` reads."""

    def describe(self, port: Port) -> Port:
        """A port as Yosys saw it, with what only the source can tell."""
        return port

    def misnamed_nets(self, log: str, undriven: Mapping[str, str]) -> list[tuple[str, str]]:
        """Flaws, from Yosys's warnings and from the places of the wires that nothing drives."""
        return []

    def simulate(self, top: str, ports: Sequence[Port]) -> None:
        """Run a copy of the source on each of `STIMULUS_FILES`, and write `ANSWERS_FILES`."""
        raise NotImplementedError

    def explain(self, error: PlayerError) -> PlayerError:
        """The error with its likely causes first."""
        for cause in self.causes:
            said = str(error).replace(str(self.file), "")
            found = re.search(cause.code, self.code, re.IGNORECASE)
            if found and re.search(cause.symptom, said, re.IGNORECASE):
                advice = f"{self.file}:{line_at(self.code, found.start())}: {cause.advice}"
                return PlayerError(advice, *([] if cause.certain else error.problems))
        inputs = "|".join(seat_inputs(self.rules))
        forgotten = re.compile(rf'(?i)no declaration for "({inputs})"$')
        advice = r"\g<0>; to read this input of the seat's, add it to your ports"
        problems = (forgotten.sub(advice, problem) for problem in error.problems)
        return PlayerError(*self.placed(self.flaws), *problems)

    def placed(self, flaws: Iterable[Sequence[str]]) -> list[str]:
        return [f"{self.place(where)}: {what}" for where, what in dict.fromkeys(map(tuple, flaws))]

    @staticmethod
    def read(file: Path) -> str:
        try:
            return read_text(file, most_bytes=MOST_BYTES)
        except InputError as error:
            if isinstance(error.__cause__, OSError):  # no permission is no fault of the player's
                raise error.__cause__ from None
            raise PlayerError(str(error)) from error

    def write(self, name: str, text: str) -> None:
        (self.work / name).parent.mkdir(parents=True, exist_ok=True)
        (self.work / name).write_text(for_tools(text) + "\n", encoding="ascii")

    def render(self, template: str, name: str, **values: object) -> None:
        files = {"files": zip(STIMULUS_FILES, ANSWERS_FILES, strict=True)}
        self.write(name, _TEMPLATES.get_template(template).render(files | values))

    def own_file(self, name: str, where: str) -> Path:
        """A file that the source names, which must lie in its own folder or below."""
        plain = re.fullmatch(r"[\w./ -]+", name, re.ASCII)
        if not plain or not (other := inside(self.file.parent, name)):
            raise PlayerError(
                f"{where}: a player may name only files in its own folder, not {name}"
            )
        if any(_OURS.fullmatch(part) for part in Path(name).parts):
            raise PlayerError(f"{where}: the name {name} is kept for the tools' own files")
        self.note_named(other, where)
        return other

    def note_named(self, other: Path, where: str) -> None:
        self.named.setdefault(other, where)
        if len(self.named) > MOST_FILES:
            raise PlayerError(f"{where}: more than the limit of {MOST_FILES} files")

    def place(self, text: str) -> str:
        """`file:line` of the first place in the user's source that a tool's text mentions."""
        line = re.search(rf"{re.escape(self.copy_name)}:(\d+)", text)
        return f"{self.file}:{line[1]}" if line else str(self.file)

    def run(
        self,
        title: str,
        command: Sequence[str],
        env: Mapping[str, str] = {},
        *,
        scratch: Path | None = None,
        readable: Sequence[Path] = (),
    ) -> tuple[int, str]:
        """A tool's status and output. It is confined to `scratch`, which by default is `work`."""
        run = partial(
            confinement.run,
            command,
            scratch=scratch or self.work,
            limits=self.limits,
            design=self.file,
            readable=readable,
            env=env,
        )
        try:
            status, output = run()
            if status in _KILLED:  # that comes from outside, unless the design does it each time
                status, output = run()
        except tools.OverLimit as error:
            self.last_failure = f"{title} was stopped because {error}"
            raise PlayerError(
                f"{self.file}: {self.last_failure}; "
                "look for a loop that never ends, or an array that is far too big"
            ) from error
        if status:
            self.last_failure = str(tools.failure(title, status, output))
        if -status in tools.SIGNALS_FROM_OUTSIDE:
            raise PlayerError(f"{self.file}: {title} was killed twice while it worked on this")
        return status, output


def for_tools(text: str) -> str:
    """Exactly what a tool is given: ASCII, as nothing else means anything outside a comment."""
    return plainly_spaced(text).encode("ascii", "replace").decode()


def plainly_spaced(text: str) -> str:
    """Without DOS's end-of-file mark, and with no space but the plain one."""
    return re.sub(r"[^\S\n]", " ", text).replace("\x1a", "")


def inside(folder: Path, name: str) -> Path | None:
    """The path that a name stands for, unless it leads out of the folder, even by a link."""
    if len(name) > LONGEST_NAME or "\0" in name or name.startswith("/") or ".." in name:
        return None
    target = Path(os.path.realpath(folder / name))
    return folder / name if target.is_relative_to(folder.resolve()) else None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blanked(text: str) -> str:
    """Spaces in its place, so that lines and offsets stay as they were."""
    return re.sub(r".", " ", text)


def choose_top(file: Path, ports: Mapping[str, str], instantiated: set[str]) -> str:
    """The module that nothing instantiates. `ports` has each module's port list as text."""
    tops = [name for name in ports if name not in instantiated]
    if len(tops) > 1:  # an unused helper is no rival
        tops = [name for name in tops if re.search(r"(?i)\bp(hit|stand)\b", ports[name])] or tops
    if not tops:
        raise PlayerError(f"{file}: there is no module in it that could be the player")
    if len(tops) > 1:
        raise PlayerError(f"{file}: {' and '.join(tops)} could each be the player; keep one")
    if len(tops[0]) > LONGEST_NAME:  # it goes on a command line
        raise PlayerError(f"{file}: its module's name has more than {LONGEST_NAME} letters")
    return tops[0]
