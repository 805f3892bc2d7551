"""What several rules need to know, worked out once for a run."""
