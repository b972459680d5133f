"""Legal VHDL that some GHDL gets wrong, against what the standard says of it.

`make test-long` runs these on GHDL 5 too.
"""

import os
from pathlib import Path

import numpy as np
import pytest

from blackjack_lab.gates.build import compile_circuit
from blackjack_lab.gates.machine import Machine
from blackjack_lab.importer import import_player, prepare_tools
from blackjack_lab.importer.source import PlayerError
from blackjack_models.rules import ECE552
from blackjack_tb.toolchain.errors import ToolError

PLAYER = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; {context}
entity player is
  port (clock, reset, enable : in std_logic; random : in unsigned(7 downto 0);
        balance : in unsigned(9 downto 0); bet : out integer; pHit, pStand : out std_logic);
end;
architecture rtl of player is
  type numbers is array (natural range <>) of integer range -128 to 255;
  signal results : numbers(0 to 63) := (others => 0);
  signal a, b : unsigned(3 downto 0) := x"0";
  signal v, w : std_logic_vector(3 downto 0) := x"0";
  signal s : signed(3 downto 0) := x"0";
  signal i, j : integer range 0 to 15;
begin
  a <= random(3 downto 0); v <= std_logic_vector(a); i <= to_integer(a); s <= signed(a);
  b <= random(7 downto 4); w <= std_logic_vector(b); j <= to_integer(b);
  bet <= results(to_integer(balance(5 downto 0))) + 128; pHit <= '0'; pStand <= enable;
{blocks}
end;
"""


def signed(bits):
    return (bits % 16 ^ 8) - 8


def narrowed(number, width):
    """As numeric_std's `resize` of a signed number: the sign, and then the low bits."""
    half = 1 << width - 1
    return number % half - half * (number < 0)


def rotated(bits, places, width=4):
    places %= width
    return (bits << places | bits >> width - places) % (1 << width)


def when(condition):
    return f"y <= 1 when {condition} else 0;"


def process(code, variables=""):
    return f"process (all) {variables} begin {code} end process;"


def case(selector, choices):
    return process(
        f"case? {selector} is when {choices} => y <= 1; when others => y <= 0; end case?;"
    )


PATTERNS = 'type list is array (0 to 1) of std_logic_vector(3 downto 0); constant k : list := ("1---", "0--1");'

# A statement that gives y, its value for the nibbles a and b, and any declarations.
MATCHING = [
    (case("v", '"1---" | "0001"'), lambda a, b: a >= 8 or a == 1),
    (case("a", '"-1-0"'), lambda a, b: a & 5 == 4),
    (case("v(3)", "'-'"), lambda a, b: 1),
    (case("v(3)", "'1'"), lambda a, b: a >= 8),
    (case("v", '"HLL-"'), lambda a, b: a in (8, 9)),
    (case("v & w", 'x"-1" | 8b"1---0000"'), lambda a, b: b == 1 or (a >= 8 and b == 0)),
    (case("v", "high"), lambda a, b: a >= 8, 'constant high : std_logic_vector(3 downto 0) := "1---";'),
    (process("""y <= 9; outer : case ? -- case? is when "0" =>
         v /* end case?; */ is   \t
       when "11--" => case w is when "0001" => y <= 1; when others => null; end case;
       when "10--" |
            "011-" => CASE? w IS WHEN "---1" => y <= 2; WHEN OTHERS => y <= 3; END CASE?;
       when "0000" =>
       when "0001" => for k in 0 to 3 loop exit when w(k) = '1'; y <= k; end loop;
       when others => assert true report "when ""1-"" => <b>&";
       end case? outer;"""),
     lambda a, b: (1 if b == 1 else 9) if a >= 12 else 3 - b % 2 if a >= 6 else
                  9 if a != 1 or b % 2 else 0 if b & 2 else 1 if b & 4 else 2 if b & 8 else 3),
    ('with v select? y <= j when "1---" | "01-1", 17 when "00--", 0 when others;', lambda a, b: b if a >= 8 or a in (5, 7) else 17 * (a < 4)),
    (when('v ?= "1-0-"'), lambda a, b: a & 10 == 8),
    (when('a ?= "1---"'), lambda a, b: a >= 8),
    (when('a ?= "1--"'), lambda a, b: 4 <= a < 8),
    (when('"1-1-" ?/= s'), lambda a, b: a & 10 != 10),
    (when("v(0) ?= '-'"), lambda a, b: 1),
    (when("v ?= w"), lambda a, b: a == b),
    (when("a ?< b"), lambda a, b: a < b),
    (when("s ?>= -2"), lambda a, b: signed(a) >= -2),
    (when('std_match(v, "1--0")'), lambda a, b: a & 9 == 8),
    (when('std_match(a, "0-1-")'), lambda a, b: a & 10 == 2),
    (when("std_match(v(0), '1')"), lambda a, b: a & 1),
    (process("y <= 0; for n in k'range loop if std_match(v, k(n)) then y <= n + 1; end if; end loop;"), lambda a, b: 1 if a >= 8 else 2 * (a & 1), PATTERNS),
    # Everywhere else, `-` is a value that no wire has.
    (process('case v is when "1---" => y <= 1; when "0001" => y <= 2; when others => y <= 0; end case;'), lambda a, b: 2 * (a == 1)),
    (when('v = "1---"'), lambda a, b: 0),
    (when('a /= "1---"'), lambda a, b: 1),
    (when("not (v(0) = '-')"), lambda a, b: 1),
    (when("v(0) /= 'U' and v(1) /= 'Z'"), lambda a, b: 1),
]  # fmt: skip

NUMBERS = [
    (when("a < 16"), lambda a, b: 1),
    (when("a = 17"), lambda a, b: 0),
    (when("20 /= a"), lambda a, b: 1),
    (when("a < 2 * j"), lambda a, b: a < 2 * b),
    (when("s < j"), lambda a, b: signed(a) < b),
    (when("-2 < s"), lambda a, b: signed(a) > -2),
    (when("resize(s, 40) >= -2"), lambda a, b: signed(a) >= -2),
    ("y <= to_integer(a * 20);", lambda a, b: a * 4),
    ("y <= to_integer(9 * s);", lambda a, b: signed(a) * -7),
    ("y <= to_integer(s mod 9);", lambda a, b: narrowed(signed(a) % 9, 4)),
    ("y <= to_integer(resize(arg => s, new_size => 3));", lambda a, b: narrowed(signed(a), 3)),
    ("y <= to_integer(rotate_left(a, j));", rotated),
    ("y <= to_integer(rotate_right('1' & a, j));", lambda a, b: rotated(16 + a, -b, 5)),
    ("y <= to_integer(s rol 5);", lambda a, b: signed(rotated(a, 5))),
    ("y <= to_integer(minimum(s, signed(b)));", lambda a, b: min(signed(a), signed(b))),
    ("y <= to_integer(maximum(s, signed(b)));", lambda a, b: max(signed(a), signed(b))),
    ("y <= f(3) + i;", lambda a, b: 6 + a,
     "function f (n : natural) return natural is constant u : unsigned(3 downto 0) := to_unsigned(n, 4); "
     "begin if u < 20 and u /= 4 then return to_integer(u * 2); end if; return 0; end;"),
]  # fmt: skip

TABLES = [
    ("y <= k(i mod 2 + 4, j mod 3 + 2);", lambda a, b: 1 + a % 2 * 3 + b % 3,
     "type chart is array (4 to 5, 2 to 4) of natural; constant k : chart := ((1, 2, 3), (4, 5, 6));"),
    ("y <= k(i mod 3)(j mod 3);", lambda a, b: 7 - a % 3 * 3 + b % 3,
     "type chart is array (2 downto 0) of numbers(0 to 2); constant k : chart := ((1, 2, 3), (4, 5, 6), (7, 8, 9));"),
    ("y <= k(i mod 2).row(j mod 3);", lambda a, b: 1 + a % 2 * 3 + b % 3,
     "type entry is record row, spare : numbers(0 to 2); end record; type chart is array (0 to 1) of entry; "
     "constant k : chart := (((1, 2, 3), (0, 0, 0)), ((4, 5, 6), (9, 9, 9)));"),
    ("p <= i mod 2; q <= j mod 5; y <= k(p, q) + 10 * m(p, q);", lambda a, b: 11 * (b % 5) + 65 * (a % 2),
     "signal p : integer range 0 to 1; signal q : integer range 0 to 4; "
     "type five is array (1 downto 0, 4 downto 0) of natural; constant k : five := ((9, 8, 7, 6, 5), (4, 3, 2, 1, 0)); "
     "type six is array (1 downto 0, 5 downto 0) of natural; constant m : six := ((11, 10, 9, 8, 7, 6), (5, 4, 3, 2, 1, 0));"),
    ("process (clock) variable m : numbers(0 to 3) := (others => 0); begin if rising_edge(clock) then "
     "m(i mod 4) := j; y <= m(i mod 4); end if; end process;", lambda a, b: b),
    ("process (clock) begin if rising_edge(clock) then m(i mod 3, j mod 3) <= j; end if; end process; y <= m(i mod 3, j mod 3);",
     lambda a, b: b, "type chart is array (0 to 2, 0 to 2) of integer range 0 to 15; signal m : chart;"),
    ("process (clock) begin if rising_edge(clock) then seen(i) <= b(0); end if; end process; " + when("(seen and shift_left(x\"0001\", i)) /= 0"),
     lambda a, b: b & 1, 'signal seen : unsigned(15 downto 0) := x"0000";'),
]  # fmt: skip

# Synopsys's package compares in five signed bits, where 20 is -12.
SYNOPSYS = [
    (when("v = 17"), lambda a, b: 0),
    (when("v < 20"), lambda a, b: 0),
    (when("v > -1"), lambda a, b: 1),
    (when("j >= v"), lambda a, b: b >= a),
]
VECTORS_2008 = [(when("v < 16"), lambda a, b: 1), (when("17 = v"), lambda a, b: 0)]


def player_of(constructs, context=""):
    """Its balance chooses which construct's result it bets."""
    blocks = "\n".join(
        f"b{n} : block signal y : integer range -128 to 255 := 0; {' '.join(declarations)} begin\n"
        f"{statement}\nresults({n}) <= y; end block;"
        for n, (statement, _, *declarations) in enumerate(constructs)
    )
    blocks += f"\nresults({len(constructs)} to 63) <= (others => 0);"
    file = Path("p.vhd")
    file.write_text(PLAYER.format(context=context, blocks=blocks))
    prepare_tools([file])
    return file


def wrong_ones(constructs, context=""):
    circuit = import_player(player_of(constructs, context), ECE552).circuit
    machine = Machine(compile_circuit(circuit.for_engine()), 256)
    machine["random"] = np.arange(256)
    machine.run(1)  # a clock, for those with registers
    wrong = set()
    for n, (statement, right, *_) in enumerate(constructs):
        machine["balance"] = n
        machine.run(0)
        if [bet - 128 for bet in machine["bet"].tolist()] != [
            right(r % 16, r // 16) for r in range(256)
        ]:
            wrong.add(statement)
    return wrong


def test_matching_is_as_the_standard_says():
    assert not wrong_ones(MATCHING)


@pytest.mark.long
@pytest.mark.parametrize(
    ("constructs", "context"),
    [
        pytest.param(NUMBERS, "", id="numeric_std"),
        pytest.param(TABLES, "", id="tables"),
        pytest.param(SYNOPSYS, "use ieee.std_logic_unsigned.all;", id="synopsys"),
        pytest.param(VECTORS_2008, "use ieee.numeric_std_unsigned.all;", id="2008"),
    ],
)
def test_numbers_and_tables_are_as_the_standard_says(constructs, context):
    assert not wrong_ones(constructs, context)


@pytest.mark.long
def test_a_players_own_function_is_not_replaced():
    own = "function rotate_left (x : unsigned; n : natural) return unsigned is begin return not x; end;"
    file = player_of([("y <= to_integer(rotate_left(a, 1));", None)])
    file.write_text(file.read_text().replace("  type numbers", f"{own} type numbers"))
    assert import_player(file, ECE552).flaws == []


@pytest.mark.long
def test_a_player_with_a_matching_case_plays_like_basic(root, blackjack):
    blackjack("check", root / "tests/lab/cases/verdicts/vh_match_case.vhd", "--like", "basic")


@pytest.mark.parametrize(
    ("statement", "declarations", "says"),
    [
        ('k <= "1---"; ' + when("v ?= k"), "signal k : std_logic_vector(3 downto 0);", "can't carry a `-`"),
        (when("v ?= k(j mod 2)"), PATTERNS, "can't carry a `-`"),
        (when("std_match(v, k(j mod 2))"), PATTERNS, "must be constant"),
        (process('case? v is when "1---" => y <= 1; when "0---" => y <= 0; end case?;'), "", "add `when others`"),
        (case("v", '"1--"'), "", "length|more or fewer bits"),
    ],
)  # fmt: skip
def test_a_match_that_cant_be_hardware_is_refused_by_line(statement, declarations, says):
    file = player_of([(statement, None, declarations)])
    line = file.read_text().splitlines().index(statement) + 1
    with pytest.raises(PlayerError, match=rf"^p.vhd:{line}: .*({says})"):
        import_player(file, ECE552)


@pytest.mark.long
def test_a_match_of_a_constant_is_right_or_refused_by_line():
    ten = 'constant ten : std_logic_vector(3 downto 0) := "1010";'
    try:
        outcome = str(wrong_ones([(case("ten", '"1---"'), lambda a, b: 1, ten)]))
    except PlayerError as refusal:
        outcome = refusal.problems[0]
    assert outcome == "set()" or outcome.startswith("p.vhd:18: GHDL can crash on a `case?`")


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Puts a shell script on the PATH as GHDL."""

    def install(script):
        ghdl = tmp_path / "other/bin/ghdl"
        ghdl.parent.mkdir(parents=True)
        ghdl.write_text(f"#!/bin/sh\n{script}\n")
        ghdl.chmod(0o755)
        monkeypatch.setenv("PATH", f"{ghdl.parent}{os.pathsep}{os.environ['PATH']}")

    return install


def test_ghdl_1_stops_the_command_before_any_file_is_blamed(stand_in, refused):
    Path("empty.vhd").touch()
    stand_in("echo 'GHDL 1.0.0 (Ubuntu 1.0.0+dfsg-6) [Dunoon edition]'")
    assert "is GHDL 1.0, but 2.0 or later is needed; unpack" in refused("check", "empty.vhd")


def test_a_ghdl_without_synopsys_is_the_machines_fault(stand_in, root):
    """The words are those of Debian's GHDL 6."""
    stand_in("""case $1 in
      --version) echo 'GHDL 6.0.0 (Debian 6.0.0+dfsg3-1) [Dunoon edition]';;
      -m | -s) echo 'bj_player.vhd:4:10:error: unit "std_logic_arith" not found in library "ieee"'; exit 1;;
    esac""")
    with pytest.raises(ToolError, match=r"GHDL was built without ieee\.std_logic_arith"):
        import_player(root / "examples/players/style_2005.vhd", ECE552)


def test_a_player_cant_pass_its_failure_off_as_the_machines():
    lie = 'unit ""std_logic_textio"" not found in library ""ieee""'
    function = f'function f return natural is begin report "{lie}" severity failure; return 1; end;'
    with pytest.raises(PlayerError):
        import_player(
            player_of(
                [("y <= k;", None, function, "constant k : natural := f;")],
                "context ieee.ieee_std_context;",
            ),
            ECE552,
        )
