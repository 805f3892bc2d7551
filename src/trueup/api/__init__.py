"""The public functions, which `trueup/__init__.py` re-exports lazily."""
