"""Runs any synchronous circuit hundreds of times at once, a copy to each bit of a vector."""
