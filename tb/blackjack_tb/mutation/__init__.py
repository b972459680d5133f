"""Mutation testing: plants small faults in the hardware, and sees whether the benches notice."""
