"""Stands functions of our own in for the library's that GHDL 2 to 6 synthesise wrongly.

Each is an alias at the top of every architecture and package body. There it hides the library's
function for the same types and no others, so GHDL itself picks the calls that it applies to.
The simulation keeps the library's, and so checks ours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack_lab.importer.vhdl_tokens import Edit, Token

PACKAGE = "bj_mends"  # mends.vhd, which has the types and helpers that are named here


@dataclass(frozen=True)
class Mend:
    name: str  # a function's, or an operator's in quotes
    left: str
    right: str
    result: str
    body: str  # an expression
    parameters: tuple[str, str] = ("l", "r")


def needed(tokens: Sequence[Token]) -> list[Mend]:
    """Those that the file could call, unless it gives the name a meaning of its own."""
    words = [token.word for token in tokens]
    used = set(words)
    mends = [*_matching("t_bit", "t_bits"), *_vectors_as_numbers(used)]
    if used & {"numeric_std", "ieee_std_context"}:
        mends += _numeric_std()
    own = {
        word
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if before in ("function", "procedure", "alias") or after in (":", ",")
    }
    return [mend for mend in mends if mend.name.strip('"') in used and mend.name not in own]


def aliases(tokens: Sequence[Token], mends: Sequence[Mend]) -> Iterator[Edit]:
    ours = f"work.{PACKAGE}"
    text = "".join(
        f" alias {mend.name} is {ours}.mend_{number}"
        f" [{ours}.{mend.left}, {ours}.{mend.right} return {ours}.{mend.result}];"
        for number, mend in enumerate(mends)
    )
    words = [token.word for token in tokens]
    for at in range(len(words)):
        match words[at : at + 5]:
            case ["architecture", _, "of", _, "is"]:
                yield Edit(tokens[at + 4].end, tokens[at + 4].end, text)
            case ["package", "body", _, "is", _]:
                yield Edit(tokens[at + 3].end, tokens[at + 3].end, text)


def _matching(*types: str) -> Iterator[Mend]:
    """GHDL heeds a `-` only in a constant std_logic_vector."""
    for kind in types:
        yield Mend('"?="', kind, kind, "t_bit", "to_logic(matches(l, r))")
        yield Mend('"?/="', kind, kind, "t_bit", "to_logic(not matches(l, r))")


def _numeric_std() -> Iterator[Mend]:
    yield from _matching("t_unsigned", "t_signed")
    for kind in ("t_bit", "t_bits", "t_unsigned", "t_signed"):
        yield Mend("std_match", kind, kind, "t_boolean", "matches(l, r)")
    for kind, number in (("unsigned", "t_natural"), ("signed", "t_integer")):
        vector = f"t_{kind}"
        # GHDL cuts the number to the vector's width, so that `card < 16` is `card < 0`.
        wide = f"resize(to_{kind}({{n}}, 32), {{v}}'length + 32)"
        yield from _comparisons(vector, number, "{v}", wide)
        # Here the standard does cut it, and GHDL doesn't.
        yield Mend('"*"', vector, number, vector, f"l * to_{kind}(r, l'length)")
        yield Mend('"*"', number, vector, vector, f"to_{kind}(l, r'length) * r")
        # GHDL can't rotate by the width or more.
        for name, operator, count in (
            ("rotate_left", '"rol"', "count"),
            ("rotate_right", '"ror"', "-count"),
        ):
            body = f"{kind}(rotated(unsigned(arg), {count}))"
            yield Mend(name, vector, "t_natural", vector, body, ("arg", "count"))
            yield Mend(operator, vector, "t_integer", vector, body, ("arg", "count"))
    # A signed number that is made narrower keeps its sign, which GHDL cuts off.
    body = "resized(arg, new_size)"
    yield Mend("resize", "t_signed", "t_natural", "t_signed", body, ("arg", "new_size"))
    body = "resized(l mod to_signed(r, 32), l'length)"
    yield Mend('"mod"', "t_signed", "t_integer", "t_signed", body)


def _vectors_as_numbers(used: set[str]) -> Iterator[Mend]:
    """With two of these packages in one file, we can't tell which an architecture means."""
    packages = used & {"std_logic_unsigned", "std_logic_signed", "numeric_std_unsigned"}
    if packages == {"numeric_std_unsigned"}:
        yield from _comparisons("t_bits", "t_natural", "unsigned({v})", "to_unsigned({n}, 32)")
    if packages == {"std_logic_unsigned"}:  # it compares with a sign bit, and GHDL without
        as_signed = ("signed('0' & unsigned({v}))", "to_signed({n}, {v}'length + 1)")
        yield from _comparisons("t_vector", "t_integer", *as_signed)


def _comparisons(vector: str, number: str, as_vector: str, as_number: str) -> Iterator[Mend]:
    """Of a vector `v` with a number `n`, in either order."""
    orders = (
        (vector, number, as_vector.format(v="l"), as_number.format(v="l", n="r")),
        (number, vector, as_number.format(v="r", n="l"), as_vector.format(v="r")),
    )
    for left_type, right_type, left, right in orders:
        bodies = {
            relation: f"{left} {relation} {right}" for relation in ("=", "<", "<=", ">", ">=")
        }
        bodies["/="] = f"not ({bodies['=']})"  # GHDL 2 can't work out a constant `/=`
        for relation, body in bodies.items():
            yield Mend(f'"{relation}"', left_type, right_type, "t_boolean", body)
