"""`blackjack bench`."""

import json
import time
from typing import Annotated

import typer
from typer import Argument

from blackjack_lab.cli import options
from blackjack_models.errors import look_up
from blackjack_tb.toolchain.errors import ToolError


def bench(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[PART]...",
            help="tools, games, players, odds, api, rates, baselines, size, boards; or all.",
        ),
    ] = None,
    seed: options.Seed = "random",
    as_json: options.Json = False,
) -> None:
    """Measure speed, memory and size against their budgets."""
    from blackjack_lab import display
    from blackjack_lab.bench.parts import PARTS, prepare
    from blackjack_lab.cli import bench_report

    parts = {name: look_up("part", name, PARTS) for name in map(str.lower, names or PARTS)}
    number = options.parse_seed(seed)
    display.say(
        f"Seed {number}. All the parts together take about ten minutes.\n", to_stderr=as_json
    )
    prepare(parts.values())

    tables, failures = {}, []
    for name, part in parts.items():
        start = time.monotonic()
        try:
            tables[name] = bench_report.gather(name, part.rows(number))
        except ToolError as error:  # the other parts are still worth having
            failures.append(f"{name}: {error}")
        else:
            bench_report.show(name, tables[name], time.monotonic() - start, to_stderr=as_json)

    misses = bench_report.misses(tables) + failures
    display.say("\n".join(misses) or "Every budget is met.", to_stderr=as_json)
    if as_json:
        print(json.dumps({"seed": number, "misses": misses, "parts": bench_report.as_json(tables)}))
    raise typer.Exit(1 if misses else 0)
