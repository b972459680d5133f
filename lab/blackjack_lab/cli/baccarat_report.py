"""What `blackjack baccarat` says, to a person and as JSON."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import typer

from blackjack_lab.cli.odds_report import Answer
from blackjack_lab.display import table
from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_models.baccarat.coup import payout, total
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import Winner
from blackjack_models.odds.baccarat import chances
from blackjack_models.odds.pool import spell

# As on a casino's scoreboard.
_COLOURS = {Winner.PLAYER: "blue", Winner.BANKER: "red", Winner.TIE: "green"}
_WINNERS = {won: typer.style(won.label, colour) for won, colour in _COLOURS.items()}


def game(setup: BaccaratSetup, played: Sequence[Coup], *, listing: bool) -> Answer:
    """A million coups are slow to format, so it makes either the listing or the JSON."""
    staked = sum(setup.bets.values())
    won = Counter(coup.winner for coup in played)
    data, lines = _summary(setup, won, sum(coup.payout - staked for coup in played))
    if listing:
        return Answer(data, [*_listing(played, staked), "", *lines])
    hands = [
        {"player": c.player, "banker": c.banker, "winner": c.winner.label, "net": c.payout - staked}
        for c in played
    ]
    return Answer({**data, "hands": hands}, lines)


def tally(setup: BaccaratSetup, won: Counter[Winner]) -> Answer:
    coups, staked = won.total(), sum(setup.bets.values())
    net = sum(count * (payout(setup.bets, winner) - staked) for winner, count in won.items())
    rows = []
    for winner, chance in chances(setup.decks).items():
        share = won[winner] / coups
        errors = (share - chance) / math.sqrt(chance * (1 - chance) / coups)
        rows.append((winner.label, f"{share:.6f}", f"{float(chance):.6f}", f"{errors:+.2f}"))
    data, lines = _summary(setup, won, net)
    return Answer(data, [*table(("", "share", "exact", "standard errors"), rows), "", *lines])


def _summary(setup: BaccaratSetup, won: Counter[Winner], net: int) -> Answer:
    wins = {winner.label: won[winner] for winner in Winner}
    source = f"from {setup.cards.name}" if setup.cards else f"seed {setup.seed}"
    counts = ", ".join(f"{label} {count:,}" for label, count in wins.items())
    lines = [f"{won.total():,} coup{'' if won.total() == 1 else 's'} ({source}): {counts}."]
    if setup.bets:
        bets = " and ".join(f"{chips:,} on {side.label}" for side, chips in setup.bets.items())
        lines.append(f"Betting {bets} each time: {net:+,} chips.")
    return Answer({"seed": setup.seed, "wins": wins, "net": net}, lines)


def _listing(played: Sequence[Coup], staked: int) -> Iterator[str]:
    width = max(len(str(len(played))), len("coup"))
    yield f"{'coup':>{width}}   {'player':14} {'banker':14} winner" + bool(staked) * "       net"
    for number, coup in enumerate(played, 1):
        hands = (f"{spell(cards):8} = {total(cards)}  " for cards in (coup.player, coup.banker))
        net = f"{coup.payout - staked:>+{16 - len(coup.winner.label)}}" if staked else ""
        yield f"{number:{width}}   {' '.join(hands)} {_WINNERS[coup.winner]}{net}"
