"""How much input trueup takes on."""

KIB = 1024
MIB = 1024 * KIB

MAX_ENTRIES = 1_000_000
INSTRUCTION_BYTES = 1 * MIB
MANIFEST_BYTES = 8 * MIB
MANIFEST_DEPTH = 100


def describe_size(size: int) -> str:
    if size >= MIB and size % MIB == 0:
        return f"{size // MIB} MiB"
    if size >= KIB and size % KIB == 0:
        return f"{size // KIB} KiB"
    return f"{size:,} bytes"
