"""The ledger of past runs, and which of its records still hold for the project as it is now."""
