import pytest

MANIFEST = ".zero/plugins/lint/plugin.json"
START = '{"schemaVersion": 1, "id": "lint", "name": "Lint", "version": "1",\n'


def places(project, rule="invalid-plugin"):
    return [(issue["line"], issue["column"]) for issue in project.doctor().of(rule)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (START + '"tools": []}', []),
        (START + '"tools": 3}', [(2, 10)]),
        (START + '"tools": [{"name": "a"}]}', [(2, 11)]),
        (START + '"other": NaN}', [(2, 10)]),
        ("\ufeff" + START + '"tools": []}', [(1, 1)]),
        ("", [(1, 1)]),
    ],
    ids=range(6),
)
def test_the_fault_has_its_place(project, text, expected):
    project.write(MANIFEST, text)
    assert places(project) == expected


def test_only_the_repositorys_own_plugins_are_checked(project, home):
    home.write(".config/zero/plugins/lint/plugin.json", "{")
    project.write(f"tests/fixtures/{MANIFEST}", "{")
    project.write("tools/plugin.json", "{")
    assert places(project) == []


@pytest.mark.parametrize(("permission", "expected"), [("allow", [(2, 57)]), ("prompt", []), ("deny", [])])
def test_allow_is_reported_as_clamped(project, permission, expected):
    project.write(
        MANIFEST, START + f'"tools": [{{"name": "a", "command": "ls", "permission": "{permission}"}}]}}'
    )
    assert places(project, "clamped-permission") == expected
