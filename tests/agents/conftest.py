import os

import pytest

import trueup


@pytest.fixture
def loaded(folder):
    """The files that an agent loads, in order, as paths from the project. A cut one ends in `!`."""

    def paths(agent, start=""):
        (folder.root / start).mkdir(parents=True, exist_ok=True)
        files = trueup.load_instructions(folder.root / start, agent).files
        return [
            os.path.relpath(file.path, folder.root).replace(os.sep, "/") + "!" * file.truncated
            for file in files
        ]

    return paths


@pytest.fixture
def tells_case(folder):
    folder.touch("probe")
    if (folder.root / "PROBE").exists():
        pytest.skip("this file system does not tell letter cases apart")
