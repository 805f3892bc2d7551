"""What agents load, for a person: a table of all of them, or one agent's prompt file by file."""

from collections import Counter
from collections.abc import Callable, Iterator

from trueup.agents import AGENTS
from trueup.model.context import Instructions, Source, estimate_tokens
from trueup.syntax.content_filter import mask_secrets
from trueup.syntax.escaping import printable

#: Turns an absolute path into the one to show.
Namer = Callable[[str], str]

_OUTSIDE = "outside the repository"


def table(loads: list[Instructions], shown: Namer) -> Iterator[str]:
    cells = [_cells(load) for load in loads]
    paths = sorted({path for column in cells for path in column}, key=shown)
    if not paths:
        yield "No agent finds an instruction file here."
        return
    rows = [["", *(load.agent for load in loads)]]
    rows += [[shown(path), *(column.get(path, "-") for column in cells)] for path in paths]
    rows.append(["tokens, about", *(f"{load.tokens:,}" for load in loads)])
    yield from _aligned(rows)
    agents_of: dict[tuple[str, str], list[str]] = {}
    for load in loads:
        for path, remark in dict.fromkeys(_remarks(load)):
            agents_of.setdefault((shown(path), remark), []).append(load.agent)
    if agents_of:
        yield ""
    for (path, remark), names in sorted(agents_of.items()):
        yield printable(f"{path}: {remark} ({', '.join(names)})")


def listing(load: Instructions, shown: Namer) -> Iterator[str]:
    agent = AGENTS[load.agent]
    yield f"{agent.title} ({agent.basis})"
    rows = [
        [f"  {number}.", shown(file.path), file.scope, _size(file), _details(file, shown)]
        for number, file in enumerate(load.files, 1)
    ]
    yield from _aligned(rows) if rows else ["  It loads nothing."]
    if load.on_demand:
        yield "On demand:"
        yield from _aligned([[f"  {shown(file.path)}", f"when {file.when}"] for file in load.on_demand])
    if load.skipped:
        yield "Skipped:"
        yield from _aligned([[f"  {shown(file.path)}", file.reason] for file in load.skipped])
    left = (
        ""
        if load.budget is None
        else f" {load.budget_left:,} of the project's {load.budget:,} bytes are left."
    )
    yield f"About {load.tokens:,} tokens.{left}"


def _cells(load: Instructions) -> dict[str, str]:
    times = Counter(file.path for file in load.files)
    cells = {file.path: "skipped" for file in load.skipped if file.cause != "unread"}
    cells |= {file.path: "-" for file in load.skipped if file.cause == "unread"}
    cells |= {file.path: "on demand" for file in load.on_demand}
    cells |= {path: "loaded" if count == 1 else f"loaded x{count}" for path, count in times.items()}
    return cells | {file.path: "cut" for file in load.files if file.truncated}


def _remarks(load: Instructions) -> Iterator[tuple[str, str]]:
    for file in load.files:
        if file.truncated:
            yield file.path, f"cut at line {file.cut_line}"
        if file.outside:
            yield file.path, f"it is {_OUTSIDE}"
    yield from ((file.path, f"loaded when {file.when}") for file in load.on_demand)
    yield from ((file.path, file.reason) for file in load.skipped if file.cause != "unread")


def _size(file: Source) -> str:
    part = f"{file.loaded_bytes:,} of " if file.truncated else ""
    return f"{part}{file.bytes:,} bytes, about {estimate_tokens(file.loaded_bytes):,} tokens"


def _details(file: Source, shown: Namer) -> str:
    details = [
        file.truncated and f"cut at line {file.cut_line}",
        file.imported_by and f"imported by {shown(file.imported_by)}",
        file.outside and _OUTSIDE,
    ]
    return "; ".join(detail for detail in details if isinstance(detail, str))


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def with_masked_reasons(load: Instructions) -> Instructions:
    """A reason may quote front matter or a parser's complaint."""
    return load._replace(
        on_demand=tuple(file._replace(when=mask_secrets(file.when)) for file in load.on_demand),
        skipped=tuple(file._replace(reason=mask_secrets(file.reason)) for file in load.skipped),
    )
