"""A bench for each module: its `PLAN`, its directed tests, and last its random one."""
