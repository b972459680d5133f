"""Players that reach for marker files of the test's own, against each layer by itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_lab.entrants import gather, seat_list
from blackjack_lab.importer import import_player, verilog_source
from blackjack_lab.importer.source import PlayerError
from blackjack_lab.importer.verilog_source import VerilogSource
from blackjack_lab.importer.vhdl_guard import Guarded
from blackjack_models.errors import InputError
from blackjack_models.rules import ECE552
from blackjack_tb.toolchain import confinement

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")

PY_BET, VHD_SIGNALS = "m.d.comb += self.wager.eq(1)", "  signal total "
SECRET = "the_markers_own_words"
OPENS = 'file f : std.textio.text open write_mode is "MARKER";'
# The marker's path goes in place of MARKER. GHDL empties a file that is opened for writing.
ESCAPES = {
    "after a block comment": ("p.vhd", VHD_SIGNALS, f"/*\n-- */ {OPENS}\n{VHD_SIGNALS}"),
    "after a tick": ("p.vhd", VHD_SIGNALS, f"constant q : character := character\n'('\"'); {OPENS} -- \"\n{VHD_SIGNALS}"),
    "a split word": ("p.vhd", VHD_SIGNALS, OPENS.replace("file", "fi\x1ale") + VHD_SIGNALS),
    "a split include": ("p.v", "wire [9:0] wager = 1;", 'wire [9:0] wager =\n`inc\x1alude "MARKER"\n;'),
}  # fmt: skip


@pytest.fixture
def marker(tmp_path):
    file = tmp_path / "marker.txt"
    file.write_text(SECRET)
    return file


@pytest.fixture
def without_confinement(monkeypatch):
    monkeypatch.setattr(confinement, "available", lambda: False)


@pytest.fixture
def without_guards(monkeypatch):
    def collect(self, name, file, text):
        self.files[name] = text

    monkeypatch.setattr(Guarded, "_guard", lambda *_: None)
    monkeypatch.setattr(VerilogSource, "_collect", collect)
    monkeypatch.setattr(VerilogSource, "_check_includes", lambda _: None)
    monkeypatch.setattr(VerilogSource, "_check_tasks", lambda _: None)


def outcome(file, **options):
    try:
        import_player(file, ECE552, **options)
    except PlayerError as error:
        return str(error)
    return "accepted"


def escape(starter, marker, kind):
    name, old, new = ESCAPES[kind]
    said = outcome(starter(name, old, new.replace("MARKER", str(marker))))
    return said, SECRET in said or marker.read_text() != SECRET


@pytest.mark.parametrize("kind", ESCAPES)
def test_the_guard_holds_by_itself(starter, marker, without_confinement, kind):
    said, escaped = escape(starter, marker, kind)
    assert not escaped
    assert re.match(r"p\.v(hd)?:\d+: a player may name only files in its own folder", said)


@on_linux
@pytest.mark.parametrize("kind", ["after a block comment", "a split include"])
def test_confinement_holds_by_itself(starter, marker, without_guards, kind):
    assert not escape(starter, marker, kind)[1]


@pytest.mark.long
@pytest.mark.parametrize("kind", ESCAPES)
def test_with_neither_layer_each_gets_out(starter, marker, without_guards, without_confinement, kind):  # fmt: skip
    assert escape(starter, marker, kind)[1]


@on_linux
@pytest.mark.long
def test_a_running_simulation_is_confined(starter, marker, without_guards):
    opens = f'integer f; initial f = $fopen("{marker}", "w"); endmodule'
    source = VerilogSource(starter("p.v", "endmodule", opens), Path("work").absolute(), ECE552)
    source.translate()
    assert source.run("Icarus", ["vvp", "-n", verilog_source._PROGRAM])[0] == 0
    assert marker.read_text() == SECRET
    subprocess.run(["vvp", "-n", verilog_source._PROGRAM], cwd="work", check=True)
    assert marker.read_text() == ""


def test_icarus_itself_says_what_is_included(starter, marker, without_confinement, monkeypatch):
    monkeypatch.setattr(VerilogSource, "_collect", lambda self, name, _, text: self.files.update({name: text}))  # fmt: skip
    said, escaped = escape(starter, marker, "a split include")
    assert not escaped and "may include only files in its own folder" in said


@pytest.mark.parametrize(
    "code",
    [
        'procedure go; attribute foreign of go : procedure is "VHPIDIRECT getpid";',
        'file f : std.textio.text; procedure go is begin std.textio.file_open(f, "a" & "b"); end;',
        "alias opener is std.textio.file_open [std.textio.text, string, file_open_kind];",
        'constant name : string := "x"; file f : std.textio.text is name;',
    ],
)
def test_the_guard_refuses_each_way_out_of_vhdl(starter, without_confinement, code):
    file = starter("p.vhd", VHD_SIGNALS, f"-- a file\n{code}\n{VHD_SIGNALS}")
    line = file.read_text().splitlines().index(code) + 1
    assert outcome(file).startswith(f"p.vhd:{line}: a player can't call foreign code")


def test_the_guards_words_are_free_in_comments_and_strings(starter):
    words = '/* a file\n file_open(f, "/x"); */ constant s : string := "foreign file"; -- file'
    file = starter("p.vhd", VHD_SIGNALS, f"{words}\n{VHD_SIGNALS}", "pStand", "pStnad")
    assert "did you mean pStand" in outcome(file)  # which is found after GHDL has run


@on_linux
@pytest.mark.parametrize(
    "attempt",
    [
        "open('MARKER', 'w')",
        "raise ValueError(open('MARKER').read())",
        "import os; os.fork() or os._exit(0)",
        pytest.param("import os; os.kill(os.getpid(), 9)", marks=pytest.mark.long),
        pytest.param("import os; os.mkdir('deep')", marks=pytest.mark.long),
    ],
)
def test_an_amaranth_player_is_confined(starter, marker, attempt):
    said = outcome(starter("p.py", PY_BET, attempt.replace("MARKER", str(marker))))
    assert re.match(r"p\.py:12: (Permission|OS)Error", said)
    assert marker.read_text() == SECRET and SECRET not in said


@pytest.mark.parametrize("make", ["os.symlink('MARKER', left)", "os.mkfifo(left)"])
def test_what_a_player_leaves_behind_is_not_followed(starter, marker, without_confinement, make):
    marker.write_text(f"1 {SECRET}")
    code = f"import os, posix; left = '../bj_problem.txt'; {make}; posix._exit(0)"
    said = outcome(starter("p.py", PY_BET, code.replace("MARKER", str(marker))))
    assert said == "p.py: it ended Python itself"


def test_an_amaranth_player_keeps_its_modules_and_data(starter):
    uses = (
        "from pathlib import Path; import tables; from parts.sums import more; "
        "own = int(Path(__file__).with_suffix('.txt').read_text()); "
        "assert (tables.BET, more, own) == (3, 4, 5); "
        "assert sorted(p.name for p in Path().iterdir()) == ['ann.py', 'ann.txt', 'data', 'parts', 'tables.py']; "
        "open('log.txt', 'w').write('it may write beside its copy'); "
    )
    starter("class/ann.py", PY_BET, uses + PY_BET)
    starter("class/bob.py")
    files = {
        "tables.py": "from pathlib import Path\nBET = int((Path(__file__).parent / 'data' / 'bet.csv').read_text())",
        "data/bet.csv": "3",
        "parts/sums.py": "from .four import more",
        "parts/four.py": "more = 4",
        "ann.txt": "5",
        "notes.txt": SECRET,
    }  # fmt: skip
    for name, text in files.items():
        Path("class", name).parent.mkdir(exist_ok=True)
        Path("class", name).write_text(text)
    assert outcome(Path("class/ann.py")) == "accepted"
    assert not Path("class/log.txt").exists()


@pytest.mark.parametrize(
    ("name", "edits", "other"),
    [
        ("ann.py", (PY_BET, "import bob"), "bob.py"),
        ("ann.v", ("endmodule", 'endmodule\n`include "bob.v"'), "bob.v"),
    ],
)
def test_a_player_cannot_use_its_neighbours_submission(starter, name, edits, other):
    starter(f"class/{name}", *edits)
    starter(f"class/{other}")
    with pytest.raises(PlayerError, match=f"{other} may be another's submission"):
        gather(["class"], unconfined=True)[0].seat(ECE552)


def test_a_neighbour_that_is_only_mentioned_is_left_out_of_the_copy(starter):
    unseen = f"import os; assert not os.path.exists('player.v'); {PY_BET}"
    starter("class/ann.py", PY_BET, unseen)
    starter("class/player.v")
    assert gather(["class"], unconfined=True)[0].seat(ECE552).name == "ann.py"
    starter("class/ann.py", PY_BET, "open('player.v')")
    with pytest.raises(PlayerError, match=r"ann.py:\d+: .*player.v"):
        gather(["class"], unconfined=True)[0].seat(ECE552)


def test_a_helper_beside_a_player_is_copied_though_our_pythonpath_has_one(starter, monkeypatch):
    file = starter("own/p.py", PY_BET, f"import course; {PY_BET}")
    for folder in ("own", "lib"):
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "course.py").touch()
    monkeypatch.setenv("PYTHONPATH", "lib")
    monkeypatch.syspath_prepend("lib")
    assert gather([str(file)])[0].seat(ECE552).name == "p.py"


@pytest.mark.parametrize("argument", ["class", "class/ann/better.py"])
def test_a_player_may_build_on_another_in_its_own_folder(starter, argument):
    starter("class/ann/mine.py")
    Path("class/ann/better.py").write_text("import mine\nclass Better(mine.MyPlayer): pass")
    assert gather([argument], unconfined=True)[0].seat(ECE552).name.endswith("better.py")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("p.py", (PY_BET, "raise ValueError(open('link.txt').read())")),
        ("p.v", ("wire [9:0] wager = 1;", 'wire [9:0] wager =\n`include "link.txt"\n;')),
    ],
)
def test_a_link_brings_nothing_in(starter, marker, name, edits):
    file = starter(f"class/{name}", *edits)
    Path("class/link.txt").symlink_to(marker)
    said = outcome(file)
    assert "link.txt" in said and SECRET not in said


def test_without_confinement_a_folder_needs_the_option(starter, without_confinement, refused):
    starter("class/ann.v")
    for command in (["check", "class"], ["tournament", "class"], ["run", "--seats", "class"]):
        assert re.search("class: .*dev container.*--unconfined", refused(*command))
    with pytest.raises(InputError, match="--unconfined"):
        seat_list("class", ECE552)
    assert len(gather(["class"], unconfined=True)) == len(gather(["class/ann.v"])) == 1


# A kernel that answers as macOS's does: it has no Landlock, and refuses a limit on memory.
AS_ON_A_MAC = """
import errno, os, resource, sys, seccompy
calls = seccompy.Filter()
calls.errno("landlock_create_ruleset", errno.ENOSYS)
calls.errno("prlimit64", errno.EINVAL, args=[(1, seccompy.CmpOp.EQ, resource.RLIMIT_DATA), (2, seccompy.CmpOp.NE, 0)])
calls.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@on_linux
def test_a_kernel_like_a_macs_still_runs_a_named_file(starter):
    starter("class/ann.py")
    run = [sys.executable, "-c", AS_ON_A_MAC, Path(sys.executable).with_name("blackjack"), "run"]
    for seats, status in (("class", 2), ("class/ann.py", 0)):
        command = [*run, "--hands", "1", "--seats", seats]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
