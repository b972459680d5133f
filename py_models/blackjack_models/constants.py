"""The numbers that define the random streams and the self-test. docs/cards.md explains them."""

STREAM_BITS = 64
WORD_BITS = 13  # one try at a card: a rank, a spare rank, and up to five bits of slot
MIX_CLOCKS = 32
SEED_PADDING = 0x9E3779B9  # the state's upper half at reset: any non-zero value makes seed 0 good

# x^64 + x^43 + x^35 + x^18 + 1 is primitive. Each tap falls in a different word and
# on a different bit of it, so no short relation ties one card's rank to another's.
LFSR_TAPS = (0, 18, 35, 43)
LFSR_MIX_TAPS = (46, 51)  # ANDed into the feedback while mixing

LCG_MULTIPLIER = 0xF9B25D65  # Steele and Vigna's 32-bit multiplier for a modulus of 2^64
LCG_INCREMENT = 1

NOISE_BITS = 32
NOISE_SHIFTS = (13, 17, 5)  # Marsaglia's xorshift: left, right, left

SIGNATURE_BITS = 32
SIGNATURE_POLYNOMIAL = 0x04C11DB7  # CRC-32's

STAND_IN_BET = 3  # odd, so that a 3:2 payout has to round
STAND_IN_STANDS_FROM = 17

# Exactly one deck, so that any shoe holds it.
SELF_TEST_CARDS = (
    *(1, 9, 13, 8, 2, 6, 4, 10, 1, 5, 7, 12, 3),
    *(11, 10, 6, 7, 9, 8, 1, 9, 5, 2, 13, 4, 12),
    *(10, 11, 8, 7, 3, 6, 5, 1, 12, 4, 11, 2, 13),
    *(3, 7, 10, 9, 2, 8, 6, 13, 4, 12, 5, 11, 3),
)
