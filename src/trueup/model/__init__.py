"""Frozen records, and the one home of the JSON keys."""
