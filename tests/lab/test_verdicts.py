"""Players that differ from their reference only rarely, and what `check` asks to find them."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from blackjack_lab.check import check_player, reference, suites
from blackjack_lab.check.scoreboard import Scoreboard
from blackjack_lab.entrants import Entrant
from blackjack_lab.importer import prepare_tools
from blackjack_models.hands import total
from blackjack_models.rules import ECE552
from blackjack_models.signals import RANKS

CASES = Path(__file__).parent / "cases/verdicts"
HIT, WAGER = "wire hit = total < 17;", "wire [9:0] wager = 1;"
PORTS = (
    "input reset,",
    "input reset, input [9:0] balance, input [6:0] numHands, input [1:0] action,",
)
long = pytest.mark.long


def entrant(player):
    if isinstance(player, str):
        return Entrant(player)
    prepare_tools([player])
    return Entrant(player.name, player)


def check(file, like=None, rules=ECE552):
    model = like and reference(entrant(like), rules)
    return check_player(entrant(file), rules, model)


def counter(name, *, cleared_by, counts):
    return f"reg [7:0] {name}; always @(posedge clock) if ({cleared_by}) {name} <= 0; else if ({counts}) {name} <= {name} + 1;"


@pytest.mark.parametrize(
    ("file", "like", "says"),
    [
        ("v_hand_of_6.v", "basic", r"holding (\w+ ){7}\(.*it hits, and basic stands"),
        pytest.param("large_stands12.v", "basic", r"\(12\) against 2, it stands, and basic hits", marks=long),
        pytest.param("fast_hits20.v", CASES / "slowok.v", r"\(20\) against 6, it hits, and slowok.v stands", marks=long),
        pytest.param("stu_gt75.v", CASES / "ref_ge75.v", "with 75 chips, it bets 1, and ref_ge75.v bets 5", marks=long),
        ("v_reset_active_low.v", None, "held in reset.*sum.*polarity.*active high"),
        ("silent.v", None, "a foul.*no answer within 255 clocks"),
        pytest.param("sitout.v", None, "it bet 0 on every hand", marks=long),
    ],
    ids=lambda value: str(value)[-20:],
)  # fmt: skip
def test_a_wrong_player_fails_for_its_reason(file, like, says):
    (problem,) = check(CASES / file, like).problems
    assert re.search(says, problem), problem


@long
@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ((HIT, counter("aces", cleared_by="cgNewHand", counts="enable && issued && card == 1") + "wire hit = total < 17 && !(aces == 4 && total == 16 && !isSoft && dealerShow == 12);"), r"\(16\) against Q, it stands"),
        # The longest hand that `basic` hits: six aces, a 6 and four more aces.
        ((HIT, counter("held", cleared_by="cgNewHand", counts="enable && issued") + "wire hit = total < 17 && held != 11;"), r"holding (\w+ ){11}\("),
        ((*PORTS, WAGER, "wire [9:0] wager = balance == 1022 ? 2 : 1;"), "with 1022 chips, it bets 2"),
        ((*PORTS, WAGER, "wire [9:0] wager = numHands == 37 && balance == 613 ? 2 : 1;"), "with 613 chips, it bets 2.*numHands = 37"),
        ((*PORTS, HIT, "wire hit = total < 17 && !(balance == 777 && total == 15);"), r"15\) against.*balance = 777"),
        ((*PORTS, WAGER, counter("losses", cleared_by="reset || enable && balanceRdy && action", counts="enable && balanceRdy") + "wire [9:0] wager = losses == 14 ? 2 : 1;"), "it bets 2, and basic bets 1"),
        ((HIT, counter("others", cleared_by="reset || cgNewHand", counts="issued && !enable") + "wire hit = total < 17 && others < 12;"), "it stands, and basic hits"),
        # Late in a game, and only beside another seat.
        ((*PORTS, WAGER, counter("theirs", cleared_by="reset", counts="balanceRdy && !enable") + "wire [9:0] wager = theirs > 90 ? 2 : 1;"), "hand 9\\d.*it bets 2"),
        # The hole card is shown on the very clock after the last seat stands.
        ((WAGER, "reg stood; always @(posedge clock) stood <= !reset && question && pStand;" + counter("prompt", cleared_by="reset", counts="stood && issued") + "wire [9:0] wager = 1 + (prompt > 0);"), "it bets 2"),
    ],
)  # fmt: skip
def test_a_rare_difference_is_found(starter, edits, says):
    (problem,) = check(starter("p.v", *edits), "basic").problems
    assert re.search(says, problem), problem


@long
def test_vhdls_matching_case_plays_as_written():
    assert check(CASES / "vh_match_case.vhd", "basic").problems == []


@long
def test_a_slow_player_is_asked_as_much_as_a_quick_one(starter):
    slow, quick = check(CASES / "slowok.v", "basic"), check(starter("p.v"), "basic")
    assert (slow.problems, slow.answer_clocks) == ([], (252, 252))
    assert slow.decisions == quick.decisions > 3_000_000


def test_decisions_after_a_difference_are_not_counted_as_compared(starter):
    basic = reference(Entrant("basic"), ECE552)
    scoreboard = Scoreboard(ECE552, basic.player, reference(Entrant("basic:bet=2"), ECE552))
    suites.every_balance(scoreboard)
    # Every game differs at its first bet, but for the one with a single chip.
    assert 1022 < scoreboard.compared < 1040 < scoreboard.asked


@long
def test_a_player_may_count_the_hands_of_a_long_game_itself(starter):
    rules, hands = (
        replace(ECE552, hands=200),
        counter("hand", cleared_by="reset", counts="cgNewHand"),
    )
    by_port = starter("key.v", *PORTS, WAGER, "wire [9:0] wager = numHands <= 10 ? 2 : 1;")
    by_count = starter("p.v", WAGER, f"{hands} wire [9:0] wager = hand > 190 ? 2 : 1;")
    assert check(by_count, by_port, rules).problems == []
    assert "at the bet of hand 191" in check(by_count, "basic", rules).problems[0]


@long
@pytest.mark.parametrize(
    ("wager", "says"),
    [
        ("reg [9:0] chips; always @(posedge clock) if (cgNewHand) chips <= balance; wire [9:0] wager = numHands <= 5 ? chips / 2 : 1;", "depends on what balance showed"),
        ("reg [7:0] hand = 0; always @(posedge clock) if (cgNewHand && hand < 200) hand <= hand + 1; wire [9:0] wager = hand > 100 ? 2 : 1;", r"survives reset \(look at bet, hand\)"),
    ],
)  # fmt: skip
def test_a_mistake_that_shows_only_late_is_found(starter, wager, says):
    (problem,) = check(starter("p.v", *PORTS, WAGER, wager)).problems
    assert re.search(says, problem), problem


@pytest.mark.parametrize(
    "wager",
    [
        # These are all but constant after a reset, or from a random state, and vary during one.
        "reg [9:0] wager = 0; always @(posedge clock) if (!reset) wager <= 5;",
        "reg first; always @(posedge clock) first <= reset; wire [9:0] wager = first ? balance : 1;",
        "reg [30:0] hand; always @(posedge clock) hand <= reset ? 0 : hand + cgNewHand; wire [9:0] wager = hand < 10 ? balance / 8 : 1;",
    ],
)  # fmt: skip
def test_a_register_that_needs_no_reset_is_not_taken_to_be_held(starter, wager):
    assert entrant(starter("p.v", *PORTS, WAGER, wager)).imported(ECE552).flaws == []


@long
def test_a_player_that_never_lasts_a_game_is_asked_with_every_count_of_hands(starter):
    all_in = "wire [9:0] wager = numHands == 3 ? 1 : 1023;"
    file = starter("p.v", *PORTS, WAGER, all_in)
    (problem,) = check(file, "basic:bet=1023").problems
    assert "numHands = 3" in problem


@pytest.mark.parametrize(
    ("name", "edits", "register"),
    [
        ("p.vhd", ("reset = '1'", "reset = '0'"), "hard"),
        ("p.v", ("posedge clock)", "posedge clock or negedge reset) if (!reset) {betting, hard, ace, pHit, pStand, bet} <= 1 << 18; else", "reset || ", ""), "its registers"),
        # Only one of its blocks has it wrong, and `reset` goes through two flip-flops first.
        ("p.v", (WAGER, "reg [1:0] late; always @(posedge clock) late <= {late, reset};" + counter("hands", cleared_by="!late[1]", counts="cgNewHand") + "wire [9:0] wager = hands + 1;"), "hands"),
    ],
)  # fmt: skip
def test_a_player_held_in_reset_is_told_so(starter, name, edits, register):
    (problem,) = check(starter(name, *edits)).problems
    assert re.search(f"held in reset all game: [^.]*{register}.*active high", problem), problem


class Watched(Scoreboard):
    """Notes every order of cards that it is asked about, by up-card and cards held."""

    def __init__(self, player):
        super().__init__(ECE552, player, None)
        self.orders = defaultdict(set)

    def play(self, games, **options):
        for asked in super().play(games, **options):
            lanes = np.flatnonzero(asked.asked & ~asked.betting & asked.scripted)
            for up, cards in zip(asked.dealerShow[lanes].tolist(), asked.cards[lanes], strict=True):
                order = cards.tobytes().rstrip(b"\0")
                self.orders[up, bytes(sorted(order))].add(order)
            yield asked


def orders_of_each_hand():
    """In how many orders a player that always hits can come to be asked about each set of cards."""
    orders, shorter = Counter(), Counter({(): 1})
    while shorter:
        longer = Counter()
        for hand, ways in shorter.items():
            for rank in RANKS:
                if total((*hand, rank)) < 21:
                    longer[tuple(sorted((*hand, rank)))] += ways
        orders += longer
        shorter = longer
    return {hand: ways for hand, ways in orders.items() if len(hand) > 1}


@long
@pytest.mark.parametrize("wager", ["1", "numHands < 98"], ids=["at once", "from hand 4"])
def test_every_hand_is_asked_about_in_two_orders(starter, wager):
    file = starter("p.v", *PORTS, "total < 17", "1", "wager = 1", f"wager = {wager}")
    scoreboard = Watched(reference(entrant(file), ECE552).player)
    suites.every_hand(scoreboard)

    left = 16 if wager == "1" else 12  # the first three hands use some cards
    for hand, ways in orders_of_each_hand().items():
        for up in RANKS:
            if max(Counter((*hand, up)).values()) <= left:
                assert len(scoreboard.orders[up, bytes(hand)]) >= min(ways, 2), (up, hand)
