"""The command line, the engines that play a game, and synthesis."""

import sys

# Here, because the modules below import what Windows lacks, such as `resource` and `fcntl`.
if sys.platform == "win32":
    sys.exit(
        "blackjack: on Windows this runs under WSL2: run `wsl --install`, "
        'then see "Windows" in docs/setup.md'
    )
