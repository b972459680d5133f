"""What to tell a user whose board can't be reached."""

import grp
import platform
from pathlib import Path

_DOCS = 'see "Reaching the board" in docs/boards.md'

LOADER_DENIED = (
    "there is no permission to use the board's USB device; install openFPGALoader's udev rules, "
    f"run `sudo usermod -aG plugdev $USER`, log in again and plug the board in again; {_DOCS}"
)


def port_denied(device: Path) -> str:
    """The group is dialout on most systems, uucp on some, and plugdev with the loader's rules."""
    group = _group_of(device)
    if group is None:
        return (
            "there is no permission to use it, and udev hasn't given it to a group such as "
            f"dialout; run `sudo chmod a+rw {device}`; {_DOCS}"
        )
    return (
        f"there is no permission to use it; run `sudo usermod -aG {group} $USER` and log in again; "
        f"{_DOCS}"
    )


def not_found() -> str:
    if "microsoft" in platform.release().lower():
        return (
            "WSL2 sees a USB device only once it is attached: in Windows run `usbipd list`, "
            f"`usbipd bind --busid ID` and `usbipd attach --wsl --busid ID`; {_DOCS}"
        )
    return "is the board plugged in, by a cable that carries data?"


def _group_of(device: Path) -> str | None:
    """None if there is no group to join."""
    try:
        number = device.stat().st_gid
        return grp.getgrgid(number).gr_name if number else None
    except (OSError, KeyError):
        return None
