import pytest

from blackjack_lab.signoff.netlist import flaw_in


def module(body):
    return f"module top(input clock, a, b, output reg y); {body} endmodule"


def test_a_plain_register_has_no_flaw():
    assert flaw_in(module("always @(posedge clock) y <= a;")) == ""


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("always @* if (a) y = b;", "latch"),
        ("always @(posedge clock, posedge a) if (a) y <= 0; else y <= b;", "a*dff"),
        ("always @(negedge clock) y <= a;", "CLK_POLARITY"),
        ("always @(posedge b) y <= a;", "i:clock"),
        ("always @* y = a ^ y;", "logic loop"),
        ("always @* y = a ? b : 1'bz;", "tribuf"),
        ("always @(posedge clock) y <= a; always @(posedge clock) y <= b;", "conflicting drivers"),
    ],
)
def test_what_is_not_plain_synchronous_logic_is_a_flaw(body, says):
    assert says in flaw_in(module(body))
