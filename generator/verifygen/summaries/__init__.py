"""The rules by which a verifier reads the output of test runners, linters and compilers."""
