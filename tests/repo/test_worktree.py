"""Every shape of checkout, seen through `doctor`."""

import json
import os
import subprocess
import sys

import pytest

TRUE_THEN_FALSE = "Read [this](maps/tiles.md).\nRead [that](maps/gone.md).\n"


@pytest.fixture
def atlas(project):
    project.touch("maps/tiles.md", "web/app.js")
    project.write("AGENTS.md", TRUE_THEN_FALSE)
    return project


def test_a_repository_with_no_commit(atlas):
    assert atlas.doctor().alarms == [("dead-link", 2)]


def test_a_tracked_file_that_is_deleted_on_disk_is_gone(atlas):
    atlas.commit()
    atlas.remove("maps/tiles.md")
    assert atlas.doctor().lines("dead-link") == [1, 2]


def test_a_machine_with_no_git(atlas, home):
    atlas.commit()
    command = [sys.executable, "-m", "trueup", "doctor", str(atlas.root)]
    options = {"env": os.environ | {"PATH": str(home.root)}, "capture_output": True, "text": True}
    found = json.loads(subprocess.run([*command, "--json"], **options).stdout)
    assert [(issue["rule"], issue["line"]) for issue in found["issues"]] == [("dead-link", 2)]
    assert "git" in subprocess.run(command, **options).stdout


def test_a_damaged_git_folder(atlas):
    atlas.commit()
    atlas.write(".git/index", "damaged")
    assert atlas.doctor().alarms == [("dead-link", 2)]


def test_a_sparse_checkout_still_has_its_other_files(atlas):
    atlas.write("maps/package.json", {"scripts": {"draw": "node ."}})
    atlas.write("maps/grid.js", "export class TileGrid {}\n")
    atlas.write("AGENTS.md", TRUE_THEN_FALSE + "Run `cd maps && npm run draw`, and use `TileGrid`.\n")
    atlas.commit()
    atlas.git("sparse-checkout", "set", "web")
    assert not (atlas.root / "maps").exists()
    assert atlas.doctor().alarms == [("dead-link", 2)]


def test_a_linked_work_tree_has_its_own_files_and_the_shared_history(atlas):
    atlas.commit()
    atlas.git("worktree", "add", "-q", "../linked")
    atlas.git("-C", "../linked", "mv", "maps/tiles.md", "maps/grid.md")
    assert atlas.doctor("../linked").of("dead-link")[0]["fix"] == {
        "replacement": "maps/grid.md",
        "safe": True,
    }
    assert atlas.doctor().lines("dead-link") == [2]


@pytest.mark.parametrize("checked_out", [True, False])
def test_a_submodule_is_someone_elses(atlas, checked_out):
    library = type(atlas)(atlas.root.parent / "library")
    library.git("init", "-q")
    library.touch("src/shapes.c")
    library.write("AGENTS.md", "Read [this](gone.md).\n")
    library.commit()
    atlas.git("-c", "protocol.file.allow=always", "submodule", "add", library.root.as_uri(), "maps/geo")
    atlas.write("AGENTS.md", TRUE_THEN_FALSE + "See `maps/geo/src/shapes.c` and [this](maps/geo/src).\n")
    atlas.commit()
    if not checked_out:
        atlas.git("submodule", "deinit", "-f", "maps/geo")
    assert atlas.doctor().alarms == [("dead-link", 2)]


@pytest.mark.parametrize(("path", "cwd"), [("web", ""), (".", "web"), ("../web/", "maps")])
def test_a_subfolder_reports_its_own_files_against_the_whole_repository(atlas, path, cwd):
    atlas.write("web/AGENTS.md", TRUE_THEN_FALSE.replace("maps/", "../maps/"))
    atlas.commit()
    found = atlas.doctor(path, cwd=cwd).of("dead-link")
    assert [(issue["file"], issue["line"]) for issue in found] == [("AGENTS.md", 2)]


def test_a_file_under_two_names_is_reported_once(atlas):
    atlas.link("CLAUDE.md", "AGENTS.md")
    assert [issue["file"] for issue in atlas.doctor().of("dead-link")] == ["AGENTS.md"]


def test_a_link_out_of_the_repository_is_never_quoted(atlas, home):
    home.write("notes.md", "Read [this](private-plan.md).\n")
    atlas.link("web/AGENTS.md", "../../home/notes.md")
    result = atlas.run("doctor", "--verbose")
    assert "maps/gone.md" in result.out
    assert "private-plan" not in result.out + result.err
