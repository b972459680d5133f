"""The many-lane driver, held to the protocol monitor and to the game model."""

from dataclasses import replace
from functools import cache
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from blackjack_lab.exercise.driver import Driver
from blackjack_lab.exercise.games import random_games
from blackjack_lab.exercise.seat import CompiledPlayer
from blackjack_lab.exercise.trace import RecordedSeat
from blackjack_lab.gates.build import circuit_of
from blackjack_models import events
from blackjack_models.game import Game
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.signals import COUNT_NAMES
from blackjack_models.streams import Streams
from blackjack_tb.protocol import ProtocolMonitor
from blackjack_tb.roster import parse_seat

LANES = 12
# It counts, thinks for some clocks, learns from its results and sits some hands out.
PLAYER = parse_seat("watcher:bet=7:after=5:watch=45:quit=5")
EVERY_RULES = pytest.mark.parametrize(
    "rules", [ECE552, ORIGINAL, replace(CONSOLE, house_hits_soft_17=True)], ids=repr
)


@cache
def compiled(rules):
    return CompiledPlayer(circuit_of(PLAYER.hardware(rules), quick=True))


def traces(rules, games, rounds, **options):
    ports = list(compiled(rules).circuit.inputs)
    seat = RecordedSeat(compiled(rules), games.lanes, ports)
    list(islice(Driver(rules, games, [seat], **options).play(), rounds))
    return [
        [each._replace(inputs=dict(zip(ports, each.inputs, strict=True))) for each in trace]
        for trace in seat.traces
    ]


def crowded(rules):
    games = random_games(rules, LANES, rows=2, first_seed=7)
    return games.in_company(rules, np.random.default_rng(7)).changed(most_questions=25)


@EVERY_RULES
def test_it_keeps_the_seat_protocol(rules):
    for trace in traces(rules, crowded(rules), 60, endless=True):
        monitor, answers = ProtocolMonitor(), 0
        for stretch in trace:
            quiet = {"pHit": 0, "pStand": 0, "bet": 0}
            for outputs in [quiet] * (stretch.clocks - 1) + [stretch.answer or quiet]:
                taken = monitor(SimpleNamespace(**stretch.inputs, **outputs))
            assert (taken is None) == (stretch.answer is None)
            answers += taken is not None
        assert answers > 40


def test_a_lane_plays_alone_as_it_does_among_others():
    games = crowded(ECE552)
    together = traces(ECE552, games, 60, endless=True)
    assert together[3] != together[4]
    assert traces(ECE552, games.of_lanes([3]), 60, endless=True) == [together[3]]


def in_order_drawn(rules, trace):
    """The model draws the hole card with the opening cards, and the driver when it is shown."""
    hands = []
    for inputs in (stretch.inputs for stretch in trace):
        if inputs["cgNewHand"]:
            hands.append([])
        elif inputs["issued"]:
            hands[-1].append((inputs["enable"], inputs["card"]))
    for hand in hands:
        house = [place for place, (mine, _) in enumerate(hand) if not mine]
        if rules.hole_card and len(house) > 1 and hand[0][0]:
            hand.insert(3, hand.pop(house[1]))
        yield from (card for _, card in hand)


@EVERY_RULES
def test_its_games_are_the_models(rules):
    games = random_games(rules, LANES, rows=1, first_seed=9).changed(hands=40)
    for chips, trace in zip(games.chips[0].tolist(), traces(rules, games, 1000), strict=True):
        table = replace(rules, starting_chips=chips, hands=40)
        cards = list(in_order_drawn(rules, trace))
        expected = []
        for event in Game(table, [PLAYER.model(rules)], Streams("lfsr", 1), cards).play():
            if isinstance(event, events.Bet | events.Choice):
                view = event.view
                expected.append((view.dealerShow, view.numHands, view.balance, *view.unseen))
            elif isinstance(event, events.Settlement):
                expected.append((event.action, event.balance))
        assert event.ended != event.ended.CARDS

        shown = []
        for stretch in trace:
            if stretch.answer:
                ports = ("dealerShow", "numHands", "balance", *COUNT_NAMES)
                shown.append(tuple(stretch.inputs[port] for port in ports))
            elif stretch.inputs["balanceRdy"]:
                shown.append((stretch.inputs["action"], stretch.inputs["balance"]))
        assert shown == expected
