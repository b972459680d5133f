"""The cards, drawn in a terminal."""

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.panel import Panel
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from blackjack_lab import display
from blackjack_lab.play.sight import HOUSE, YOU, Hand, Sight
from blackjack_models.signals import RANK_NAMES

VERDICTS = {
    "blackjack": ("Blackjack! You win.", "bold green"),
    "win": ("You win.", "bold green"),
    "push": ("Push.", "bold yellow"),
    "lose": ("You lose.", "bold red"),
}
_LABEL, _GAP, _CARD = 8, 2, 7  # columns


class Screen:
    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)

    def note(self, line: str, style: str = "") -> None:
        """What comes from a serial port may be anything, so it never reaches the terminal raw."""
        text = "".join(c if " " <= c <= "~" else "?" for c in line)
        self.console.print(display.fold(text, display.width()), style=style, soft_wrap=True)

    def ask(self, prompt: str) -> None:
        folded = display.fold(prompt, display.width())
        self.console.print(f"{folded.rstrip()} ", style="bold", end="", soft_wrap=True)

    def table(self, hands: dict[str, Hand]) -> None:
        """The house and the person get cards; any other seat gets a line."""
        print()
        for name in sorted(hands, key=lambda name: (name != HOUSE, name == YOU, name)):
            hand = hands[name]
            if name in (HOUSE, YOU):
                self._draw(name, hand)
            else:
                display.say(f"{name:{_LABEL + _GAP}}{_summary(hand)}")
        if YOU in hands and hands[YOU].result in VERDICTS:
            self.note(*VERDICTS[hands[YOU].result])
            self.console.print()

    def farewell(self, sight: Sight) -> None:
        if sight.ending:
            self.note(sight.ending.value.strip())
        if len(sight.standings) > 1 or sight.chips is None:
            for name, chips, rank in sorted(sight.standings, key=lambda standing: standing[2]):
                self.note(f"  {rank}. {name:7} {chips:>6} chips")
        if sight.chips is not None:
            self.note(f"You leave with {sight.chips} chips.", "bold")

    def _draw(self, name: str, hand: Hand) -> None:
        grid = Table.grid(padding=(0, _GAP))
        grid.add_column(min_width=_LABEL, vertical="middle", no_wrap=True)
        grid.add_row(Text.assemble((name, "bold"), "\n", _total(hand)), self._cards(hand))
        # The cards go on as many rows as they need. With no room for even one, Rich would cut it.
        options = self.console.options.update_width(max(self.console.width, _LABEL + _GAP + _CARD))
        with self.console.capture() as drawing:
            self.console.print(Segments(self.console.render(grid, options)), crop=False)
        print(*(line.rstrip() for line in drawing.get().splitlines()), sep="\n")

    def _cards(self, hand: Hand) -> Columns:
        names = [RANK_NAMES[rank] for rank in hand.cards]
        faces = [
            Text(f"{name:<5}\n     \n{name:>5}", "bold black on bright_white") for name in names
        ]
        if hand.total is None:
            shade = "#" if self.console.options.ascii_only else "▒"
            faces.append(Text("\n".join([shade * 5] * 3), "blue"))
        return Columns(Panel(face, box.ROUNDED, padding=0, expand=False) for face in faces)


def _total(hand: Hand) -> str:
    if hand.total is None:
        return ""
    return f"{hand.total}, bust" if hand.total > 21 else str(hand.total)


def _summary(hand: Hand) -> str:
    cards = " ".join(RANK_NAMES[rank] for rank in hand.cards)
    result = f"{hand.result}, {hand.chips} chips" if hand.result else ""
    return f"{cards:14} {_total(hand):9} {hand.bet:10} {result}".rstrip()
