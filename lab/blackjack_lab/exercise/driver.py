"""The table's side of the seat protocol, for every lane at once."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from blackjack_lab.exercise.games import LONGEST_SCRIPT, Games
from blackjack_lab.exercise.hands import hand_tables
from blackjack_lab.exercise.question import Round
from blackjack_lab.exercise.seat import Inputs, Seat
from blackjack_lab.exercise.shoes import Noise, Shoes
from blackjack_lab.gates.machine import Values
from blackjack_models.rules import Rules
from blackjack_models.signals import COUNT_NAMES, MOST_NUM_HANDS, MOST_SEATS, RANDOM_BITS

PAUSES = (1, 2, 1, 3, 1, 2, 9)  # clocks that a late card or result is late by, round after round
HOUSE_CARDS = 3  # in a round; a lane whose house needs more misses the next question
_QUIET = dict.fromkeys(("reset", "cgNewHand", "enable", "issued", "card", "balanceRdy"), 0)


class Driver:
    """Plays `games` with the first of `seats`. The others get the same inputs, to be compared.

    Each step is given the lanes that it is for, and the other lanes get no clock. So each lane
    sees an ordinary table, and no lane waits for another's hand to end.

    At a real table `balance` and `action` show other seats' values when they aren't this one's, so
    here they then carry junk. The other seats bet, and take one card if they are below 17.
    """

    def __init__(
        self, rules: Rules, games: Games, seats: Sequence[Seat], *, endless: bool = False
    ) -> None:
        """With `endless`, a lane that has played all its games begins them again with new cards."""
        self.rules, self.games, self.seats, self.endless = rules, games, seats, endless
        self.tables = hand_tables(rules)
        self.noise = Noise(games.seed[0])
        self.shoes = Shoes(rules, games.lanes)
        self.lane = np.arange(games.lanes)
        zeros = np.zeros(games.lanes, np.int64)

        self.games_begun = self.questions = self.hand = self.chips = self.stake = zeros
        self.game = games.of_rows(zeros)  # the one that each lane is in
        self.scripted = zeros > 0  # this hand is the game's script
        self.mine = self.house = self.held = zeros  # the kinds of two hands, and how many cards
        self.others = np.zeros((2, MOST_SEATS - 1, games.lanes), np.uint8)  # before, and after
        self.cards = np.zeros((games.lanes, LONGEST_SCRIPT), np.uint8)
        self.shown: dict[str, Values] = {"dealerShow": zeros, "numHands": zeros}
        self.pause = 0
        # Where in the noise each is taken from, and its width.
        noisy = {"random": (0, RANDOM_BITS), "action": (30, 2), "balance": (0, rules.chip_bits)}
        read = {name for seat in seats for name in seat.reads}
        self.noisy_ports = {name: bits for name, bits in noisy.items() if name in read}  # for speed

    def play(self) -> Iterator[Round]:
        starting = np.ones(self.games.lanes, bool)
        betting = in_turn = drawing = ~starting
        for number in count():
            self.pause = PAUSES[number % len(PAUSES)]
            if not self.endless:
                starting = starting & (self.games_begun < len(self.games.seed))
            betting = betting | starting
            if not (betting | in_turn | drawing).any():
                return
            self._new_game(starting)
            self._new_hand(betting)
            yield (asked := self._ask(number, starting, betting, in_turn))

            hit = asked.hits()
            self._clock(betting)  # after a stand, the very next clock may show the hole card
            self.stake = np.where(betting, asked.stakes(), self.stake)
            out_of_questions = self.questions >= self.game.most_questions
            script_is_over = self.scripted & ~betting & ~(hit & (self._next_in_script() > 0))
            going = asked.asked & ~out_of_questions & ~script_is_over

            self._deal_opening(going & betting)
            self._deal_mine(going & hit, after_hit=True)
            in_turn = going & (self.stake > 0) & (betting | hit) & self.tables.may_hit[self.mine]
            finishing = going & ~in_turn & ~self.scripted
            self._others_play(finishing, self.others[1], self.game.after)
            self._clock(self._late(finishing))
            finishing |= drawing
            drawing = self._house_draws(finishing)
            self._settle(finishing & ~drawing)

            has_chips = (self.chips > 0) & (self.chips < self.rules.most_chips)
            betting = finishing & ~drawing & has_chips & (self.hand < self.game.hands)
            starting = (asked.asked | finishing) & ~(in_turn | drawing | betting)

    def _new_game(self, lanes: Values) -> None:
        if not lanes.any():
            return
        self.games_begun = self.games_begun + lanes
        self.game = self.games.of_rows((self.games_begun - 1) % len(self.games.seed))
        self.chips = np.where(lanes, self.game.chips, self.chips)
        self.hand, self.questions = self.hand * ~lanes, self.questions * ~lanes
        self._show(lanes, numHands=np.minimum(self.game.hands, MOST_NUM_HANDS))
        self._clear_table(lanes, refill=lanes)
        self._clock(lanes, reset=1)

    def _new_hand(self, lanes: Values) -> None:
        self._show(lanes, numHands=np.minimum(self.game.hands - self.hand, MOST_NUM_HANDS))
        self._clock(lanes, cgNewHand=1)
        self.hand = self.hand + lanes
        self.scripted = self.hand == self.game.scripted_hand
        self._clear_table(lanes, refill=lanes & self.shoes.refill_due)
        for _, seated in self._neighbours(lanes, self.game.before):
            self._clock(seated)  # its bet

    def _clear_table(self, lanes: Values, *, refill: Values) -> None:
        kept = ~lanes  # the rest become 0, which is also the kind of an empty hand
        self.mine, self.house, self.held = self.mine * kept, self.house * kept, self.held * kept
        self.others *= kept
        self.cards[np.flatnonzero(lanes)] = 0
        self._show(lanes, dealerShow=0)
        self.noise.stir(refill)
        self.shoes.refill(refill, self.noise)
        self._move_on(lanes)

    def _ask(self, number: int, starting: Values, betting: Values, in_turn: Values) -> Round:
        asked = betting | in_turn
        self.questions = self.questions + asked
        inputs = self._inputs(enable=1)
        return Round(
            number=number,
            asked=asked,
            starting=starting,
            betting=betting,
            scripted=self.scripted,
            hand=self.hand,
            kind=self.mine,
            cards=self.cards,
            dealerShow=self.shown["dealerShow"],
            balance=self.chips,
            numHands=self.shown["numHands"],
            unseen=self.shoes.unseen,
            answers=[seat.ask(asked, inputs) for seat in self.seats],
        )

    def _deal_opening(self, lanes: Values) -> None:
        for _, seated in self._neighbours(lanes, self.game.after):
            self._clock(seated)  # its bet
        playing = lanes & (self.stake > 0)
        if self.rules.hole_card:
            self._deal_round(lanes, playing, cards=1)
            self._deal_up_card(lanes)
            self._deal_round(lanes, playing, cards=1)
            self._clock(lanes)  # the hole card is drawn
        else:
            self._deal_round(lanes, playing, cards=2)
            self._deal_up_card(lanes)
        self._others_play(lanes, self.others[0], self.game.before)

    def _deal_round(self, lanes: Values, playing: Values, *, cards: int) -> None:
        self._deal_others(lanes, self.others[0], self.game.before, cards)
        for _ in range(cards):
            self._deal_mine(playing, after_hit=False)
        self._deal_others(lanes, self.others[1], self.game.after, cards)

    def _deal_others(self, lanes: Values, kinds: Values, how_many: Values, cards: int) -> None:
        for seat, seated in self._neighbours(lanes, how_many):
            for _ in range(cards):
                kinds[seat] = self.tables.after(kinds[seat], self._deal(seated))

    def _others_play(self, lanes: Values, kinds: Values, how_many: Values) -> None:
        for seat, seated in self._neighbours(lanes, how_many):
            self._clock(seated)  # its answer
            card = self._deal(seated & self.tables.house_hits[kinds[seat]])
            kinds[seat] = self.tables.after(kinds[seat], card)

    def _deal_up_card(self, lanes: Values) -> None:
        card = self._deal(lanes, scripted=self.game.script[:, 0])
        self.house = self.tables.after(self.house, card)
        self._show(lanes, dealerShow=card)

    def _deal_mine(self, lanes: Values, *, after_hit: bool) -> None:
        if not lanes.any():
            return
        self._clock(self._late(lanes), self.pause, enable=int(after_hit))
        card = self._issue(lanes, self._next_in_script(), enable=1)
        self.cards.put(self.lane * LONGEST_SCRIPT + self.held, card)
        self.held = self.held + lanes
        self.mine = self.tables.after(self.mine, card)
        if after_hit:
            self._clock(lanes & ~self.tables.may_hit[self.mine])  # `enable` falls

    def _house_draws(self, lanes: Values) -> Values:
        """The lanes in which it is still not done. To wait for those would take a third longer."""
        tables = self.tables
        must_draw = tables.house_must_draw[self.mine]
        if not self.rules.house_always_draws:
            must_draw |= tables.house_must_draw[self.others].any(axis=(0, 1))
        for _ in range(HOUSE_CARDS):
            self.house = tables.after(self.house, self._issue(lanes, None, enable=0))
            lanes = lanes & must_draw & tables.house_hits[self.house]
        return lanes

    def _settle(self, lanes: Values) -> None:
        tables = self.tables
        self._clock(self._late(lanes), self.pause)
        for _, seated in self._neighbours(lanes, self.game.before):
            self._clock(seated, balanceRdy=1)
        action = tables.result[self.mine, self.house]
        won = lanes * self.stake * tables.pays[action] // tables.per
        self.chips = np.minimum(self.chips + won, self.rules.most_chips)
        self._clock(lanes & (self.stake > 0), enable=1, balanceRdy=1, action=action)
        for _, seated in self._neighbours(lanes, self.game.after):
            self._clock(seated, balanceRdy=1)

    def _deal(self, lanes: Values, scripted: Values | None = None) -> Values:
        """A card to someone else."""
        self._clock(self._late(lanes))
        return self._issue(lanes, scripted, enable=0)

    def _issue(self, lanes: Values, scripted: Values | None, *, enable: int) -> Values:
        """The card of each lane, or 0."""
        if not lanes.any():
            return lanes.astype(np.uint8)
        card = self.shoes.top()
        if scripted is not None and self.scripted.any():
            card = np.where(self.scripted, scripted, card)
        card = card * lanes
        self._clock(lanes, issued=1, card=card, enable=enable)
        self.shoes.take(card)
        self._move_on(lanes, card)
        return card

    def _next_in_script(self) -> Values:
        script = self.game.script
        cards: Values = script[self.lane, 1 + self.held] if self.scripted.any() else script[:, -1]
        return cards

    def _neighbours(self, lanes: Values, how_many: Values) -> Iterator[tuple[int, Values]]:
        """Each seat on one side, and the lanes where it plays. All sit a scripted hand out."""
        seated = how_many * (lanes & ~self.scripted)
        return ((seat, seated > seat) for seat in range(seated.max()))

    def _late(self, lanes: Values) -> Values:
        late: Values = lanes & self.game.delays
        return late & (self.noise.bits(RANDOM_BITS, 3) < 3) if late.any() else late

    def _move_on(self, lanes: Values, card: Values | int = 0) -> None:
        """What changes at each hand and each card."""
        self.noise.stir(lanes, card)
        self.shown.update(zip(COUNT_NAMES, self.shoes.unseen, strict=True))
        for name, bits in self.noisy_ports.items():
            self.shown[name] = self.noise.bits(*bits)

    def _show(self, lanes: Values, **ports: Values | int) -> None:
        for name, value in ports.items():
            self.shown[name] = np.where(lanes, value, self.shown[name])

    def _inputs(self, **ports: Values | int) -> Inputs:
        own = {"balance": self.chips} if ports.get("enable") else {}
        return {**_QUIET, **self.shown, **own, **ports}

    def _clock(self, lanes: Values, clocks: int = 1, **ports: Values | int) -> None:
        if lanes.any():
            inputs = self._inputs(**ports)
            for seat in self.seats:
                seat.clock(lanes, inputs, clocks)
