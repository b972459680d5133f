"""Four kinds of coverage, gathered under Icarus: states, transitions, branches and bins."""
