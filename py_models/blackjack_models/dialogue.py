"""What a board says and understands, shared by its hardware, its model and `blackjack play`."""

from enum import Enum, IntEnum

from blackjack_models.signals import RANK_NAMES, Action, Ending

BAUD = 115_200
LINE_LIMIT = 16  # characters in a typed line
BET_KEYS = "-0123456789"
ERASE_KEYS = "\b\x7f"  # terminals differ in which the backspace key sends
RUB_OUT = "\b \b"
NEW_LINE = "\r\n"


class Phrase(Enum):
    """A piece of text. `#` stands for a number, and each `\\n` is sent as `NEW_LINE`."""

    PASSED = "\nBlackjack. Self-test passed.\n"
    FAILED = "\nBlackjack. Self-test FAILED. Press a key to repeat it.\n"
    INVITE = "Press a key to play.\n"
    NEW_GAME = "\nNew game.\n"
    NEW_HAND = "\n"
    SHUFFLED = "\nShuffled.\n"

    ASK_BET = "You have # chips. Your bet (0 leaves)? "
    NOT_A_BET = "Type a number of chips, or 0 to leave.\n"
    NEGATIVE = "A bet can't be negative.\n"
    TOO_MANY = "You don't have that many chips.\n"
    ASK_PLAY = "You have #. Hit or stand? "
    NOT_A_PLAY = "Type h to hit or s to stand.\n"
    GARBLED = "That line was too long, or garbled.\n"
    HIT_BUTTON = "hit\n"
    STAND_BUTTON = "stand\n"

    # A line about a player is a name and then one or more of the phrases below.
    YOU = "You:"
    SEAT = "Seat #:"
    HOUSE = "House:"
    BETS = " bets #\n"
    SITS_OUT = " sits out\n"
    PIPS = " #"
    ACE = " A"
    JACK = " J"
    QUEEN = " Q"
    KING = " K"
    FACE_DOWN = " ?\n"
    TOTAL = " = #\n"
    LOSE = " lose, # chips\n"
    PUSH = " push, # chips\n"
    WIN = " win, # chips\n"
    BLACKJACK = " blackjack, # chips\n"
    CHIPS = " # chips,"
    RANK = " rank #\n"

    LEFT = "\nGame over: you left the table.\n"
    RUINED = "\nGame over: you are out of chips.\n"
    MAX_CHIPS = "\nGame over: a seat broke the bank.\n"
    BROKE = "\nGame over: the chips ran out.\n"
    HANDS = "\nGame over: that was the last hand.\n"
    CARDS = "\nGame over: the list of cards ran out.\n"

    def text(self, number: object = "#") -> str:
        return self.value.replace("#", str(number)).replace("\n", NEW_LINE)


CARD_PHRASES = {
    rank: Phrase.PIPS if name.isdigit() else Phrase(f" {name}") for rank, name in RANK_NAMES.items()
}
RESULT_PHRASES = {action: Phrase[action.name] for action in Action}
ENDING_PHRASES = {ending: Phrase[ending.name] for ending in Ending if ending}


class Reply(IntEnum):
    """What a typed line turned out to be."""

    EMPTY = 0  # nothing, or only spaces
    NUMBER = 1  # digits
    NEGATIVE = 2  # a minus sign and any digits
    HIT = 3  # "hit", or its first letters, in either case
    STAND = 4  # "stand", likewise
    TYPO = 5  # anything else
    GARBLED = 6  # some of it was lost or damaged, so none of it is trusted


class ReaderState(IntEnum):
    CLOSED = 0  # no question is open, and keys are thrown away
    LISTEN = 1  # gathers and echoes a line
    FETCH = 2  # reads the line's next character back
    PARSE = 3  # works it into the reply
    DONE = 4  # offers the reply


class PrinterState(IntEnum):
    IDLE = 0  # waits for a phrase
    FETCH = 1  # reads a character from the ROM
    SEND = 2  # sends it
    CONVERT = 3  # turns the number into decimal
    DIGITS = 4  # sends its digits


class CroupierState(IntEnum):
    POWER_UP = 0  # resets the table
    SELF_TEST = 1  # lets it test itself
    FAULTY = 2  # it failed; a key repeats the test
    INVITE = 3  # asks for a key
    WAIT = 4  # a key or a button starts a game
    LOOK = 5  # sees what happens on this clock of the table
    BET = 6  # waits for the person's bet
    PLAY = 7  # waits for hit or stand
    NEWS = 8  # has named a player, and says what it did
    CARDS = 9  # lists its cards
    NAME = 10  # the standings: names a seat,
    CHIPS = 11  # gives its chips,
    RANK = 12  # and its rank
