"""The one reader of shell commands, and the one table of the tools that they may run. Nothing is executed."""
