"""Rules from a preset's name or a TOML file, and back."""

import json
import re
import tomllib
from dataclasses import asdict, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from blackjack_models.errors import InputError, look_up, quote, unknown
from blackjack_models.rules import PRESETS, Rules
from blackjack_models.text_file import read_text

MOST_BYTES = 65_536
KEYS = ("preset", *(field.name for field in fields(Rules)))
_WORDED = ("preset", "blackjack_pays", "ends_when_broke")
_EXAMPLE = 'a rules file has lines like decks = 6, hole_card = true and preset = "console"'


def load_rules(source: str) -> Rules:
    """The rules that `--rules` names."""
    path = Path(source)
    if source.lower() in PRESETS or not (path.suffix or path.is_file()):
        return look_up("preset", source.lower(), PRESETS)
    text = read_text(path, most_bytes=MOST_BYTES)
    try:
        return _from_settings(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        written = text.rstrip().split("\n")[: int(line[1]) if line else None][-1]
        raise InputError(f"{path}: {error} in {quote(written)}; {_EXAMPLE}") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply to be a rules file") from error


def rules_text(rules: Rules) -> str:
    """A rules file that gives these rules."""
    settings = asdict(rules) | {
        "blackjack_pays": "{}:{}".format(*rules.blackjack_pays.as_integer_ratio()),
        "hands": rules.hands or "unlimited",
    }
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


def _from_settings(settings: dict[str, Any]) -> Rules:
    if not settings:
        raise InputError(f"there are no rules in it; {_EXAMPLE}")
    for key, value in settings.items():
        if isinstance(value, dict) and key not in KEYS:
            raise InputError(f"a rules file has no sections; delete the heading {quote(key)}")
        if key not in KEYS:
            raise unknown("key", key, KEYS)
        if isinstance(value, str) and value.isdigit() and key not in _WORDED:
            raise InputError(f"{key} is {quote(value)}; write it without the quotes")
    preset = look_up("preset", str(settings.pop("preset", "ece552")).lower(), PRESETS)
    if "blackjack_pays" in settings:
        settings["blackjack_pays"] = _payout(settings["blackjack_pays"])
    if settings.get("hands") == "unlimited":
        settings["hands"] = None
    return replace(preset, **settings)


def _payout(value: object) -> Fraction:
    odds = re.fullmatch(r"\s*([1-9]\d*)\s*[:/]\s*([1-9]\d*)\s*", str(value))
    if not odds:
        raise InputError(f'blackjack_pays must be odds in quotes, like "3:2", not {quote(value)}')
    return Fraction(int(odds[1]), int(odds[2]))
