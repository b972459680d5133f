"""Compares a player's gates with its source's own simulation, answer by answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from blackjack_lab.exercise.driver import Driver
from blackjack_lab.exercise.games import Games, random_games
from blackjack_lab.exercise.question import Question
from blackjack_lab.exercise.seat import CompiledPlayer
from blackjack_lab.exercise.trace import RecordedSeat, Stretch
from blackjack_lab.importer.ports import ANSWERS, Port
from blackjack_lab.importer.source import (
    ANSWERS_FILES,
    PLAYS_DIFFERENTLY,
    STIMULUS_FILES,
    PlayerError,
    Source,
)
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS
from blackjack_tb.benches.stimulus import two_card_hands
from blackjack_tb.toolchain.tools import OverLimit

LANES = len(STIMULUS_FILES)  # the simulation has a copy of the player for each
ROUNDS, FEW_ROUNDS = 200, 10
# A simulator is a thousand times slower than the gates engine, and its limit must not fail a sound
# player. So one that is large and slow gets fewer rounds, and so does one whose source is costly.
MOST_GATE_CLOCKS = 300_000_000
PATIENCE = 5  # processor seconds
_SILENCE = {"pHit": 0, "pStand": 0}


class _Line(NamedTuple):
    """One of a stimulus file. The outputs are written down on the last of its clocks."""

    stretch: Stretch  # with an `answer` that has only the outputs that the table reads
    question: Question | None


def compare_with_source(
    source: Source, top: str, ports: Sequence[Port], player: CompiledPlayer
) -> None:
    """Raises `PlayerError` at a difference. Each output that was ever X is a flaw."""
    if source.simulator is None:
        return
    limits = source.limits
    try:
        source.limits = replace(limits, seconds=min(limits.seconds, PATIENCE))
        _replay(source, top, ports, player, ROUNDS)
    except PlayerError as error:
        if not isinstance(error.__cause__, OverLimit):
            raise
        source.limits = limits
        _replay(source, top, ports, player, FEW_ROUNDS)


def _replay(
    source: Source, top: str, ports: Sequence[Port], player: CompiledPlayer, rounds: int
) -> None:
    inputs = [port for port in ports if port.is_input]
    lanes = _play(source.rules, player, [port.role for port in inputs], rounds)

    @cache
    def bits(values: tuple[int, ...]) -> str:
        pairs = zip(values, inputs, strict=True)
        return "".join([f"{min(value, port.most):0{port.width}b}" for value, port in pairs])

    for lines, stimulus, answers in zip(lanes, STIMULUS_FILES, ANSWERS_FILES, strict=True):
        text = "".join(f"{bits(stretch.inputs)} {stretch.clocks}\n" for stretch, _ in lines)
        (source.work / stimulus).write_text(text)
        (source.work / answers).touch()
    source.simulate(top, ports)

    outputs = [port for port in ports if port.role in ANSWERS]
    unknown: set[str] = set()
    for lines, answers in zip(lanes, ANSWERS_FILES, strict=True):
        written = (source.work / answers).read_text(errors="replace").splitlines()
        if [len(texts.split()) for texts in written] != [len(outputs)] * len(lines):
            raise PlayerError(f"{source.file}: it ended its own simulation early")
        for line, texts in zip(lines, written, strict=True):
            if line.question:
                _compare(source, line, zip(outputs, texts.split(), strict=True), unknown)


def _compare(
    source: Source, line: _Line, simulated: Iterable[tuple[Port, str]], unknown: set[str]
) -> None:
    gates = line.stretch.answer or {}
    for port, text in simulated:
        if port.role not in gates:
            continue
        if "x" in text.lower() and port.role not in unknown:
            unknown.add(port.role)
            flaw = (
                f"{port.name} is X (unknown) {line.question}; give it, and each "
                "register that it depends on, a value at reset"
            )
            source.flaws.append(("", flaw))
        if min(_value(text), (1 << source.rules.chip_bits) - 1) != gates[port.role]:
            raise PlayerError(
                f"{source.file}: {PLAYS_DIFFERENTLY}: {line.question}, "
                f"{port.name} is {_value(text)} in {source.simulator} but "
                f"{gates[port.role]} as gates. Look for a register with no reset, or "
                "a signal missing from a sensitivity list"
            )


def _play(
    rules: Rules, player: CompiledPlayer, ports: Sequence[str], rounds: int
) -> list[list[_Line]]:
    seat = RecordedSeat(player, LANES, ports)
    questions: list[list[Question]] = [[] for _ in range(LANES)]
    clocks_left = MOST_GATE_CLOCKS // (len(player.circuit.gates) + 1)
    for asked in islice(Driver(rules, _games(rules), [seat], endless=True).play(), rounds):
        for lane in np.flatnonzero(asked.asked).tolist():
            questions[lane].append(asked.question(lane))
        clocks_left -= int(asked.answers[0].clocks.sum())
        if clocks_left < 0:
            break
    return [list(_lines(seat.traces[lane], iter(questions[lane]))) for lane in range(LANES)]


def _games(rules: Rules) -> Games:
    """Half the lanes play long games. The rest play each total against each up-card."""
    rng = np.random.default_rng(552)
    openings = [(up_card, *cards) for cards in two_card_hands() for up_card in RANKS]
    scripted = LANES // 2
    rows = -(-len(openings) // scripted)
    games = random_games(rules, LANES, rows=rows, first_seed=0).in_company(rules, rng, most_seats=3)
    chips = rng.integers(1, rules.most_chips, games.chips.shape)
    chips[0, ::2] = rules.starting_chips
    games.script[:, scripted:, :3] = np.resize(rng.permutation(openings), (rows, scripted, 3))
    return games.changed(
        chips=chips,
        scripted_hand=np.arange(LANES) >= scripted,
        # The last hands of a game too, which a lane has no time to play its way to.
        hands=np.where(np.arange(LANES) % 4 == 3, np.minimum(games.hands, 30), games.hands),
    )


def _lines(trace: Sequence[Stretch], questions: Iterator[Question]) -> Iterator[_Line]:
    """A slow answer's silence is looked at on its first clock and on its last."""
    for stretch in trace:
        if stretch.answer is None:
            yield _Line(stretch, None)
            continue
        question, answer = next(questions), stretch.answer
        for clocks in (min(stretch.clocks - 1, 1), stretch.clocks - 2):
            if clocks > 0:
                yield _Line(Stretch(stretch.inputs, clocks, _SILENCE), question)
        if question.cards or answer["pHit"] or not answer["pStand"]:
            answer = {name: answer[name] for name in _SILENCE}  # the bet isn't read
        yield _Line(Stretch(stretch.inputs, 1, answer), question)


def _value(text: str) -> int:
    """A bit that isn't 1 reads as 0, and so does a negative integer."""
    if re.fullmatch(r"#-?\d{1,20}", text):
        return max(int(text[1:]), 0)
    return int(re.sub("[^1]", "0", text), 2)
