"""Mends what GHDL gets wrong when it writes Verilog. Its VHDL netlist has these right.

Each pattern fits only the faulty text, so a version that has mended a fault is left alone.
"""

import re

# Verilog's keywords that are ordinary names in VHDL. GHDL writes them out as they are.
_KEYWORDS = re.compile(
    r"(?i)(?<!')\b(always|assign|automatic|buf|case[xz]|cell|config|deassign|defparam|design"
    r"|disable|edge|forever|fork|genvar|highz[01]|include|initial|input|instance|join|large"
    r"|liblist|localparam|medium|module|negedge|output|posedge|primitive|pull[01]|reg|repeat"
    r"|scalared|small|specify|strong[01]|supply[01]|table|task|tran|tri[01]?|vectored|wand"
    r"|weak[01]|wire|wor)\b"
)
_SUFFIX = "_bjkw"
_OPERAND = r"([^\s;]+)"


def prepare(vhdl: str) -> str:
    """The source as it is given to synthesis, which `'stable` would crash."""
    unstable = r"(?i)\bnot(?: +(\w+)'stable\b(?! *\()| *\( *(\w+)'stable *\))"
    return rename_keywords(re.sub(unstable, r"\1\2'event", vhdl))


def rename_keywords(vhdl: str) -> str:
    return _KEYWORDS.sub(rf"\1{_SUFFIX}", vhdl)


def restore_keywords(text: str) -> str:
    return text.replace(_SUFFIX, "")


def repair(verilog: str, vhdl_netlist: str) -> str:
    # A wide constant is written as a string.
    verilog = re.sub(r'"([01XZxz]+)"', lambda bits: f"{len(bits[1])}'b{bits[1]}", verilog)
    # A signal with an initial value gets a second driver, although its flip-flop has that value.
    verilog = re.sub(r"(// \(isignal\))\n  initial\n.*", r"\1\n\n", verilog)
    # A clock edge that made no flip-flop is written as 0. Mark it, to be refused if it matters.
    verilog = re.sub(r"= 1'b0; // (pos|neg)edge", "= $anyseq;", verilog)
    return _restore_others(_restore_signs(verilog), vhdl_netlist)


def _restore_others(verilog: str, vhdl_netlist: str) -> str:
    """The `when others` arm of a selection is dropped, which would make a latch."""
    arms = re.findall(r"select (\w+) <=\n(?:.*,\n)*\s*(.*) when others;", vhdl_netlist)
    others = {net.lower(): value for net, value in arms}

    def with_default(case: re.Match[str]) -> str:
        net = case[2]
        if "default:" in case[0] or net.lower() not in others:
            return case[0]
        return f"{case[1]}      default: {net} <= {_as_verilog(others[net.lower()])}; endcase"

    return re.sub(r"(case \(.*\)\n(?:      .*: (\w+) <= .*\n)+)    endcase", with_default, verilog)


def _as_verilog(value: str) -> str:
    if same := re.fullmatch(r"\((\d+) downto 0 => '(.)'\)", value):
        return f"{{{int(same[1]) + 1}{{1'b{same[2]}}}}}"
    if bits := re.fullmatch(r"""["'](\w+)["']""", value):
        return f"{len(bits[1])}'b{bits[1]}"
    return value.removeprefix("wrap_")  # the VHDL netlist's name for a port


def _restore_signs(verilog: str) -> str:
    """Signed division and shifting are written as unsigned, and `mod` as `rem`.

    `abs`, `minimum` and `maximum` are written in VHDL.
    """
    verilog = re.sub(
        rf"= {_OPERAND} ([/%]) {_OPERAND}; // s(div|rem)", r"= $signed(\1) \2 $signed(\3);", verilog
    )
    rem = r"($signed(\1) % $signed(\2))"
    verilog = re.sub(
        rf"= {_OPERAND} % {_OPERAND}; // smod",
        rf"= {rem} != 0 && ({rem} < 0) != ($signed(\2) < 0) ? {rem} + $signed(\2) : {rem};",
        verilog,
    )
    least_or_most = r"(\w+) <= (\S+) when (\S+ [<>] \S+) else (\S+);"
    verilog = re.sub(least_or_most, r"assign \1 = \3 ? \2 : \4;", verilog)
    absolute = r"(\w+) <= std_logic_vector\(abs (\S+)\);"
    verilog = re.sub(absolute, r"assign \1 = \2 < 0 ? -\2 : \2;", verilog)
    return re.sub(rf"= (\$signed\({_OPERAND}\)) >> ", r"= \1 >>> ", verilog)
