"""The scan, and the running of the rules."""
