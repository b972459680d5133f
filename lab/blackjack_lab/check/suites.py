"""The games that every player is asked to play. They never change, so a verdict repeats."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from blackjack_lab.check.scoreboard import Reference, Scoreboard
from blackjack_lab.exercise.games import LONGEST_SCRIPT, Games, random_games, spread_balances
from blackjack_lab.exercise.hands import EMPTY, hand_tables
from blackjack_lab.exercise.seat import CompiledPlayer
from blackjack_lab.gates.machine import Values
from blackjack_models.rules import Rules
from blackjack_models.signals import KING, MOST_NUM_HANDS, RANKS

RANDOM_HANDS = 1_000_000
RANDOM_LANES = 8192  # few enough that each plays a whole game of 100 hands
CROWDED_ROUNDS = 24
MOST_BALANCES = 1 << 17
OPENING_LANES, OPENING_ROUNDS = 1024, 130


@dataclass(frozen=True)
class _Opening:
    """The start of a game, up to a hand that the player bets on."""

    games: Games  # of one lane
    hand: int
    unseen: Values  # by rank


def every_hand(scoreboard: Scoreboard) -> None:
    """Every set of cards that the player can be led to hold, against every up-card.

    It is asked about all hands of two cards. Each hand that it hits is dealt again with every
    card that could come next, and so on until it hits no more.
    """
    if not (opening := _find_opening(scoreboard)):
        return
    scripts = np.array(RANKS, np.uint8)[:, None]  # the up-card, and then the player's cards
    scripts = _with_each_card(scoreboard.rules, scripts, opening.unseen)
    while len(scripts := _with_each_card(scoreboard.rules, scripts, opening.unseen)):
        scripts = _two_orders_of_each(scripts[_hits_last(scoreboard, opening, scripts)])


def _find_opening(scoreboard: Scoreboard) -> _Opening | None:
    """Most players bet on the first hand, but one may wait for its chips or the shoe to suit."""
    games = random_games(scoreboard.rules, OPENING_LANES, rows=1, first_seed=0)
    for asked in islice(scoreboard.play(games), OPENING_ROUNDS):
        if (lanes := np.flatnonzero(asked.stakes())).size:
            lane = lanes[asked.unseen[:, lanes].sum(axis=0).argmax()]
            return _Opening(games.of_lanes([lane]), int(asked.hand[lane]), asked.unseen[:, lane])
    return None


def _with_each_card(rules: Rules, scripts: Values, unseen: Values) -> Values:
    """Each script one card longer, wherever the shoe has that card and a question follows."""
    ranks = np.tile(np.array(RANKS, np.uint8), len(scripts))[:, None]
    longer = np.hstack([scripts.repeat(len(RANKS), axis=0), ranks])
    in_shoe = (longer == ranks).sum(axis=1) <= unseen[ranks[:, 0] - 1]
    in_shoe &= unseen[longer[:, 0] - 1] > 0
    tables, kinds = hand_tables(rules), np.full(len(longer), EMPTY)
    for cards in longer.T[1:]:
        kinds = tables.after(kinds, cards)
    askable: Values = longer[in_shoe & tables.may_hit[kinds]]
    return askable


def _hits_last(scoreboard: Scoreboard, opening: _Opening, scripts: Values) -> Values:
    """Whether the player hits when it holds the whole of each script."""
    padded = np.pad(scripts, ((0, 0), (0, LONGEST_SCRIPT - scripts.shape[1])))
    games = opening.games.of_lanes([0] * len(scripts))
    hits = np.zeros(len(scripts), bool)
    for asked in scoreboard.play(games.changed(scripted_hand=opening.hand, script=padded)):
        holds_all = asked.scripted & (asked.cards[:, scripts.shape[1] - 2] > 0)
        hits |= holds_all & asked.hits()
    return hits


def _two_orders_of_each(scripts: Values) -> Values:
    """Of those with the same cards, the one with its low cards soonest and the one with its high.

    Any card may come next, so a longer hand has two orders for each rank that it can end with.
    """
    # A number with a digit for each rank, which is how many of it are held.
    digits = np.int64(LONGEST_SCRIPT - 2) ** np.arange(KING)
    keys = digits[scripts[:, 1:] - 1].sum(axis=1) * KING + scripts[:, 0] - 1
    _, first = np.unique(keys, return_index=True)  # the scripts are in ascending order
    _, from_the_end = np.unique(keys[::-1], return_index=True)
    kept: Values = scripts[np.union1d(first, len(keys) - 1 - from_the_end)]
    return kept


def every_balance(scoreboard: Scoreboard) -> None:
    """A game's first hand with each number of chips."""
    rules = scoreboard.rules
    chips = spread_balances(rules, min(rules.most_chips - 1, MOST_BALANCES))
    games = Games.plain(rules, len(chips), first_seed=1 << 20).changed(chips=chips)
    for asked in scoreboard.play(games):
        if not (asked.asked & (asked.hand == 1)).any():
            return


def random_hands(rules: Rules, player: CompiledPlayer, like: Reference | None) -> Scoreboard:
    """Whole games, at a table with no other seat and no delays, which would treble the clocks.

    They have a scoreboard of their own, so that another process can play them.
    """
    scoreboard, hands = Scoreboard(rules, player, like), 0
    games = random_games(rules, RANDOM_LANES, rows=8, first_seed=2 << 20)
    for asked in scoreboard.play(games.changed(delays=False), endless=True):
        hands += int(asked.betting.sum())
        if hands >= RANDOM_HANDS + games.lanes or scoreboard.has_fouled:  # the last have just begun
            break
    return scoreboard


def full_tables(scoreboard: Scoreboard) -> None:
    """The first hands of games with up to six seats."""
    games = random_games(scoreboard.rules, RANDOM_LANES // 8, rows=2, first_seed=3 << 20)
    games = games.in_company(scoreboard.rules, np.random.default_rng(2))
    for asked in scoreboard.play(games, endless=True):
        if asked.number == CROWDED_ROUNDS:
            return


def every_count_of_hands(scoreboard: Scoreboard) -> None:
    """Short games, for any count of hands left that no whole game has lasted to.

    They come only then, because a player may count the hands itself, from the rules' number.
    """
    rules = scoreboard.rules
    counts = np.arange(1, min(rules.hands or 0, MOST_NUM_HANDS) + 1)
    missed = counts[~scoreboard.bet_with_hands_left[counts]]
    if missed.size:
        hands = missed.repeat(256)
        games = random_games(rules, len(hands), rows=1, first_seed=4 << 20)
        list(scoreboard.play(games.changed(hands=hands, most_questions=4)))
