"""The `blackjack` command. A verb imports what it needs when it runs, so that --help is quick."""

import errno
import os
import re
import signal
import sys
import traceback
import warnings
from typing import Annotated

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
    signoff,
    sim,
    soak,
    synth,
    tournament,
    waves,
)
from blackjack_models.errors import InputError
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.toolchain.programs import missing_extra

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
    signoff.signoff,
    soak.soak,
    install.install,
):
    app.command()(verb)
app.add_typer(odds.app, name="odds")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"blackjack {version('blackjack-hdl')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    os.environ["PYTHONSAFEPATH"] = "1"  # or our workers would import a student's random.py
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop, signal.default_int_handler)  # clean up as after Ctrl-C
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # names may be any bytes
    try:
        try:
            app(prog_name="blackjack")
        finally:
            _flush_output()
    except InputError as error:
        _stop(str(error), 2)
    except FileExistsError as error:
        _stop(f"{error.filename}: it is a file, and a folder is needed here", 2)
    except OSError as error:
        _stop(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error),
            2,
        )
    except MemoryError:
        _stop("the machine has run out of memory", 2)
    except (ToolError, ModuleNotFoundError) as error:
        said = str(error) if isinstance(error, ToolError) else missing_extra(str(error.name))
        _stop(said, 2 if sys.argv[1:2] == ["check"] else 1)  # there 1 is a student's FAIL
    except Exception as error:
        if not (mistake := _mistake_in_hardware(error)):
            raise
        _stop(mistake, 1)


def _flush_output() -> None:
    """Left until exit, output to a full disk would fail with a traceback."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        if error.errno != errno.EPIPE:  # as after `| head`, which has all that it wanted
            raise OSError(error.errno, error.strerror, "standard output") from error


def _mistake_in_hardware(error: Exception) -> str | None:
    """Students edit hdl/. A worker's traceback comes only as text, so the text is searched."""
    said = "".join(traceback.format_exception(error))
    places = re.findall(r'(/[^"\n]*/blackjack_hdl/(?!export)[\w/]+\.py)(?:", line |:)(\d+)', said)
    if not places:
        return None
    what = error.msg if isinstance(error, SyntaxError) else str(error).partition("\n")[0]
    return f"{':'.join(places[-1])}: {type(error).__name__}: {what.removesuffix(', path:')}"


def _stop(message: str, status: int) -> None:
    warnings.simplefilter("ignore")  # Amaranth would warn of each part of a half-built design
    print(f"blackjack: {message}", file=sys.stderr)
    sys.exit(status)
