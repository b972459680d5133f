"""`blackjack odds` and its verbs."""

import json
import re
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from blackjack_lab import display
from blackjack_lab.cli import odds_report as report
from blackjack_lab.cli import options
from blackjack_models.baccarat.signals import DEFAULT_DECKS
from blackjack_models.card_list import CardList
from blackjack_models.errors import InputError, quote, whole_number
from blackjack_models.rules import CHIP_LIMIT, MOST_DECKS

if TYPE_CHECKING:
    from blackjack_models.odds.table import Odds

FEWEST_DRAWS = 10_000  # with fewer, a batch's share of a rare score is too lumpy for a t-test
MOST_DRAWS = 10_000_000

Hand = Annotated[str, Argument(metavar="HAND", help="Cards, such as A,3,A.")]
UpCard = Annotated[str, Argument(metavar="UPCARD", help="The house's card, such as K.")]
Seen = Annotated[str, Option(metavar="CARDS", help="Other cards that have left the shoe.")]
Decks = Annotated[str, Option(metavar="N", help=f"1 to {MOST_DECKS}.")]

app = typer.Typer(
    help="Exact odds: the paper's four models, this table, and baccarat.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command()
def draw(
    hand: Hand,
    simulate: Annotated[
        str | None, Option(metavar="N", help="Also draw N times, and t-test the outcome.")
    ] = None,
    seed: options.Seed = "1",
    as_json: options.Json = False,
) -> None:
    """The paper: a hand's score after one more card."""
    from blackjack_models.odds import paper

    cards, number = _cards("the hand", hand), options.parse_seed(seed)
    exact = paper.draw(cards)
    if simulate is None:
        _print(report.draw(cards, exact), as_json)
        return

    from blackjack_models.odds import sampling

    draws = whole_number("--simulate", simulate, FEWEST_DRAWS, MOST_DRAWS)
    test = sampling.t_test(sampling.simulate(cards, draws, number), exact)
    _print(report.simulated_draw(cards, exact, test, draws=draws, seed=number), as_json)
    raise typer.Exit(0 if test.passed else 1)


@app.command()
def duel(first: Hand, second: Hand, as_json: options.Json = False) -> None:
    """The paper: two known hands, each of which may take a card."""
    from blackjack_models.odds import paper

    hands = _cards("the first hand", first), _cards("the second hand", second)
    _print(report.duel(*hands, paper.duel(*hands)), as_json)


@app.command()
def decide(hand: Hand, as_json: options.Json = False) -> None:
    """The paper: draw or stand, against two unknown cards."""
    from blackjack_models.odds import paper

    cards = _cards("the hand", hand)
    _print(report.decide(cards, paper.decide(cards)), as_json)


@app.command()
def dealer(
    hand: Hand,
    bets: Annotated[
        list[str], Argument(metavar="BET:HAND...", help="Finished hands, such as 200:A,6,4.")
    ],
    as_json: options.Json = False,
) -> None:
    """The paper: the dealer against finished hands with bets."""
    from blackjack_models.odds import paper

    cards = _cards("the dealer's hand", hand)
    _print(report.dealer(cards, paper.dealer(cards, list(map(_bet, bets)))), as_json)


@app.command()
def house(
    up_card: UpCard, rules: options.Rules = "ece552", seen: Seen = "", as_json: options.Json = False
) -> None:
    """This table: how the house's hand ends under an up-card."""
    card = _card(up_card)
    _print(report.house(card, _odds(rules, seen).house(card)), as_json)


@app.command()
def advise(
    hand: Hand,
    up_card: UpCard,
    rules: options.Rules = "ece552",
    seen: Seen = "",
    as_json: options.Json = False,
) -> None:
    """This table: the value of hitting and of standing."""
    cards, card = _cards("the hand", hand), _card(up_card)
    _print(report.advise(cards, card, _odds(rules, seen).advise(cards, card)), as_json)


@app.command()
def chart(rules: options.Rules = "ece552", seen: Seen = "", as_json: options.Json = False) -> None:
    """This table: the best hit/stand chart."""
    _print(report.chart(_odds(rules, seen).chart()), as_json)


@app.command()
def edge(
    player: Annotated[
        str | None,
        Argument(metavar="[PLAYER]", help="A built-in that bets flat and doesn't count."),
    ] = None,
    rules: options.Rules = "ece552",
    seen: Seen = "",
    as_json: options.Json = False,
) -> None:
    """This table: the mean gain of best play, or of a player."""
    odds = _odds(rules, seen)
    if player is None:
        _print(report.edge("Best play", odds.edge()), as_json)
        return

    from blackjack_models.odds.players import fixed_play
    from blackjack_tb.roster import parse_seat

    bet, policy = fixed_play(player, parse_seat(player).model(odds.rules))
    value = odds.edge(policy, bet=bet)
    _print(report.player_edge(player, value, bet, odds.rules.blackjack_pays), as_json)


@app.command()
def baccarat(decks: Decks = str(DEFAULT_DECKS), as_json: options.Json = False) -> None:
    """Baccarat: the chance of each winner, and each bet's edge."""
    from blackjack_models.odds import baccarat

    chances = baccarat.chances(whole_number("--decks", decks, 1, MOST_DECKS))
    _print(report.baccarat(chances, baccarat.edges(chances)), as_json)


def _odds(rules: str, seen: str) -> "Odds":
    from blackjack_models.odds.table import Odds
    from blackjack_models.rules_file import load_rules

    return Odds(load_rules(rules), _cards("--seen", seen) if seen.strip() else ())


def _cards(name: str, text: str) -> tuple[int, ...]:
    if re.fullmatch(r"1[4-9]|2[01]", text):
        raise InputError(f"{name}: give cards, such as 10,6, and not a total")
    try:
        return CardList.parse(text, name=name).ranks
    except InputError as error:  # a line and a column would only puzzle
        raise InputError(re.sub(r":\d+:\d+:", ":", str(error), count=1)) from None


def _card(text: str) -> int:
    first, *more = _cards("the up-card", text)
    if more:
        raise InputError(f"the up-card is one card, not {quote(text)}")
    return first


def _bet(text: str) -> tuple[int, tuple[int, ...]]:
    bet, colon, hand = text.partition(":")
    if not colon:
        raise InputError(f"{quote(text)} has no bet; write BET:HAND, such as 200:A,6,4")
    chips = whole_number(f"the bet in {quote(text)}", bet, 1, CHIP_LIMIT)
    return chips, _cards(f"the hand in {quote(text)}", hand)


def _print(answer: report.Answer, as_json: bool) -> None:
    if as_json:
        print(json.dumps(answer.data, default=float))
    else:
        display.say(answer.lines)
