"""Hands on the gates against the game model, a table to a core."""

import shlex
from collections.abc import Generator
from concurrent.futures import as_completed
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from blackjack_lab.engines.many_games import LANES, CheckedTable, Mismatch
from blackjack_lab.gates.machine import Machine
from blackjack_lab.soak.designs import LONGEST_GAME, random_design
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_models.rules_file import rules_text
from blackjack_tb.design import Design
from blackjack_tb.toolchain import yosys
from blackjack_tb.toolchain.cache import BUILD, scratch
from blackjack_tb.toolchain.whole_file import write_whole
from blackjack_tb.toolchain.workers import worker_pool

HANDS_A_TABLE = 10_000  # they take about as long to check as the table takes to build


@dataclass
class Sitting:
    """What was played at one table."""

    games: int = 0
    hands: int = 0
    failure: str = ""


def table_count(hands: int) -> int:
    return -(-hands // HANDS_A_TABLE)


def play_tables(seed: int, hands: int, design: Design | None) -> Generator[Sitting, None, None]:
    """At least so many hands, at random tables or at `design`. Yields each table as it ends."""
    yosys.prepare()
    tables = table_count(hands)
    with scratch() as work, worker_pool(tables) as pool:
        seeds = game_seeds(seed, range(1, tables + 1)).tolist()
        share = -(-hands // tables)
        jobs = [pool.submit(_play_table, own, share, design, work) for own in seeds]
        for done in as_completed(jobs):
            yield done.result()


def _play_table(seed: int, hands: int, design: Design | None, work: Path) -> Sitting:
    """Whole games, the first from `seed` itself, until there have been so many hands."""
    design = design or random_design(Random(seed))
    longest = design.rules.hands or LONGEST_GAME
    design = replace(design, rules=replace(design.rules, hands=longest))
    # A table that is built once would only fill the cache, so it gets one that is thrown away.
    with TemporaryDirectory(dir=work) as folder, chdir(folder):
        table = CheckedTable(design)

    sitting = Sitting()
    try:
        while sitting.hands < hands:
            usual = sitting.hands // sitting.games if sitting.games else longest
            copies = min(-(-(hands - sitting.hands) // usual), LANES)
            seeds = game_seeds(seed, range(sitting.games + 1, sitting.games + 1 + copies))
            for played in table.play(Machine(table.program, copies), seeds.tolist()):
                sitting.games += 1
                sitting.hands += played
    except Mismatch as mismatch:
        sitting.failure = _explain(design, mismatch)
    return sitting


def _explain(design: Design, mismatch: Mismatch) -> str:
    rules = Path(BUILD, "soak", f"rules-{mismatch.seed}.toml")
    write_whole(rules, rules_text(design.rules))
    seats = ",".join(seat.name for seat in design.seats)
    game = shlex.join(
        ["--rules", str(rules), "--seats", seats, "--rng", design.rng, "--seed", str(mismatch.seed)]
    )
    return (
        f"The gates and the model differ with {mismatch}\n"
        f"  repeat it: blackjack soak --seeds 0 --hands 1 {game}\n"
        f"  see it:    blackjack run {game} --vcd {rules.with_name('game.vcd')}"
    )
