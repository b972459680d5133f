"""GHDL's errors, in a student's terms."""

import re

from blackjack_lab.importer.source import (
    ACCENTED_NAME,
    HAS_TWO_DRIVERS,
    IS_A_LATCH,
    PASTED_PUNCTUATION,
    Cause,
)

CAUSES = (
    PASTED_PUNCTUATION,
    ACCENTED_NAME,
    Cause(
        f"{IS_A_LATCH}|combinational loop|reads clock",
        r"\b(els)?if[ (]+clock\s*=\s*'[01]'[\s)]*then",
        "this tests the level of clock, which makes latches; write rising_edge(clock)",
    ),
    Cause(
        "it crashed",
        r"<=\s*(force|release)\b",
        "force and release are for testbenches, and are not hardware; use an assignment",
    ),
    Cause(
        'it crashed|not synthesizable|can.t make hardware|no declaration for "output"',
        r"\b(write|writeline)\s*\(",
        "textio is not hardware; put these lines, and the declarations of their files and "
        "variables, between `-- pragma translate_off` and `-- pragma translate_on`",
        certain=False,
    ),
    Cause(
        'not found in library "work"',
        r"\b(use|entity)\s+work\.",
        "a VHDL player is one file; paste the packages and entities that it uses above it",
        certain=False,
    ),
    Cause(
        "it crashed|can.t make hardware|floating point|to float",
        r"\buniform\s*\(",
        "uniform is not hardware; for chance, add the input random",
    ),
    Cause(
        "it crashed",
        r"\b(case|select)\s*\?",
        "GHDL can crash on a `case?` or `select?` of a constant; if this is one, use std_match",
        certain=False,
    ),
    Cause(
        "simulation crashed",
        r":=[^;]*\bwhen\b",
        "GHDL 2 can't simulate `:=` with `when`; write an if statement",
        certain=False,
    ),
    Cause(
        "due to conflicts",
        r"\buse\s+ieee\.std_logic_arith\b",
        "std_logic_arith and numeric_std each have an unsigned and a signed; use only one",
    ),
    Cause(
        "has no architecture",
        r"\barchitecture\s+\w+\s+of\b",
        "the name after `of` must be the entity's",
        certain=False,
    ),
    Cause(
        "'if' is expected",
        r"\belse +if\b",
        "`else if` needs an `end if` of its own; did you mean elsif?",
        certain=False,
    ),
)

# Each pattern is tried on the whole of an error, and the first that fits replaces it.
# Case is ignored, because GHDL's versions differ in it.
_REWORDED = {
    r'latch inferr?ed for net "(?:[^"]*\.)?(.*?)".*': rf"\1 {IS_A_LATCH}",
    r'multiple assignments for "(.*?)".*': rf"\1 {HAS_TWO_DRIVERS}",
    "a generate statement must have a label": (
        "if, case and for belong in a process; outside one, write `a when b else c`"
    ),
    "unhandled.*": r"GHDL can't make hardware of this (\g<0>)",
    r'no declaration for "((to_)?(un)?signed|to_integer|resize)"': (
        r"\g<0>; put `use ieee.numeric_std.all;` above the entity"
    ),
    r'no declaration for "std_u?logic(_vector)?"': (
        r"\g<0>; put `library ieee; use ieee.std_logic_1164.all;` above the entity"
    ),
    **{
        rf"can't match integer literal with type .*\b{kind}\b.*": (
            f"a plain number is not of type {kind}; convert it, as in to_{kind}(5, 10) for 10 bits"
        )
        for kind in ("unsigned", "signed")
    },
    "can't match integer literal with type std_u?logic": (
        "a std_logic is '0' or '1', with the quotes"
    ),
    r'no function declarations for operator "(and|or|xor|not)"': (
        r"\g<0>; if one side is a std_logic and the other a condition, add = '1'"
    ),
    r"no function declarations for operator .*": (
        r"\g<0>; the types don't suit it, so convert one, as with unsigned() or to_integer()"
    ),
    "only one type of logical operators.*": "VHDL needs brackets where `and` and `or` are mixed",
    r'signal "(.*)" is not a variable to be assigned': r"\1 is a signal; assign it with <=, not :=",
    "unexpected token '/'.*": r"\g<0>; a VHDL comment starts with --",
    r"missing choice\(s\)|no choices? for .*": r"\g<0>; add `when others`",
    "'end' is expected instead of 'with'": (
        "this GHDL has no `select` or `select?` inside a process; write `case` or `case?`"
    ),
    "string length does not match.*": "this has more or fewer bits than what it is assigned to",
}


def explained(error: str) -> str:
    for pattern, wording in _REWORDED.items():
        if found := re.fullmatch(pattern, error, re.IGNORECASE):
            return found.expand(wording)
    return error
