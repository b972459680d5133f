"""GTKWave layouts, grouped as on the 2005 slides, with states, cards and results by name."""

import io
import math
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from vcd.gtkw import GTKWSave, make_translation_filter
from vcd.reader import TokenKind, VCDParseError, tokenize

from blackjack_models import dialogue
from blackjack_models import signals as s
from blackjack_models.baccarat.signals import BaccaratState, Winner
from blackjack_models.errors import InputError
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.toolchain.whole_file import whole_file, write_whole

WAVES = Path("waves")
CLOCKS_IN_VIEW = 26
_VIEW_PIXELS = 1300
_STAMP = b"$comment Written by blackjack sim $end\n"

# Patterns for names below the module being tested. Each layout has those that its VCD has.
GROUPS = {
    "Controller": "clock question globalReset reset state gameOver",
    "Card Generator": "seed cgReady cgNewHand refill cgIssue cgHole holeDrawn cgShow issued card "
    "dealerShow random cgBist listCard listNext cgEmpty",
    "Players": r"playerID enable houseEnable seat\d\.state house\.state mode hand\.total "
    r"pHit pStand bet foul (seat\d\.)?own_\w+",
    "Banker/SK": r"takeBet stake total skBust skDone handOver takeAction action seatAction "
    r"gain\d balanceRdy balance chips\d solvent ended",
    "Statistics": r"hands numHands numA num\d num10 numJ numQ numK recent rank\d wins\d losses\d "
    r"pushes\d blackjacks\d fouls\d",
    "Baccarat": r"playerCard\d playerTotal bankerCard\d bankerTotal natural bankerDraws coupOver "
    r"winner betPlayer betBanker betTie payout coupLimit coups \w+Coups",
    "Self-test": r"bistEnable selfTest\.state testing restart bist[CHSB]\w+ bistDone bistPass",
    "Board": r"rx tx hitButton standButton rxValid rxError rxData txValid txReady txData led\w+ "
    r"(console\.)?croupier\.(state|step|playerID|card) (console\.)?(reader|printer)\.state",
    "Board's parts": "contact pressed asking forget rxReady replied reply say phrase number busy "
    "add held found rank next over",
}
# The whole table has too many signals for one screen, so these go to the bottom.
_DETAILS = {
    *("globalReset", "reset", "gameOver", "seed", "cgReady", "refill", "holeDrawn", "random"),
    *("cgBist", "listCard", "listNext", "cgEmpty", "houseEnable", "takeBet", "stake", "skDone"),
    *("action", "solvent", "ended", "hands"),
}
_FORMATS = {"enable": "bin", "solvent": "bin", "action": "bin", "recent": "hex"}
_FORMATS |= {"seed": "hex", "bistSignature": "hex", "rxData": "ascii", "txData": "ascii"}
_FORMATS |= {f"gain{seat}": "signed" for seat in range(1, s.HOUSE)}


def _names(enum: type[IntEnum]) -> dict[int, str]:
    return {member.value: member.name.lower().replace("_", " ") for member in enum}


VALUE_NAMES = {
    "card": {0: "-", **s.RANK_NAMES},
    "player": {s.NOBODY: "-", s.HOUSE: "house"} | {n: f"seat {n}" for n in range(1, s.HOUSE)},
    "action": _names(s.Action),
    "ending": _names(s.Ending),
    "controller_state": _names(s.ControllerState),
    "player_state": _names(s.PlayerState),
    "spread_mode": _names(s.SpreadMode),
    "banker_state": _names(s.BankerState),
    "self_test_state": _names(s.SelfTestState),
    "baccarat_state": _names(BaccaratState),
    "winner": {0: "-"} | _names(Winner),
    "croupier_state": _names(dialogue.CroupierState),
    "reply": _names(dialogue.Reply),
    "line_reader_state": _names(dialogue.ReaderState),
    "printer_state": _names(dialogue.PrinterState),
}
_NAMED_BY = {
    r"card|dealerShow|listCard|bistCard|(player|banker)Card\d": "card",
    r"winner": "winner",
    r"playerID": "player",
    r"mode": "spread_mode",
    r"seatAction": "action",
    r"ended": "ending",
    r"(seat\d|house)\.state": "player_state",
    r"selfTest\.state": "self_test_state",
    r".*croupier\.card": "card",
    r".*croupier\.playerID": "player",
    **{rf".*{part}\.state": f"{part}_state" for part in ("croupier", "printer")},
    r".*reader\.state": "line_reader_state",
    r"reply": "reply",
}


@dataclass(frozen=True)
class Trace:
    name: str  # below the module being tested
    path: str
    width: int
    format: str  # as GTKWave calls it
    value_names: str | None  # a key of VALUE_NAMES


def publish(bench: str, vcd: Path, *, failed_at: int | None) -> None:
    """Put a bench's VCD in waves/, with a layout. A failure's has a marker, and its own name."""
    WAVES.mkdir(exist_ok=True)
    target = WAVES / f"{bench}.vcd"
    if target.exists() and _STAMP not in _start_of(target):
        print(
            f"warning: {target} is not from `blackjack sim`, so it is kept; "
            "move it and run again to get this bench's waves",
            file=sys.stderr,
        )
        return
    with whole_file(target) as draft:
        draft.write_bytes(vcd.read_bytes().replace(b"$timescale", _STAMP + b"$timescale", 1))
    vcd.unlink()

    layout, failed = WAVES / f"{bench}.gtkw", WAVES / f"{bench}.failed.gtkw"
    failed.unlink(missing_ok=True)
    if failed_at is not None:
        write_layout(target, failed, failed_at)
    # One that a user has saved from GTKWave starts with a comment, and is kept.
    elif not layout.exists() or _start_of(layout).startswith(b"[dumpfile]"):
        write_layout(target, layout)


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(1000)


def write_layout(vcd: Path, layout: Path, marker: int | None = None) -> None:
    """Paths in a layout are relative to the current folder, so that it can be committed."""
    folder = layout.parent / "names"
    folder.mkdir(parents=True, exist_ok=True)
    for stem, names in VALUE_NAMES.items():
        text = make_translation_filter(sorted(names.items()), datafmt="dec")
        write_whole(folder / f"{stem}.txt", text + "\n")

    _, widths = _declarations(vcd)
    text_file = io.StringIO()
    save = GTKWSave(text_file)
    save.dumpfile(vcd.as_posix(), abspath=False)
    view_ns = CLOCKS_IN_VIEW * CLOCK_NS * (30 if "tx" in widths else 1)  # a UART is slow
    if marker is not None:
        save.timestart(max(marker - view_ns * 3 // 4, 0))
    elif "cgReady" in widths and "seed" in widths:
        save.timestart(32 * CLOCK_NS)  # past the mixing of the seed
    save.size(1600, 1000)
    zoom = -math.log2(view_ns * 200 / _VIEW_PIXELS)
    save.zoom_markers(round(zoom, 2), -1 if marker is None else marker)
    save.signals_width(230)
    save.sst_expanded(False)
    for title, traces in traces_of(vcd).items():
        with save.group(title):
            for trace in traces:
                save.trace(
                    trace.path + (f"[{trace.width - 1}:0]" if trace.width > 1 else ""),
                    alias=trace.name.replace(".", " "),  # GTKWave shows only what follows a dot
                    datafmt=trace.format,
                    translate_filter_file=trace.value_names
                    and (folder / f"{trace.value_names}.txt").as_posix(),
                )
    write_whole(layout, text_file.getvalue())


def traces_of(vcd: Path) -> dict[str, list[Trace]]:
    """The signals to show, under the title of each group."""
    scope, widths = _declarations(vcd)

    def trace(name: str) -> Trace:
        width = widths[name]
        kind = _value_names(scope, name, width)
        shown_as = "dec" if kind else _FORMATS.get(name, "dec" if width > 1 else "bin")
        return Trace(name, f"{scope}.{name}", width, shown_as, kind)

    # Another module's own state would pass for the controller's.
    foreign = scope != "controller" and "house.state" not in widths
    titles = {"Controller": "Clock and state"} if foreign else {}
    return {
        titles.get(title, title): list(map(trace, members))
        for title, members in _groups(widths).items()
    }


def _groups(names: Iterable[str]) -> dict[str, list[str]]:
    names = sorted(names)
    details = _DETAILS if "house.state" in names else set()
    groups = {
        title: [name for p in patterns.split() for name in names if re.fullmatch(p, name)]
        for title, patterns in GROUPS.items()
    }
    last = [name for members in groups.values() for name in members if name in details]
    groups = {title: [n for n in members if n not in details] for title, members in groups.items()}
    return {title: members for title, members in (groups | {"Details": last}).items() if members}


def _value_names(scope: str, name: str, width: int) -> str | None:
    if name == "state":
        if scope.endswith("_player"):
            return "player_state"
        return f"{scope}_state" if f"{scope}_state" in VALUE_NAMES else "controller_state"
    if name == "action" and width == 2:
        return "action"
    return next((kind for pattern, kind in _NAMED_BY.items() if re.fullmatch(pattern, name)), None)


def _declarations(vcd: Path) -> tuple[str, dict[str, int]]:
    """The outermost scope that has a clock, and the widths of the signals in and below it."""
    try:
        widths = dict(_variables(vcd))
    except (VCDParseError, UnicodeDecodeError) as error:
        raise InputError(f"{vcd}: it is not a VCD, or was cut short") from error
    clocks = [path for path in widths if path.endswith(".clock")]
    if not clocks:
        raise InputError(f"{vcd}: no signal in it is called clock; is it one of this project's?")
    scope = min(clocks, key=len).removesuffix(".clock")
    return scope, {path.removeprefix(f"{scope}."): width for path, width in widths.items()}


def _variables(vcd: Path) -> Iterator[tuple[str, int]]:
    scopes: list[str] = []
    with vcd.open("rb") as file:
        for token in tokenize(file):
            if token.kind is TokenKind.SCOPE:
                scopes.append(token.scope.ident)
            elif token.kind is TokenKind.UPSCOPE:
                scopes.pop()
            elif token.kind is TokenKind.VAR:
                yield ".".join([*scopes, token.var.reference]), token.var.size
            elif token.kind is TokenKind.ENDDEFINITIONS:
                return


def layout_of(bench: str) -> Path:
    failed = WAVES / f"{bench}.failed.gtkw"
    return failed if failed.exists() else WAVES / f"{bench}.gtkw"


def marker_of(layout: Path) -> int | None:
    """The time of a layout's marker. It follows the zoom, on the line that starts with a star."""
    text = layout.read_text("utf-8", "replace") if layout.exists() else ""
    found = re.search(r"^\*\S+ (\d+)", text, re.MULTILINE)
    return int(found[1]) if found else None
