"""The commands that need more than the plain install."""

from importlib.util import find_spec

from trueup.model.errors import TrueupError


def require(extra: str, package: str) -> None:
    if find_spec(package) is None:
        raise TrueupError(
            f"trueup {extra} needs the extra trueup[{extra}]. "
            f'In a clone of trueup, run: pip install ".[{extra}]"'
        )
