"""GHDL's errors, in a student's terms."""

import re

from blackjack_lab.importer.source import HAS_TWO_DRIVERS, IS_A_LATCH

# Each pattern is tried on the whole of an error, and the first that fits replaces it.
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
    r"can't match integer literal with type .*\b((?:un)?signed)\b.*": (
        r"a plain number is not of type \1; convert it, as in to_\1(5, 10) for 10 bits"
    ),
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
    "string length does not match.*": "this has more or fewer bits than what it is assigned to",
}


def explained(error: str) -> str:
    for pattern, wording in _REWORDED.items():
        if found := re.fullmatch(pattern, error):
            return found.expand(wording)
    return error
