import sys

import pytest


@pytest.mark.parametrize(("command", "package"), [("lsp", "pygls"), ("mcp", "mcp")])
def test_a_server_without_its_extra_says_what_to_install(folder, monkeypatch, command, package):
    monkeypatch.setitem(sys.modules, package, None)
    code, _, err = folder.run(command)
    assert code == 1
    assert f'pip install ".[{command}]"' in err
