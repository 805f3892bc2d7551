"""Instruction text to claims. Knows no repository."""
