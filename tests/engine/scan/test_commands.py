import pytest

import trueup

GO_MOD = "module example.com/shop\n\ngo 1.22\n"


def chosen(project, role):
    return [(each.command, each.folder) for each in trueup.scan(project.root).commands if each.role == role]


def scripts(project, bodies, folder="."):
    project.write(f"{folder}/package.json", {"scripts": bodies})
    project.write(f"{folder}/package-lock.json", {})


def test_the_runner_comes_before_the_tool(project):
    project.write("go.mod", GO_MOD)
    project.write("Makefile", "test: ## Run the tests\n\tgo test -race ./...\n")
    commands = {each.role: each for each in trueup.scan(project.root).commands}
    assert (commands["test"].command, commands["test"].description) == ("make test", "Run the tests")
    assert commands["build"].command == "go build ./..."


@pytest.mark.parametrize(
    ("recipe", "expected"), [("go mod download", "make install"), ("cp shop /usr/bin", "go mod download")]
)
def test_install_means_dependencies(project, recipe, expected):
    project.write("go.mod", GO_MOD)
    project.write("Makefile", f"install:\n\t{recipe}\n")
    assert chosen(project, "install") == [(expected, ".")]


def test_a_placeholder_script_is_no_command(project):
    scripts(project, {"test": 'echo "Error: no test specified" && exit 1', "lint": "echo go && eslint ."})
    assert (chosen(project, "test"), chosen(project, "lint")) == ([], [("npm run lint", ".")])


def test_ci_ranks_tasks_and_supplies_none(project):
    scripts(project, {"check-types": "tsc", "tsc": "tsc -b"})
    assert chosen(project, "typecheck") == [("npm run check-types", ".")]
    project.write(".github/workflows/ci.yml", "steps:\n  - run: npm run tsc\n  - run: npm run lint\n")
    assert (chosen(project, "typecheck"), chosen(project, "lint")) == ([("npm run tsc", ".")], [])


def test_with_no_whole_task_its_everyday_parts_serve(project):
    scripts(project, {"lint:fix": "a", "lint:js": "b", "lint:css": "c"})
    assert chosen(project, "lint") == [("npm run lint:js", "."), ("npm run lint:css", ".")]


def test_an_ecosystem_with_no_source_is_passed_over(project):
    project.write("go.mod", GO_MOD)
    scripts(project, {"build": "docs-site build"})
    project.touch("main.go")
    assert chosen(project, "build") == [("go build ./...", ".")]
    project.touch("ui.ts")
    assert chosen(project, "build") == [("go build ./...", "."), ("npm run build", ".")]


def test_a_separate_project_has_its_own_and_an_example_has_none(project):
    for folder in ("web", "examples/hello"):
        scripts(project, {"test": "jest"}, folder)
    assert chosen(project, "test") == [("npm test", "web")]


def test_members_stand_in_for_a_workspace_with_no_tasks(project):
    project.write("package.json", {"workspaces": ["web"]})
    project.write("web/package.json", {"name": "web", "scripts": {"test": "jest"}})
    assert chosen(project, "test") == [("npm test", "web")]
    project.write("package.json", {"workspaces": ["web"], "scripts": {"test": "npm test --workspaces"}})
    assert chosen(project, "test") == [("npm test", ".")]


def test_a_project_among_the_tests_is_the_last_resort(project):
    scripts(project, {"test": "playwright test", "build": "tsc"}, "e2e")
    assert (chosen(project, "test"), chosen(project, "build")) == ([("npm test", "e2e")], [])
    scripts(project, {"test": "jest"})
    assert chosen(project, "test") == [("npm test", ".")]
