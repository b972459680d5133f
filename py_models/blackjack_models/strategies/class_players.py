"""The smart players that the class proposed. docs/players.md describes them."""

from fractions import Fraction

from blackjack_models.errors import InputError, check_range
from blackjack_models.events import View
from blackjack_models.hands import Cards, high_value, is_soft, total
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS, TEN, Action, SpreadMode
from blackjack_models.strategies import Flat, Strategy

WINS = (Action.WIN, Action.BLACKJACK)

# Against up-cards 2 to 10, then the ace. It hits any total below these and stands on any above.
HARD_CHART = {
    12: "HHSSSHHHHH",
    13: "SSSSSHHHHH",
    14: "SSSSSHHHHH",
    15: "SSSSSHHHHH",
    16: "SSSSSHHHHH",
}
SOFT_CHART = {18: "SSSSSSSHHH"}


def chart_hits(cards: Cards, up_card: int) -> bool:
    chart, points = SOFT_CHART if is_soft(cards) else HARD_CHART, total(cards)
    if points not in chart:
        return points < min(chart)
    return chart[points][max(high_value(up_card) - 2, 0)] == "H"  # no card reads as a 2


def cards_that_fit(cards: Cards, view: View) -> int:
    room = 21 - total(cards)
    counts = zip(RANKS, view.unseen, strict=True)
    return sum(count for rank, count in counts if min(rank, TEN) <= room)


def blackjack_chance(unseen: tuple[int, ...]) -> Fraction:
    aces, tens, cards = unseen[0], sum(unseen[TEN - 1 :]), sum(unseen)
    return Fraction(2 * aces * tens, max(cards * (cards - 1), 1))


class Martingale(Strategy):
    next_bet = 1

    def bet(self, view: View) -> int:
        return self.next_bet

    def settle(self, action: int, stake: int) -> None:
        if action in WINS:
            self.next_bet = 1
        elif action == Action.LOSE:
            self.next_bet = min(2 * stake, self.rules.most_chips)

    def hits(self, cards: Cards, view: View) -> bool:
        points = total(cards)
        if 13 <= points <= 18:
            return not points > high_value(view.dealerShow) + 10
        return points <= 12


class Chart(Flat):
    def hits(self, cards: Cards, view: View) -> bool:
        return chart_hits(cards, view.dealerShow)


class Spread(Strategy):
    bet_clocks = 3

    def __init__(
        self, rules: Rules, *, base: int = 2, high: int = 6, low: int = 15, safe: int = 30
    ) -> None:
        super().__init__(rules)
        if safe < low:
            raise InputError(f"safe ({safe}) must be at least low ({low})")
        self.bets = {SpreadMode.BASE: base, SpreadMode.RAISED: high, SpreadMode.CAREFUL: 1}
        self.low, self.safe = low, safe
        self.usual_chance = blackjack_chance((rules.cards_per_rank,) * len(RANKS))
        self.mode = SpreadMode.BASE

    def bet(self, view: View) -> int:
        if view.balance < (self.safe if self.mode == SpreadMode.CAREFUL else self.low):
            self.mode = SpreadMode.CAREFUL
        elif blackjack_chance(view.unseen) > self.usual_chance:
            self.mode = SpreadMode.RAISED
        else:
            self.mode = SpreadMode.BASE
        return min(self.bets[self.mode], self.rules.most_chips)

    def hits(self, cards: Cards, view: View) -> bool:
        return chart_hits(cards, view.dealerShow)

    def ports(self) -> dict[str, int]:
        return {"mode": self.mode}


class Upcard(Flat):
    def hits(self, cards: Cards, view: View) -> bool:
        points = total(cards)
        return not (points > 17 or (points > 13 and high_value(view.dealerShow) < 7))


class Counter(Flat):
    play_clocks = 2

    def hits(self, cards: Cards, view: View) -> bool:
        if 16 <= total(cards) < 20:
            return cards_that_fit(cards, view) >= sum(view.unseen) / 2
        return total(cards) < 16


class Watcher(Strategy):
    bet_clocks = 1
    play_clocks = 2

    def __init__(
        self,
        rules: Rules,
        *,
        bet: int = 1,
        favour: int = 45,
        after: int = 20,
        watch: int = 35,
        quit: int = 25,
    ) -> None:
        super().__init__(rules)
        for name, percent in (("favour", favour), ("watch", watch), ("quit", quit)):
            check_range(name, percent, 0, 100)
        if quit > watch:
            raise InputError(f"quit ({quit}) must be at most watch ({watch})")
        self.flat_bet = min(bet, rules.most_chips)
        self.favour, self.watch, self.quit = (Fraction(n, 100) for n in (favour, watch, quit))
        self.after = max(after, 1)
        self.played = self.won = 0
        self.rested = False

    def bet(self, view: View) -> int:
        share = Fraction(self.won, self.played) if self.played >= self.after else 1
        self.rested = share < self.quit or (share < self.watch and not self.rested)
        return 0 if self.rested else self.flat_bet

    def settle(self, action: int, stake: int) -> None:
        if self.played < (1 << self.rules.tally_bits) - 1:
            self.played += 1
            self.won += action in WINS

    def hits(self, cards: Cards, view: View) -> bool:
        return total(cards) < 17 or cards_that_fit(cards, view) > self.favour * sum(view.unseen)


class Streak(Strategy):
    next_bet = 1

    def bet(self, view: View) -> int:
        return self.next_bet

    def settle(self, action: int, stake: int) -> None:
        if action in WINS:
            self.next_bet = stake + 1
        elif action == Action.LOSE:
            self.next_bet = max(stake - 1, 1)

    def hits(self, cards: Cards, view: View) -> bool:
        return total(cards) < 18


class Improver(Flat):
    play_clocks = 2

    def hits(self, cards: Cards, view: View) -> bool:
        now, votes = total(cards), 0
        for rank, count in zip(RANKS, view.unseen, strict=True):
            then = total([*cards, rank])
            score = then if then <= 21 else 0
            votes += count * ((score > now) - (score < now))
        return votes > 0
