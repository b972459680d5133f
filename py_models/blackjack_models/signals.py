"""The names and encodings of the table's signals, shared by the hardware and the models."""

from enum import IntEnum

ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_NAMES = dict(zip(RANKS, ["A", *map(str, range(2, 11)), "J", "Q", "K"], strict=True))
COUNT_NAMES = tuple(f"num{name}" for name in RANK_NAMES.values())

NOBODY, HOUSE = 0, 7  # the values of `playerID` that aren't seats
MOST_SEATS = 6

CARD_BITS = 4
COUNT_BITS = 6
ID_BITS = 3
NUM_HANDS_BITS = 7
RANDOM_BITS = 8
SEED_BITS = 32
STATE_BITS = 4
TOTAL_BITS = 5

MOST_NUM_HANDS = (1 << NUM_HANDS_BITS) - 1
ANSWER_LIMIT = 255  # the question clock by which a seat must have answered
RECENT_CARDS = 10  # how many of the last cards the counter shows


class Action(IntEnum):
    """How a seat's hand came out."""

    LOSE = 0b00  # the stake is lost
    PUSH = 0b01  # no chips move
    WIN = 0b10  # pays 1:1
    BLACKJACK = 0b11  # pays `Rules.blackjack_pays`


TALLY_NAMES = ("losses", "pushes", "wins", "blackjacks")  # in the order of `Action`


class Ending(IntEnum):
    """Why the game is over."""

    NONE = 0  # it isn't
    MAX_CHIPS = 1  # a seat has the most chips
    BROKE = 2  # enough seats have no chips
    HANDS = 3  # the last hand was played
    CARDS = 4  # the fixed list had no card that could be dealt


class ControllerState(IntEnum):
    NEW_HAND = 0b0000  # announces a hand, once the card generator is ready
    BETS = 0b0001  # asks each seat with chips, then the house
    DEAL = 0b0010  # deals the opening cards
    SEATS_PLAY = 0b0011  # each seat hits until it stands
    HOUSE_PLAYS = 0b0110  # the house gets its second card and draws
    RESULTS = 0b0100  # the banker pays and each seat is told
    GAME_OVER = 0b0101  # waits for a reset


class PlayerState(IntEnum):
    BET = 0b0000  # answers the first question with a bet
    FIRST_CARD = 0b0001  # waits for its first card
    SECOND_CARD = 0b0010  # waits for its second
    PLAY = 0b0011  # answers hit or stand
    SETTLE = 0b0100  # waits for its result and the next hand


class SpreadMode(IntEnum):
    BASE = 0  # the `spread` player's usual bet
    RAISED = 1  # a blackjack is likelier than usual
    CAREFUL = 2  # its chips are low


class StreamState(IntEnum):
    MIXING = 0  # stirs the seed
    RUNNING = 1  # gives a word for each try at a card


class HoleState(IntEnum):
    EMPTY = 0  # no card is face down
    HELD = 1  # the hole card is drawn and not yet shown


class BankerState(IntEnum):
    OPEN = 0  # takes bets and holds them
    PAID = 1  # has paid this hand, and tells each seat that is served


class SelfTestState(IntEnum):
    IDLE = 0  # the table plays a real game
    RUNNING = 1  # the table plays the built-in list
    PASSED = 2  # the outcome matched the signature
    FAILED = 3  # it didn't
