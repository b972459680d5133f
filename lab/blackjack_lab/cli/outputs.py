"""The files that options name for writing. Each replaces only an untouched one of its kind.

    outputs.MARKS.prepare(path)      # before the work; None is allowed, and does nothing
    ...
    outputs.MARKS.write(path, rows)  # last, once the results have been printed

`prepare` refuses a file that is edited or isn't ours, and a path that can't be written. `write`
takes rows for a sheet and text for any other kind, and writes the file whole or not at all. If
the file was edited in between, it is kept, the results go to NAME.new.EXT beside it, and `write`
raises an InputError that says so.

A CSV, a log or a VCD has no good place for a checksum, so each file's is kept in the user's state
folder, under a hash of its path. Without that record a file is taken for edited, and is kept.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from blackjack_lab.spreadsheet import write_csv
from blackjack_models.errors import InputError
from blackjack_tb.toolchain import whole_file


@dataclass(frozen=True)
class Kind:
    name: str

    def prepare(self, file: Path | None) -> None:
        """Find a path that can't be written now, and not after the work is done."""
        if file is None:
            return
        if not self.may_replace(file):
            raise InputError(f"{file}: {self.refusal(file)}")
        whole_file.check_writable(file)

    def put(self, drafts: Mapping[Path, Path]) -> None:
        """Put each file's finished draft, from `whole_file.draft_for`, in its place."""
        changed = []
        for file, draft in drafts.items():
            fingerprint = self._fingerprint(draft)
            target = next(filter(self.may_replace, _names_for(file)))
            whole_file.put_in_place(draft, target)
            self._remember(target, fingerprint)
            if target != file:
                changed.append(
                    f"{file}: it was changed while this command ran, so it is kept; "
                    f"the new one is {target}"
                )
        if changed:
            raise InputError("; ".join(changed))

    def may_replace(self, file: Path) -> bool:
        if not file.exists() or file.is_fifo() or whole_file.own_descriptor(file):
            return True
        # An empty file, as from `mktemp`, has nothing to lose.
        return file.is_file() and (file.stat().st_size == 0 or self.is_untouched(file))

    def is_untouched(self, file: Path) -> bool:
        """Whether it is, to the byte, the file of this kind that was last written at its path."""
        recorded = _recorded(file)
        return recorded is not None and file.is_file() and recorded == self._fingerprint(file)

    def refusal(self, file: Path) -> str:
        edited = (_recorded(file) or "").startswith(self.name)
        why = "it was edited" if edited else f"it exists and is not {self.name}"
        return f"{why}, so it won't be replaced; move it, or choose another name"

    def _fingerprint(self, file: Path) -> str:
        with file.open("rb") as opened:
            return f"{self.name}: {hashlib.file_digest(opened, 'sha256').hexdigest()}"

    def _remember(self, file: Path, fingerprint: str) -> None:
        if not whole_file.is_stream(file):
            with suppress(OSError):  # a read-only home only means that the file will be kept
                whole_file.write_whole(_record_of(file), fingerprint)


class Document(Kind):
    def write(self, file: Path, text: str) -> None:
        self.write_all({file: text})

    def write_all(self, texts: Mapping[Path, str]) -> None:
        """None is put in place until all are written, so a full disk leaves no mixture."""
        with ExitStack() as stack:
            drafts = {}
            for file, text in texts.items():
                drafts[file] = stack.enter_context(whole_file.draft_for(file))
                drafts[file].write_text(text, "utf-8", "replace")
            self.put(drafts)


class Sheet(Kind):
    def write(self, file: Path, rows: Iterable[Sequence[object]]) -> None:
        with whole_file.draft_for(file) as draft:
            write_csv(draft, rows)
            self.put({file: draft})


def _names_for(file: Path) -> Iterator[Path]:
    """marks.csv, and then the unused ones of marks.new.csv, marks.new2.csv and so on."""
    yield file
    for number in count(1):
        spare = file.with_stem(f"{file.stem}.new{number if number > 1 else ''}")
        if not os.path.lexists(spare):
            yield spare


def _record_of(file: Path) -> Path:
    from platformdirs import user_state_path  # here, so that other verbs start sooner

    name = hashlib.sha256(os.fsencode(file.resolve())).hexdigest()
    return user_state_path("blackjack-hdl") / "written" / name


def _recorded(file: Path) -> str | None:
    try:
        return _record_of(file).read_text("utf-8", "replace")
    except OSError:
        return None


VCD = Kind("a VCD as `--vcd` wrote it here")
LOG = Document("a log as `run` wrote it here")
PAGE = Document("a page as `tournament` wrote it here")
RANKING = Sheet("a ranking as `tournament` wrote it here")
MARKS = Sheet("a sheet as `check` wrote it here")
