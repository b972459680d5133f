"""The board's model against text written out in full, since it shares its phrases with the board."""

import re
from functools import partial

from blackjack_models.card_list import CardList
from blackjack_models.evening import Answer, Evening
from blackjack_models.rules import CONSOLE
from blackjack_models.streams import Streams
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.roster import parse_seat


def test_the_manuals_game(root):
    design = Design(CONSOLE, (HUMAN, parse_seat("basic")))
    answers = [Answer(keys) for keys in (" ", "100\r", "h\r", "0\r")]
    cards = CardList.parse("Q A 9 3 2 J 8 K 4").ranks
    evening = Evening(partial(design.game, Streams("lfsr", 0)), answers, cards)
    manual = re.search(r"```text\n(.*?)```", (root / "docs/boards.md").read_text(), re.DOTALL)[1]
    assert evening.text.replace("\r\n", "\n") == f"\n{manual}"
