"""What must hold of the models for any rules, seats and cards."""

from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_lab.soak.designs import random_design
from blackjack_models import chips, hands
from blackjack_models import events as ev
from blackjack_models.baccarat import coup
from blackjack_models.baccarat import game as baccarat
from blackjack_models.baccarat.signals import Winner
from blackjack_models.game import Game
from blackjack_models.odds import paper
from blackjack_models.record import record_game
from blackjack_models.rules import CONSOLE
from blackjack_models.shoe import ListedCards, RandomCards, Shoe
from blackjack_models.signals import HOUSE, RANKS, Action
from blackjack_models.streams import GENERATORS, Streams
from blackjack_tb.design import Design
from blackjack_tb.roster import PLAYERS, parse_seat

few = settings(max_examples=40)
seeds = st.integers(0, 2**32 - 1)
ranks = st.integers(1, 13)
designs = seeds.map(lambda seed: random_design(Random(seed)))
generators = st.sampled_from(list(GENERATORS))
live_hands = st.lists(ranks, min_size=2, max_size=4).filter(lambda cards: hands.total(cards) < 21)


@few
@given(designs, seeds)
def test_a_game_keeps_its_books(design, seed):
    rules = replace(design.rules, hands=min(design.rules.hands, 20))
    # A shark's playbook takes too long to work out for each new set of rules.
    seats = [s.model(CONSOLE if s.kind == PLAYERS["shark"] else rules) for s in design.seats]
    events = list(Game(rules, seats, Streams(design.rng, seed)).play())

    shown = Counter()
    for event in events:
        if isinstance(event, ev.NewHand):
            assert event.refill == (shown.total() >= rules.refill_after)
            shown = Counter() if event.refill else shown
        elif isinstance(event, ev.Card):
            shown[event.card] += 1
            assert event.card in RANKS and shown[event.card] <= 4 * rules.decks
        elif isinstance(event, ev.Bet | ev.Choice):
            assert event.view.unseen == tuple(4 * rules.decks - shown[rank] for rank in RANKS)
            assert not event.foul

    record = record_game(events, ["a"] * len(seats), rules.starting_chips)
    gain = {None: 0, "lose": -1, "push": 0, "win": 1, "blackjack": rules.blackjack_pays}
    held = [rules.starting_chips] * len(seats)
    for hand in record.hands:
        assert max(held) < rules.most_chips
        assert hand.house.total >= 17 or not rules.house_always_draws
        assert len(hand.house.cards) == 2 or hands.total(hand.house.cards[:-1]) <= 17
        for seat, before in zip(hand.seats, held, strict=True):
            assert 0 <= seat.bet <= before
            assert bool(seat.bet) == bool(seat.cards) == bool(seat.result)
            assert hands.total(seat.cards[:-1]) < 21
            assert seat.balance == min(before + gain[seat.result] * seat.bet // 1, rules.most_chips)
        held = [seat.balance for seat in hand.seats]
    assert [place.chips for place in record.standings] == held
    assert {
        "hands": len(record.hands) == rules.hands,
        "broke": 0 in held,
        "max_chips": rules.most_chips in held,
    }[record.ended]


@few
@given(seeds, generators)
def test_a_game_is_the_same_from_a_list_of_its_cards(seed, rng):
    design = Design(replace(CONSOLE, hole_card=False, hands=3), rng=rng)
    events = list(design.game(Streams(rng, seed)).play())
    cards = [event.card for event in events if isinstance(event, ev.Card)]
    assert list(design.game(Streams(rng, seed), cards).play()) == events
    assert sum(isinstance(e, ev.Card) and e.playerID == HOUSE for e in events) >= 6


@few
@given(live_hands, live_hands)
def test_between_live_hands_one_wins_what_the_other_loses(mine, theirs):
    opposite = {Action.WIN: Action.LOSE, Action.PUSH: Action.PUSH, Action.LOSE: Action.WIN}
    result = hands.result(CONSOLE, mine, theirs)
    assert hands.result(CONSOLE, theirs, mine) == opposite[result]
    assert (result == Action.WIN) == (hands.total(mine) > hands.total(theirs))


@few
@given(st.lists(st.integers(0, 5), min_size=1, max_size=6))
def test_a_rank_counts_the_richer_seats(held):
    assert chips.ranks(held) == tuple(1 + sum(other > mine for other in held) for mine in held)


@settings(max_examples=15)
@given(st.integers(1, 8), seeds, generators)
def test_a_shoe_gives_each_of_its_cards_once(decks, seed, rng):
    shoe, source = Shoe(replace(CONSOLE, decks=decks)), RandomCards(Streams(rng, seed))
    assert Counter(source.draw(shoe) for _ in range(52 * decks)) == dict.fromkeys(RANKS, 4 * decks)
    assert not any(shoe.take(rank) for rank in RANKS)


@few
@given(live_hands, ranks, st.tuples(*[st.integers(0, 4)] * 13), st.integers(1, 1000))
def test_a_player_goes_by_its_total_and_always_answers(cards, up_card, unseen, balance):
    view = ev.View(up_card, unseen, numHands=10, random=0, balance=balance)
    for name in PLAYERS:
        player = parse_seat(name).model(CONSOLE)
        assert 0 <= player.bet(view) <= CONSOLE.most_chips, name
        hits = player.hits(cards, view)
        assert hits is player.hits([min(card, 10) for card in reversed(cards)], view), name
        assert hits is True or hands.total(cards) > 11 or name == "improver", name


@settings(max_examples=15)
@given(st.permutations([*RANKS] * 4))
def test_the_papers_odds_agree_with_counting_the_deck(deck):
    mine, theirs = deck[:2], deck[2:4]
    scores = Counter(paper.score([*mine, card]) for card in deck[2:])
    assert {score: 50 * chance for score, chance in paper.draw(mine).items()} == scores
    assert paper.duel(mine, theirs) == -paper.duel(theirs, mine)


@few
@given(st.lists(ranks, min_size=6, max_size=25), st.tuples(*[st.integers(0, 1000)] * 3))
def test_baccarat_deals_a_list_in_order_and_pays_the_higher_hand(cards, stakes):
    on_player, on_banker, on_tie = stakes
    coups = list(baccarat.play(8, ListedCards(cards), dict(zip(Winner, stakes, strict=True))))
    dealt = []
    for played in coups:
        player, banker = played.player, played.banker
        dealt += [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]]
        first, second = coup.total(player[:2]), coup.total(banker[:2])
        assert (len(player) == 3) == (first <= 5 and second < 8)
        assert len(banker) == 2 or (first < 8 and second < 7)
        lead = coup.total(player) - coup.total(banker)
        assert played.payout == (
            2 * on_player
            if lead > 0
            else on_banker * 39 // 20
            if lead < 0
            else sum(stakes) + 8 * on_tie
        )
    assert dealt == cards[: len(dealt)]
    assert len(cards) - len(dealt) < 6
