"""The gate: whether work is complete, judged from the evidence, and by the rules of the commit that it started from."""
