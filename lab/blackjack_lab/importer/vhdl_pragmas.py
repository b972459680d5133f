"""VHDL's `translate_off`, which hides code from synthesis but not from simulation."""

import re
from pathlib import Path

from blackjack_lab.importer.source import PlayerError, blanked, line_at

_PRAGMA = r"--[ ]*(?:pragma|synthesis|synopsys)[ ]+(?:translate[_ ]|synthesis_)"
OFF = rf"{_PRAGMA}off\b"
_REGION = re.compile(rf"(?is){OFF}.*?({_PRAGMA}on\b[^\n]*|\Z)")
_DECLARED = re.compile(r"\b(\w+)\s*(?:,|:(?!=))")
_OWN = re.compile(r"\b(?:signal|variable)\s+([\w\s,]+):")
_ASSIGNED = re.compile(
    r"(?:^|;|=>|\b(?:then|else|begin|loop|select|generate)\b)\s*(?:\w+\s*:\s*)??"
    r"(\w+)(?:\s*\([^;:=]*\)|\.\w+)*\s*[<:]="
)
_NOT_WHOLE = re.compile(r"\A\s*(?:else|elsif|when|return|exit|next|or|and|xor)\b|[^;\s]\s*\Z")


def for_synthesis(file: Path, text: str) -> str:
    """The text without its hidden regions. Raises `PlayerError` if one changes the design."""
    regions = list(_REGION.finditer(text))
    hidden = [
        re.sub(r'--.*|"[^"\n]*"', lambda words: blanked(words[0]), region[0].lower())
        for region in regions
    ]
    hardware = _REGION.sub(lambda region: blanked(region[0]), text)
    design = set(_DECLARED.findall(hardware.lower()))
    design -= set(re.findall(r"\w+", " ".join(_OWN.findall(" ".join(hidden)))))
    for region, code in zip(regions, hidden, strict=True):
        where = f"{file}:{line_at(text, region.start())}"
        if not region[1]:
            raise PlayerError(f"{where}: this translate_off has no translate_on after it")
        for assigned in _ASSIGNED.finditer(code):
            if assigned[1] in design:
                start, end = (region.start() + offset for offset in assigned.span(1))
                raise PlayerError(
                    f"{file}:{line_at(text, start)}: {text[start:end]} is assigned under "
                    "translate_off, so the hardware would differ from the simulation; assign "
                    "there only what is declared under translate_off too"
                )
        if _NOT_WHOLE.search(code):
            raise PlayerError(
                f"{where}: this translate_off hides part of the design's own code, so the hardware "
                "would differ from the simulation; put it round whole statements that only report"
            )
    return hardware
