"""The sign-off: evidence beyond the benches that the table is right."""
