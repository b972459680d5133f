import pytest

from blackjack_models.modules.model import Pins
from blackjack_tb.protocol import Answer, ProtocolError, ProtocolMonitor

QUIET = dict.fromkeys(
    ["reset", "cgNewHand", "enable", "issued", "card", "balanceRdy", "bet", "pHit", "pStand"], 0
)
NEW, IDLE, ASK = {"cgNewHand": 1}, {}, {"enable": 1}
BET, HIT, STAND = ASK | {"pStand": 1, "bet": 2}, ASK | {"pHit": 1}, ASK | {"pStand": 1}
PAID = ASK | {"balanceRdy": 1}


def card(rank):
    return ASK | {"issued": 1, "card": rank}


DEALT = [NEW, BET, IDLE, card(10), card(5)]


def watch(clocks):
    monitor = ProtocolMonitor()
    return [answer for clock in clocks if (answer := monitor(Pins(**QUIET | clock)))]


def test_a_lawful_hand():
    clocks = [*DEALT, ASK, HIT, STAND, card(2), STAND, IDLE, PAID, NEW]
    assert watch(clocks) == [Answer.BET, Answer.PENDING, Answer.HIT, Answer.STAND]


def test_the_255th_silent_clock_is_a_foul():
    assert watch([NEW, *[ASK] * 255])[-2:] == [Answer.PENDING, Answer.SILENT_AT_BET]


@pytest.mark.parametrize(
    ("clocks", "complaint"),
    [
        ([NEW | ASK], "with enable low"),
        ([NEW, NEW], "for one clock"),
        ([ASK], "before any cgNewHand"),
        ([NEW, {"enable": 3}], "more than one seat"),
        ([NEW, {"card": 4}], "card is 4 while issued is 0"),
        ([NEW, {"issued": 1}], "card is 0 while issued is 1"),
        ([NEW, {"issued": 1, "card": 14}], "card is 14"),
        ([NEW, ASK, IDLE], "must stay"),
        ([NEW, BET, card(2)], "must be low"),
        ([NEW, card(2)], "a card came while a seat was waiting for its bet"),
        ([NEW, STAND, IDLE, card(2)], "waiting for the next hand"),
        ([NEW, BET, IDLE, card(2), ASK], "a question came"),
        ([*DEALT, card(2)], "a card came"),
        ([*DEALT, HIT, IDLE], "must stay"),
        ([*DEALT, HIT, card(2), IDLE], "must stay"),
        ([*DEALT, HIT, card(6), ASK], "must be low"),
        ([*DEALT, STAND, PAID], "must be low"),
        ([*DEALT, PAID], "balanceRdy came"),
        ([*DEALT, STAND, NEW], "cgNewHand came while a seat was waiting for its result"),
        ([*DEALT, STAND, IDLE, PAID, PAID], "balanceRdy came"),
        ([NEW, *[ASK] * 256], "must be low"),
    ],
)
def test_each_broken_rule_is_caught_on_its_clock(clocks, complaint):
    watch(clocks[:-1])
    with pytest.raises(ProtocolError, match=complaint):
        watch(clocks)
