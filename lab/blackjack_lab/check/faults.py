"""What can be wrong with a player that builds. Each check gives its first example."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from blackjack_lab.importer.exercise import VALID_WITH, Decision, Exercise, Question, Run
from blackjack_lab.importer.games import Trial, trials
from blackjack_models import events as ev
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT
from blackjack_tb.protocol import FOULS, Answer
from blackjack_tb.roster import Seat

CLOCKS_TO_THINK_AGAIN = 32
_TOO_LATE = f"it gave no answer within {ANSWER_LIMIT} clocks"
_BOTH = "pHit and pStand were both high; set one low whenever you set the other"
_RULES_BROKEN = {
    Answer.SILENT_AT_BET: f"{_TOO_LATE}; the first question of a hand needs pStand and bet",
    Answer.SILENT_IN_PLAY: f"{_TOO_LATE}; every later question needs pHit or pStand",
    Answer.HIT_AT_BET: "pHit was high; the first question of a hand is the bet, answered by pStand",
    Answer.BOTH_AT_BET: _BOTH,
    Answer.BOTH_IN_PLAY: _BOTH,
}


@dataclass(frozen=True)
class Fault:
    text: str
    run: Run
    decision: Decision
    breaks_protocol: bool = True


def fouls(runs: Sequence[Run]) -> Iterator[Fault]:
    for kind in FOULS:
        found = [(run, d) for run in runs for d in run.decisions if d.answer is kind]
        if found:
            again = f" It did this {len(found):,} times." if len(found) > 1 else ""
            text = f"a foul (rule 6) {found[0][1].question}: {_RULES_BROKEN[kind]}.{again}"
            yield Fault(text, *found[0])


def no_bets(runs: Sequence[Run]) -> Iterator[Fault]:
    bets = [(run, d) for run in runs for d in run.decisions if d.answer is Answer.BET]
    if bets and not any(decision.stake for _, decision in bets):
        text = (
            "it bet 0 on every hand, so it never played. bet is read on the first clock that "
            "pStand is high (rule 2); is it set a clock late, or left at Z, or never set?"
        )
        yield Fault(text, *bets[0])


def use_of_junk(exercise: Exercise, runs: Sequence[Run]) -> Iterator[Fault]:
    """Its answers must be the same with 0 in place of the junk."""
    for name, flags in VALID_WITH.items():
        if exercise.circuit.nets_read.isdisjoint(exercise.circuit.ports[name]):
            continue
        changed = ((run, d) for run in runs for d in _changed_without_junk(exercise, run, name))
        if first := next(changed, None):
            text = (
                f"its answer {first[1].question} depends on what {name} showed when it was not "
                f"this seat's. Read {name} only on a clock with {' and '.join(flags)} high."
            )
            yield Fault(text, *first, breaks_protocol=False)


def _changed_without_junk(exercise: Exercise, run: Run, name: str) -> Iterator[Decision]:
    state, port, outputs = run.states[0], exercise.mask(name), []
    for inputs in run.inputs:
        said, bet, state = exercise.step(state, inputs & ~(port & exercise.junk_bits(inputs)))
        outputs.append((said, bet))
    for decision in run.decisions:
        said, bet = outputs[decision.clocks[-1]]
        stake = min(bet, decision.question.view.balance) if decision.answer is Answer.BET else 0
        if (said, stake) != (run.outputs[decision.clocks[-1]][0], decision.stake):
            yield decision


def leftover_answers(exercise: Exercise, runs: Sequence[Run]) -> Iterator[Fault]:
    for run in runs:
        for last, decision in pairwise(run.decisions):
            if _is_left_over(exercise, run, last, decision):
                signal = "pHit" if last.answer is Answer.HIT else "pStand"
                origin = "the bet" if last.answer is Answer.BET else "the last question"
                text = (
                    f"{signal} was still high from {origin} (rule 1) {decision.question}, so the "
                    "table took it before the player had decided. Set pHit and pStand low on "
                    "every clock that is not a question."
                )
                yield Fault(text, run, decision)
                return


def _is_left_over(exercise: Exercise, run: Run, last: Decision, decision: Decision) -> bool:
    """It has been held since the last question, and given time the player would say otherwise."""
    now = decision.clocks[0]
    said, bet = run.outputs[now]
    if not said or said != run.outputs[last.clocks[-1]][0]:
        return False

    # The outputs may be gated by `enable`, so see what a question would have found. An answer
    # that follows from whether there is an up-card is fresh, however long it has been showing.
    asking = run.inputs[now]
    up_card = exercise.unpack(asking, "dealerShow")
    probes = (asking, asking ^ exercise.pack(dealerShow=up_card or 5))
    since = run.states[last.clocks[-1] + 1 : now + 1]
    if any(exercise.step(state, probe)[0] != said for state in since for probe in probes):
        return False

    at_bet = not decision.question.cards
    state, changed = run.states[now], False
    for _ in range(CLOCKS_TO_THINK_AGAIN):
        then, then_bet, state = exercise.step(state, asking)
        if then == said and (then_bet == bet or not at_bet):
            if changed:
                return False  # it is tossing a coin on every clock
        elif then:
            changed = changed or not at_bet or bool(then & 2)
    return changed


def surviving_state(exercise: Exercise, runs: Sequence[Run]) -> Iterator[Fault]:
    """Each game came after another. It must go as it would have from power-up."""
    circuit = exercise.circuit
    for run in runs[1:]:
        *_, clean = exercise.step(circuit.power_up, run.inputs[0])
        if run.states[1] == clean:
            continue
        fresh, _ = exercise.run(run.trial, circuit.power_up, most_clocks=len(run.inputs))
        if pair := _first_difference(run.decisions, fresh.decisions):
            before, after = circuit.register_values(run.states[1]), circuit.register_values(clean)
            kept = ", ".join(name for name in before if before[name] != after[name])
            text = (
                f"some state survives reset{f' (look at {kept})' if kept else ''}: "
                f"{pair[0].question}, it {_did(pair[0])} if a game came before, but "
                f"{_did(pair[1])} straight from power-up. Give each register a value at reset."
            )
            yield Fault(text, run, pair[0], breaks_protocol=False)
            return


@dataclass(frozen=True)
class Reference:
    """The player that `--like` names, and its decisions in each trial."""

    name: str
    decisions: Mapping[int, list[Decision]]

    @classmethod
    def modelled(cls, seat: Seat, rules: Rules) -> "Reference":
        return cls(seat.name, {t.number: list(_modelled(seat, t)) for t in trials(rules)})


def _modelled(seat: Seat, trial: Trial) -> Iterator[Decision]:
    game = trial.game(seat.model(trial.rules))
    for event in trial.events(game):
        if isinstance(event, ev.Bet | ev.Choice) and event.playerID == trial.seat:
            cards = tuple(game.seats[trial.seat - 1].cards)
            question = Question(game.hands_played + 1, cards, event.view)
            if isinstance(event, ev.Bet):
                yield Decision(question, Answer.BET, event.stake)
            else:
                yield Decision(question, Answer.HIT if event.pHit else Answer.STAND)


def differences(like: Reference, runs: Sequence[Run]) -> Iterator[Fault]:
    for run in runs:
        if pair := _first_difference(run.decisions, like.decisions.get(run.trial.number, [])):
            mine, theirs = pair
            text = (
                f"it is not like {like.name}: {mine.question}, it {_did(mine)}, "
                f"and {like.name} {_did(theirs)}."
            )
            if run.trial.seats > 1:
                text += f" It had seat {run.trial.seat} of {run.trial.seats}."
            yield Fault(text, run, mine, breaks_protocol=False)
            return


def _first_difference(
    ours: Sequence[Decision], theirs: Sequence[Decision]
) -> tuple[Decision, Decision] | None:
    # A slow player's games are cut short, so one list may end before the other.
    return next(((a, b) for a, b in zip(ours, theirs, strict=False) if a != b), None)


def _did(decision: Decision) -> str:
    if decision.answer is Answer.BET:
        return f"bets {decision.stake}"
    return {Answer.HIT: "hits", Answer.STAND: "stands"}.get(decision.answer, "fouls")
