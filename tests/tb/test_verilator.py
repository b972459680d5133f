import pytest


@pytest.mark.long
@pytest.mark.empty_folder
@pytest.mark.parametrize("compiler", ["clang++", ""])
def test_a_bench_passes_under_verilator_with_clang_and_with_its_own_compiler(
    blackjack, folder, compiler
):
    done = blackjack("sim", "card_counter", "--sim", "verilator", env={"CXX": compiler})
    assert "card_counter" in done.stdout
    programs = list(folder.glob("build/cache/verilator-*/simulate"))
    assert programs
    if compiler:
        assert all(b"clang" in program.read_bytes() for program in programs)


@pytest.mark.long
def test_a_missing_compiler_is_named(blackjack):
    done = blackjack("sim", "banker", "--sim", "verilator", env={"CXX": "no-such-c++"}, status=1)
    assert (
        done.stderr
        == "blackjack: Verilator needs the C++ compiler no-such-c++; install it, or name another in CXX\n"
    )
