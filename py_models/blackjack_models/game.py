"""The game model: the whole game with no clock, written from the rules alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from blackjack_models import chips, hands
from blackjack_models.events import (
    Bet,
    Card,
    Choice,
    Event,
    GameOver,
    HandOver,
    NewHand,
    Settlement,
    Standing,
    View,
)
from blackjack_models.rules import Rules
from blackjack_models.shoe import ListedCards, OutOfCards, RandomCards, Shoe
from blackjack_models.signals import HOUSE, RANKS, Action, Ending
from blackjack_models.strategies import Strategy
from blackjack_models.streams import Streams


@dataclass
class _Seat:
    id: int
    strategy: Strategy
    chips: int
    stake: int = 0
    cards: list[int] = field(default_factory=list)
    results: Counter[Action] = field(default_factory=Counter)
    fouls: int = 0


class Game:
    """One game. Its cards come from `streams`, or from `cards` if there is a fixed list."""

    def __init__(
        self,
        rules: Rules,
        strategies: Sequence[Strategy],
        streams: Streams,
        cards: Sequence[int] | None = None,
    ) -> None:
        rules.check_seats(len(strategies))
        self.rules = rules
        self.streams = streams
        self.source = RandomCards(streams) if cards is None else ListedCards(cards)
        self.shoe = Shoe(rules)
        self.unseen = dict.fromkeys(RANKS, rules.cards_per_rank)
        self.seats = [
            _Seat(id, strategy, rules.starting_chips) for id, strategy in enumerate(strategies, 1)
        ]
        self.house: list[int] = []
        self.hands_played = 0

    @property
    def cards_listed(self) -> int:
        """How many cards have been taken from the fixed list."""
        return self.source.drawn if isinstance(self.source, ListedCards) else 0

    def play(self) -> Iterator[Event]:
        """Every event of the game, ending with `GameOver`."""
        ended = Ending.NONE
        try:
            while not ended:
                yield from self._hand()
                self.hands_played += 1
                balances = [seat.chips for seat in self.seats]
                ended = chips.ending(self.rules, balances, self.hands_played)
        except OutOfCards:
            ended = Ending.CARDS
        yield GameOver(ended, self._standings())

    def _hand(self) -> Iterator[Event]:
        yield self._new_hand()
        for seat in self.seats:
            if seat.chips:
                yield self._bet(seat)
        playing = [seat for seat in self.seats if seat.stake]

        hole = None
        if self.rules.hole_card:
            yield from (self._deal(seat.id, seat.cards) for seat in playing)
            yield self._deal(HOUSE, self.house)
            yield from (self._deal(seat.id, seat.cards) for seat in playing)
            hole = self.source.draw(self.shoe)
        else:
            yield from (self._deal(seat.id, seat.cards) for seat in playing for _ in range(2))
            yield self._deal(HOUSE, self.house)

        for seat in playing:
            yield from self._turn(seat)

        yield self._deal(HOUSE, self.house, hole)
        if hands.house_must_draw(self.rules, (seat.cards for seat in playing)):
            while hands.house_hits(self.rules, self.house):
                yield self._deal(HOUSE, self.house)
        yield HandOver(hands.total(self.house))

        for seat in playing:
            action = hands.result(self.rules, seat.cards, self.house)
            seat.chips = chips.settle(self.rules, seat.chips, seat.stake, action)
            seat.results[action] += 1
            seat.strategy.settle(action, seat.stake)
            yield Settlement(seat.id, hands.total(seat.cards), action, seat.chips)

    def _new_hand(self) -> NewHand:
        refill = self.shoe.refill_due
        if refill:
            self.shoe.refill()
            self.unseen = dict(self.shoe.left)
        self.house = []
        for seat in self.seats:
            seat.stake, seat.cards = 0, []
        self.streams.step_noise()
        return NewHand(refill)

    def _bet(self, seat: _Seat) -> Bet:
        view = self.view(seat)
        bet = seat.strategy.bet(view)
        seat.fouls += bet is None
        seat.stake = min(bet or 0, seat.chips)
        return Bet(seat.id, seat.stake, bet is None, view)

    def _turn(self, seat: _Seat) -> Iterator[Event]:
        while hands.total(seat.cards) < 21:
            view = self.view(seat)
            hit = seat.strategy.hits(seat.cards, view)
            seat.fouls += hit is None
            yield Choice(seat.id, bool(hit), hit is None, view)
            if not hit:
                break
            yield self._deal(seat.id, seat.cards)

    def _deal(self, player: int, cards: list[int], hole: int | None = None) -> Card:
        """Turn up the hole card if there is one, else a new card."""
        rank = hole or self.source.draw(self.shoe)
        cards.append(rank)
        self.unseen[rank] -= 1
        self.streams.step_noise()
        return Card(player, rank)

    def view(self, seat: _Seat) -> View:
        """What one of `seats` sees now."""
        return View(
            dealerShow=self.house[0] if self.house else 0,
            unseen=tuple(self.unseen.values()),
            numHands=chips.hands_left(self.rules, self.hands_played),
            random=self.streams.random,
            balance=seat.chips,
        )

    def _standings(self) -> tuple[Standing, ...]:
        ranks = chips.ranks([seat.chips for seat in self.seats])
        standings = []
        for seat, rank in zip(self.seats, ranks, strict=True):
            counts = [*(seat.results[action] for action in Action), seat.fouls]
            tallies = (chips.tally(self.rules, count) for count in counts)
            standings.append(Standing(seat.chips, rank, *tallies))
        return tuple(standings)
