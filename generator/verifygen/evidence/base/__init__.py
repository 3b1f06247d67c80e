"""`gate --base`: holding work to the spec, the baseline and the protected files of the commit that it started from."""
