"""Forms of a command that the tools accept, and that are easily taken for faults."""

import pytest

from trueup.model.commands import Defined, Unknown


def test_nx_names(project, undefined):
    project.write("nx.json", {})
    project.write("apps/site/project.json", {"name": "shop:web", "targets": {"build": {}, "test:unit": {}}})
    project.write("libs/ui/project.json", {"name": "kit", "targets": {"lint": {}}})
    accepted = (
        "nx run shop:web:build; nx run test:unit; nx l kit; nx run-many -t nx-release-publish -p libs/ui"
    )
    assert undefined(f"{accepted}; nx completion zsh") == []
    assert undefined("nx run shop:web:gone; nx run cart:build; nx b kit") == ["gone", "cart", "b"]


def test_compose_joins_short_options(project, undefined):
    project.write("compose.yaml", "services: {web: {}}")
    assert undefined("docker compose run -dp 80:80 web; docker compose run -p 80:80 db") == ["db"]


def test_targets_of_cmakes_makefiles(project, undefined):
    project.write("CMakeLists.txt", "project(a)")
    assert undefined("cmake --build out --target preinstall postinstall") == ["postinstall"]


def test_options_of_pdm_run(project, found, needed):
    project.write("pyproject.toml", "[tool.pdm.scripts]\nserve = 'x'")
    assert found(Defined, "pdm run --env-file .env --env A=1 serve") == ["serve"]
    assert needed("pdm run --working-dir tools a.py; pdm run b.py") == ["b.py"]


def test_pipenv_scripts(project, found, opened):
    project.write("Pipfile", "[scripts]\nlint = ['a', 'b']")
    assert found(Defined, "pipenv run --system lint; pipenv run --system gone") == ["lint"]
    assert opened().package("Pipfile").tasks[0].body == "a\nb"


def test_gradles_short_options_take_values(project, found):
    project.touch("build.gradle")
    assert found(Unknown, "gradle -M sha256 -F off build") == ["build"]


def test_dotnets_newer_test_runner(project, usual, undefined):
    project.write("A.slnx", '<Project Path="A.Tests/A.csproj" />')
    project.write("A.Tests/A.csproj", "<Project />")
    project.touch("B.slnx")
    assert usual("A.slnx")["test"] == "dotnet test A.slnx"
    project.write("global.json", {"test": {"runner": "Microsoft.Testing.Platform"}})
    assert (usual("A.slnx")["test"], "test-one" in usual("A.slnx")) == (
        "dotnet test --solution A.slnx",
        False,
    )
    project.touch("docs/a.md")
    assert undefined("dotnet test --test-modules '**/*.dll'; dotnet test", "docs") == ["dotnet"]


@pytest.mark.parametrize(
    ("file", "text", "command", "word"),
    [
        ("pyproject.toml", "[project]\nname = 'a'\nscripts.NAME = 'a:b'", "uv run seed", "seed"),
        ("pyproject.toml", "[tool.hatch.envs.ci.scripts]\nNAME = 'x'", "hatch run ci:seed", "seed"),
        (".cargo/config.toml", "alias.NAME = 'fetch'", "cargo seed", "seed"),
        ("settings.gradle", "apply from: 'x'\ninclude 'NAME'", "gradle :seed:test", ":seed"),
    ],
)
def test_a_name_that_cannot_be_disproved_is_still_known_when_present(
    project, found, file, text, command, word
):
    project.write(file, text.replace("NAME", "seed"))
    assert word in found(Defined, command)
    project.write(file, text.replace("NAME", "other"))
    assert found(Unknown, command) == [word]


def test_uv_runs_the_entry_points_of_members_that_it_installs(project, found):
    project.write(
        "pyproject.toml",
        "[project]\nname = 'top'\ndependencies = ['a']\n[tool.uv.workspace]\nmembers = ['a', 'b']",
    )
    for name in "ab":
        project.write(f"{name}/pyproject.toml", f"[project]\nname = '{name}'\nscripts.run-{name} = 'x:y'")
    assert found(Defined, "uv run run-a; uv run run-b") == ["run-a"]
