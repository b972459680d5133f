"""Plays games with a `Circuit`: the game model deals, and this gives its events their clocks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from blackjack_lab.importer.circuit import Circuit, State
from blackjack_lab.importer.games import Trial, trials
from blackjack_lab.importer.ports import seat_inputs
from blackjack_models.events import Bet, Card, Choice, NewHand, Settlement, View
from blackjack_models.hands import Cards, is_soft, total
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, COUNT_NAMES, RANK_NAMES
from blackjack_models.strategies import Strategy
from blackjack_tb.protocol import AT_BET, FOULS, IN_PLAY, Answer

# Where a slow or a large player's games are cut short.
MOST_CLOCKS = 250_000
MOST_GATE_CLOCKS = 200_000_000
# The inputs that mean nothing unless these others are high. At the table `balance` then shows
# other seats' chips, and `action` an old result, so here they carry junk.
VALID_WITH = {"balance": ("enable",), "action": ("enable", "balanceRdy")}


@dataclass(frozen=True)
class Question:
    hand: int  # counted from 1
    cards: tuple[int, ...]  # none at bet time
    view: View

    def __str__(self) -> str:
        if not self.cards:
            return f"at the bet of hand {self.hand}, with {self.view.balance} chips"
        held = " ".join(RANK_NAMES[card] for card in self.cards)
        points = f"{'soft ' if is_soft(self.cards) else ''}{total(self.cards)}"
        up_card = RANK_NAMES[self.view.dealerShow]
        return f"in hand {self.hand}, holding {held} ({points}) against {up_card}"


@dataclass(frozen=True)
class Decision:
    question: Question
    answer: Answer
    stake: int = 0  # the bet, cut to the balance
    clocks: range = field(default=range(0), compare=False)  # of the run, while it was asked


@dataclass
class Run:
    """One trial, from its reset."""

    trial: Trial
    inputs: list[int] = field(default_factory=list)  # these three have an item for each clock
    states: list[State] = field(default_factory=list)
    outputs: list[tuple[int, int]] = field(default_factory=list)  # pHit + 2 * pStand, and the bet
    decisions: list[Decision] = field(default_factory=list)


class Exercise:
    def __init__(self, circuit: Circuit, rules: Rules) -> None:
        self.circuit = circuit
        self.rules = rules
        self.widths = seat_inputs(rules)
        self.offsets = dict(
            zip(self.widths, accumulate(self.widths.values(), initial=0), strict=False)
        )
        self.step = circuit.compile(self.offsets)
        self._valid_with = {
            self.mask(name): sum(map(self.mask, flags)) for name, flags in VALID_WITH.items()
        }

    def pack(self, **inputs: int) -> int:
        return sum([value << self.offsets[name] for name, value in inputs.items()])

    def unpack(self, inputs: int, name: str) -> int:
        return inputs >> self.offsets[name] & (1 << self.widths[name]) - 1

    def mask(self, name: str) -> int:
        return (1 << self.widths[name]) - 1 << self.offsets[name]

    def junk_bits(self, inputs: int) -> int:
        """Which of a clock's inputs mean nothing."""
        return sum([bits for bits, flags in self._valid_with.items() if ~inputs & flags])

    def runs(self) -> Iterator[Run]:
        """Every trial in turn from one power-up, with a reset between."""
        budget = min(MOST_CLOCKS, MOST_GATE_CLOCKS // (len(self.circuit.gates) + 1))
        state = self.circuit.power_up
        for trial in trials(self.rules):
            run, state = self.run(trial, state, most_clocks=budget // 40 + 3000)
            yield run
            budget -= len(run.inputs)
            if budget < 0:
                return

    def run(self, trial: Trial, state: State, *, most_clocks: int) -> tuple[Run, State]:
        seat = _ClockedSeat(self, trial, state)
        seat.play(most_clocks)
        return seat.run, seat.state


class _ClockedSeat(Strategy):
    def __init__(self, exercise: Exercise, trial: Trial, state: State) -> None:
        super().__init__(trial.rules)
        self.exercise = exercise
        self.state = state
        self.run = Run(trial)
        self.game = trial.game(self)
        self.me = self.game.seats[trial.seat - 1]
        self.chance = Random(trial.number)
        self.enable = exercise.pack(enable=1)
        self.seen = self.served = 0  # the steady inputs, and those that come with `enable`
        self.hit = False  # it is owed a card

    def play(self, most_clocks: int) -> None:
        pack, me = self.exercise.pack, self.me.id
        self.look()
        self.idle(pack(reset=1))
        for event in self.run.trial.events(self.game):
            match event:
                case NewHand():
                    if len(self.run.inputs) > most_clocks:
                        return
                    self.seen &= ~self.exercise.mask("numHands")  # it changes a clock early
                    self.seen |= pack(numHands=self.game.view(self.me).numHands)
                    self.idle(pack(cgNewHand=1))
                    self.look()
                case Bet(player) | Choice(player) if player != me:
                    self.idle(0)
                case Card(player, card):
                    self.deal(card, mine=player == me)
                case Settlement(player, _, action, balance):
                    self.wait(0)
                    if player == me:
                        self.clock(pack(enable=1, balanceRdy=1, action=action, balance=balance))
                    else:
                        self.idle(pack(balanceRdy=1))

    def deal(self, card: int, *, mine: bool) -> None:
        self.wait(self.served if self.hit else 0)
        self.idle(self.exercise.pack(issued=1, card=card) | (self.served if mine else 0))
        self.look()
        cards = self.me.cards
        if mine and (len(cards) == 2 or total(cards) >= 21):
            self.idle(0)
        self.hit = False

    def look(self) -> None:
        view = self.game.view(self.me)
        counts = dict(zip(COUNT_NAMES, view.unseen, strict=True))
        pack = self.exercise.pack
        self.seen = pack(
            dealerShow=view.dealerShow, numHands=view.numHands, random=view.random, **counts
        )
        self.served = self.enable | pack(balance=view.balance)

    def wait(self, inputs: int) -> None:
        for _ in range(self.chance.choice((0, 0, 0, 1, 2))):
            self.idle(inputs)

    def idle(self, inputs: int) -> None:
        """A clock that is neither a question nor this seat's result."""
        self.clock(self.with_junk(inputs))

    def with_junk(self, inputs: int) -> int:
        junk = self.exercise.junk_bits(inputs)
        return inputs | junk & self.chance.getrandbits(junk.bit_length())

    def clock(self, inputs: int) -> tuple[int, int]:
        run = self.run
        run.inputs.append(self.seen | inputs)
        run.states.append(self.state)
        said, bet, self.state = self.exercise.step(self.state, run.inputs[-1])
        run.outputs.append((said, bet))
        return said, bet

    def ask(self, cards: Cards, view: View) -> Decision:
        first, asking = len(self.run.inputs), self.with_junk(self.served)
        for waited in range(ANSWER_LIMIT):
            said, bet = self.clock(asking)
            stuck = waited > 3 and self.state == self.run.states[-1]  # so it never will answer
            if said or stuck:
                break
        answer = (IN_PLAY if cards else AT_BET)[said]
        question = Question(self.game.hands_played + 1, tuple(cards), view)
        stake = min(bet, view.balance) if answer is Answer.BET else 0
        decision = Decision(question, answer, stake, range(first, len(self.run.inputs)))
        self.run.decisions.append(decision)
        self.hit = answer is Answer.HIT
        if not self.hit:
            self.idle(0)
        return decision

    def bet(self, view: View) -> int | None:
        decision = self.ask((), view)
        return None if decision.answer in FOULS else decision.stake

    def hits(self, cards: Cards, view: View) -> bool | None:
        return None if self.ask(cards, view).answer in FOULS else self.hit
