"""What each verb of `blackjack odds` says, to a person and as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import typer

from blackjack_lab.display import table
from blackjack_models.baccarat.signals import PAYS, Winner
from blackjack_models.hands import Cards, high_value, total
from blackjack_models.odds.pool import VALUES, spell

if TYPE_CHECKING:
    from blackjack_models.odds.paper import Choice, DealerOdds
    from blackjack_models.odds.sampling import TTest
    from blackjack_models.odds.table import Advice, Cell

_CELLS = {
    "hit": typer.style(" H ", "black", "green"),
    "stand": typer.style(" S ", "bright_white", "red"),
    None: " - ",
}


class Answer(NamedTuple):
    data: Mapping[str, object]
    lines: list[str]


def draw(cards: Cards, exact: Mapping[int, Fraction], test: "TTest | None" = None) -> Answer:
    headings = ["score", "exactly", "chance"]
    rows = [[score or "bust", chance, f"{float(chance):.6f}"] for score, chance in exact.items()]
    if test:
        headings += ["simulated", "t", "p"]
        for row, score in zip(rows, test.scores.values(), strict=True):
            row += [f"{score.share:.6f}", f"{score.t:+.2f}", f"{score.p:.4f}"]
    title = f"{spell(cards)} and one more card:"
    return Answer({"distribution": exact}, [title, *table(headings, rows)])


def simulated_draw(
    cards: Cards, exact: Mapping[int, Fraction], test: "TTest", *, draws: int, seed: int
) -> Answer:
    data, lines = draw(cards, exact, test)
    verdict = "passes: no p is" if test.passed else "FAILS: a p is"
    simulation = {"draws": draws, "seed": seed, "passed": test.passed, "threshold": test.threshold}
    return Answer(
        {**data, "simulation": simulation | asdict(test)},
        [
            *lines,
            f"The t-test of {draws:,} draws (seed {seed}) {verdict} below {test.threshold:.4f}.",
        ],
    )


def duel(first: Cards, second: Cards, payoff: Fraction) -> Answer:
    line = f"{spell(first)} against {spell(second)}: win - lose is {payoff} = {float(payoff):+.6f}"
    return Answer({"payoff": payoff}, [line])


def decide(cards: Cards, choice: "Choice") -> Answer:
    rows = [
        (
            name,
            *(f"{p} = {float(p):.6f}" for p in (odds.win, odds.lose)),
            f"{float(odds.payoff):+.6f}",
        )
        for name, odds in (("stand", choice.stand), ("draw", choice.draw))
    ]
    return Answer(
        asdict(choice) | {"decision": choice.decision},
        [
            f"{spell(cards)}: {choice.decision}",
            *table(("", "win", "lose", "win - lose"), rows),
        ],
    )


def dealer(cards: Cards, odds: "DealerOdds") -> Answer:
    payoffs = [*enumerate(odds.payoffs), ("best play", odds.best)]
    rows = [(name, payoff, f"{float(payoff):+.2f}") for name, payoff in payoffs]
    return Answer(
        asdict(odds) | {"decision": odds.decision},
        [
            f"{spell(cards)}: {odds.decision}",
            *table(("more cards", "exactly", "payoff"), rows),
        ],
    )


def house(up_card: int, endings: Mapping[str, float]) -> Answer:
    rows = [(name, f"{chance:.9f}") for name, chance in endings.items()]
    title = f"The house's hand under {spell([up_card])}:"
    return Answer({"distribution": endings}, [title, *table(None, rows)])


def advise(cards: Cards, up_card: int, advice: "Advice") -> Answer:
    decision = "hit" if advice.hit > advice.stand and total(cards) < 21 else "stand"
    rows = [(name, f"{value:+.9f} a chip") for name, value in asdict(advice).items()]
    title = f"{spell(cards)} against {spell([up_card])}: {decision}"
    return Answer(asdict(advice) | {"decision": decision}, [title, *table(None, rows)])


def chart(gains: Mapping["Cell", float]) -> Answer:
    data: dict[str, dict[int, dict[int, str]]] = {"hard": {}, "soft": {}}
    for (soft, points, up_card), gain in gains.items():
        row = data["soft" if soft else "hard"].setdefault(points, {})
        row[up_card] = "hit" if gain > 0 else "stand"

    up_cards = sorted(VALUES, key=high_value)
    heading = "up-card " + "".join(f"{spell([card]):>2} " for card in up_cards).rstrip()
    lines = []
    for kind, rows in data.items():
        if not rows:  # no hand is soft once the aces have gone
            continue
        lines.append(heading)
        for points, row in rows.items():
            lines.append(f"{kind} {points:2} " + "".join(_CELLS[row.get(up)] for up in up_cards))
        lines.append("")
    legend = f"{_CELLS['hit']} hit   {_CELLS['stand']} stand"
    gaps = any(_CELLS[None] in line for line in lines)
    return Answer(data, [*lines, legend + gaps * f"   {_CELLS[None]} doesn't arise"])


def edge(who: str, value: float) -> Answer:
    return Answer({"edge": value}, [f"{who}: {value:+.9f} a chip bet ({value:+.3%})"])


def player_edge(player: str, value: float, bet: int, blackjack_pays: Fraction) -> Answer:
    answer = edge(player, value)
    if (owed := bet * blackjack_pays) != int(owed):
        answer.lines.append(f"A blackjack on its bet of {bet} is paid {int(owed)}, rounded down.")
    return answer


def baccarat(chances: Mapping[Winner, Fraction], edges: Mapping[Winner, Fraction]) -> Answer:
    rows = [
        (
            won.label,
            f"{float(chances[won]):.9f}",
            f"{PAYS[won].numerator}:{PAYS[won].denominator}",
            f"{float(edges[won]):+.4%}",
        )
        for won in Winner
    ]
    data = {won.label: chances[won] for won in Winner}
    return Answer(
        {**data, "edges": {won.label: edges[won] for won in Winner}},
        table(("winner", "chance", "pays", "edge"), rows),
    )
