"""The `blackjack` command. A verb imports what it needs when it runs, so that --help is quick."""

import signal
import sys

import typer

from blackjack_lab.cli import (
    baccarat,
    bench,
    check,
    export,
    install,
    new_player,
    odds,
    play,
    run,
    sim,
    soak,
    synth,
    tournament,
    waves,
)
from blackjack_models.errors import InputError
from blackjack_tb.tools import EXTRAS_ADVICE, ToolError

app = typer.Typer(
    help="The ECE 552 blackjack table: simulate it, play it, export it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for verb in (
    sim.sim,
    waves.waves,
    run.run,
    tournament.tournament,
    baccarat.baccarat,
    new_player.new_player,
    check.check,
    play.play,
    synth.synth,
    export.export,
    bench.bench,
    soak.soak,
    install.install,
):
    app.command()(verb)
app.add_typer(odds.app, name="odds")


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # names may be any bytes
    try:
        app(prog_name="blackjack")
    except InputError as error:
        _stop(str(error), 2)
    except OSError as error:
        _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except ToolError as error:
        _stop(str(error), 1)
    except ModuleNotFoundError as error:
        _stop(f"{error.name} is not installed; {EXTRAS_ADVICE}", 1)


def _stop(message: str, status: int) -> None:
    print(f"blackjack: {message}", file=sys.stderr)
    sys.exit(status)
