"""The ways in which a VHDL file could reach outside its folder."""

import re

from blackjack_lab.importer.source import PlayerError, Source, line_at

# The start of a line, as far as no odd token (a quote in ticks, an extended name, a block comment)
# could make us take code for a comment or a message.
_PLAIN = r"""(?:[^"\\%/\n-]|(?<!\*)/(?!\*)|-(?!-)|(?<!')"[^"\n]*")*+"""
_COMMENT = re.compile(rf"^({_PLAIN})--.*", re.MULTILINE)
_IN_A_MESSAGE = re.compile(rf"""{_PLAIN}(?<!')"[^"]*""")
_FILE_USE = re.compile(
    r"""\bis\s+file\s+of\b
    | \bfile\s+\w+\s*:\s*[\w.]+\s*
        (?: [;)] | (?:open\s+\w+\s+)?is\s+(?:in\s+|out\s+)?"([^"\n]*)"\s*; )
    | \bfile_open\s*\((?:\s*\w+\s*,){1,2}\s*"([^"\n]*)"\s*[,)]
    | (\b(?:file|file_open|foreign)\b)""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def without_comments(text: str) -> str:
    return _COMMENT.sub(r"\1", text)


def named_files(source: Source) -> dict[str, str]:
    """VHDL has no macros, so its text shows every way that it could reach outside."""
    files = {}
    for use in _FILE_USE.finditer(source.code):
        where = f"{source.file}:{line_at(source.code, use.start())}"
        line = source.code[source.code.rfind("\n", 0, use.start()) + 1 : use.start()]
        if use[3] and _IN_A_MESSAGE.fullmatch(line) and "*/" not in line:
            continue
        if use[3]:
            raise PlayerError(
                f"{where}: a player can't call foreign code, and can open a file only by "
                'a plain name in quotes, such as "log.txt"'
            )
        if (name := use[1] or use[2]) and (other := source.own_file(name, where)).is_file():
            files[name] = source.read(other)
    return files
