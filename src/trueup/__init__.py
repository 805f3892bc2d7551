"""trueup keeps AGENTS.md true."""

__version__ = "0.1.0"
