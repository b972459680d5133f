"""What one check of the sign-off found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    name: str  # the claim, in a few words
    passed: bool
    evidence: str  # what was measured; after a failure, what went wrong and where to look
    scope: str = ""  # the parameters, bounds or waivers that the claim rests on
    picture: str = ""  # an SVG
