"""A clock-by-clock model of each module: the rule functions, plus state and timing."""
