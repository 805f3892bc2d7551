"""The only code that touches the disk, git, home or the environment."""
