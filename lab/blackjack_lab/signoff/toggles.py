"""Every bit of every port rises and falls in its module's bench, or is waived here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import product

from blackjack_tb.coverage.points import Coverage, Point
from blackjack_tb.verdict import Verdict

# With one seed, a bit that a bench reaches only by luck can't make the verdict come and go.
SEED = 1


@dataclass(frozen=True)
class Waiver:
    """Excuses a port's bits from `lowest` up, in each of these benches."""

    benches: Sequence[str]
    port: str  # may have wildcards
    lowest: int
    reason: str

    def excuses(self, point: Point) -> bool:
        return fnmatchcase(point.group, self.port) and int(point.name.split()[0]) >= self.lowest

    def __str__(self) -> str:
        return f"{self.port} from bit {self.lowest} up, in {', '.join(self.benches)}: {self.reason}"


def _players(names: str) -> list[str]:
    return [f"{name}_player" for name in names.split()]


_COUNTING = _players("counter improver shark spread watcher")
_NOT_COUNTING = _players("basic chart house martingale streak upcard")
WAIVERS = (
    Waiver(
        ["controller", "table", *_COUNTING, *_NOT_COUNTING],
        "state",
        3,
        "the slides give it four bits, and no state's code uses the top one",
    ),
    *(
        Waiver(_NOT_COUNTING, counts, 5, "only eight decks set it, and these read no counts")
        for counts in ("num?", "num10")
    ),
    Waiver(_players("house"), "bet", 0, "the house's bet is always 0"),
    Waiver(_players("chart counter improver upcard watcher"), "bet", 1, "they bet at most 1"),
    Waiver(_players("basic"), "bet", 2, "its bet is a constant, which is 3 or 0 in these builds"),
    Waiver(_players("spread"), "bet", 3, "its bets are the constants 1, 2 and 6"),
    Waiver(_players("shark"), "bet", 8, "it bets at most a quarter of 1,023 chips"),
    Waiver(["self_test"], "bistBet", 0, "the stand-in's bet is a constant"),
    Waiver(["console", "line_reader", "printer"], "txData", 7, "they send only ASCII"),
    Waiver(["board"], "ledSeats", 0, "this build seats one person; the console's bench lights it"),
)


def toggle_verdict(toggles: Mapping[str, Coverage], waivers: Sequence[Waiver] = WAIVERS) -> Verdict:
    """From each bench's toggles. A waiver must be no wider than its holes, bit for bit."""
    problems, waived = [], 0
    for bench, coverage in toggles.items():
        own = [waiver for waiver in waivers if bench in waiver.benches]
        holes = coverage.holes()
        excused = {hole for hole, waiver in product(holes, own) if waiver.excuses(hole)}
        waived += len(excused)
        problems += [f"{bench}: {_bit(h)} never {_direction(h)}" for h in holes if h not in excused]
        stuck = {_bit(hole) for hole in holes}
        for waiver in own:
            bits = {_bit(point) for point in coverage.declared if waiver.excuses(point)}
            for bit in sorted(bits - stuck) if bits else [waiver.port]:
                problems.append(f"{bench}: the waiver of {bit} is no longer needed")

    total = sum(len(coverage.declared) for coverage in toggles.values())
    evidence = (
        f"{total - waived:,} of {total:,} rises and falls seen at the ports of {len(toggles)} "
        f"modules, and the other {waived} waived"
    )
    scope = [f"Each bench's own module, merged over its builds, with seed {SEED}.", *waivers]
    return Verdict(
        "Every bit of every port toggles both ways",
        not problems,
        "\n".join(problems) or evidence,
        "\n".join(map(str, scope)),
    )


def _bit(point: Point) -> str:
    return f"{point.group}[{point.name.split()[0]}]"


def _direction(point: Point) -> str:
    return point.name.split()[1]
