import errno
import os
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from trueup.model.edits import Edit
from trueup.model.errors import TrueupError
from trueup.repo import lock
from trueup.repo.worktree import WorkTree
from trueup.repo.write import git_can_restore, write

OLD, NEW = b"old\n" * 500, b"new\n" * 5000
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, owners or limits")


@pytest.fixture
def edit(folder):
    return Edit(str(folder.write("AGENTS.md", OLD)), OLD, NEW)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.root.iterdir()}


def test_a_new_file_gets_its_folders_and_no_backup(folder):
    assert write(Edit(str(folder.root / "a" / "b" / "AGENTS.md"), None, NEW), backup=True) is None
    assert os.listdir(folder.root / "a" / "b") == ["AGENTS.md"]
    assert folder.read("a/b/AGENTS.md") == NEW.decode()


def test_the_backup_takes_the_first_free_name(folder, edit):
    folder.write("AGENTS.md.bak", "first")
    folder.write("AGENTS.md.bak.2", "third")
    assert write(edit, backup=True) == f"{edit.path}.bak.1"
    assert contents(folder) == {
        "AGENTS.md": NEW,
        "AGENTS.md.bak": b"first",
        "AGENTS.md.bak.1": OLD,
        "AGENTS.md.bak.2": b"third",
    }


def test_a_backup_never_goes_through_a_link(folder, edit):
    folder.link("AGENTS.md.bak", "elsewhere")
    assert write(edit, backup=True) == f"{edit.path}.bak.1"
    assert not (folder.root / "elsewhere").exists()


def test_no_change_is_no_write_and_no_backup(folder, edit):
    before = os.stat(edit.path)
    assert write(edit._replace(after=OLD), backup=True) is None
    assert os.stat(edit.path).st_ino == before.st_ino
    assert contents(folder) == {"AGENTS.md": OLD}


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755, 0o444])
def test_the_file_and_its_backup_keep_the_mode(edit, mode):
    os.chmod(edit.path, mode)
    backup = write(edit, backup=True)
    assert [stat.S_IMODE(os.stat(path).st_mode) for path in (edit.path, backup)] == [mode, mode]


@posix_only
def test_root_leaves_the_file_with_its_owner(edit):
    try:
        os.chown(edit.path, 12345, 12345)
    except OSError:
        pytest.skip("only root may give a file away")
    write(edit, backup=False)
    assert os.stat(edit.path).st_uid == 12345


@pytest.mark.parametrize(("link", "target"), [("docs/AGENTS.md", "../real/AGENTS.md"), ("docs", "real")])
def test_a_link_is_refused(folder, link, target):
    folder.write("real/AGENTS.md", OLD)
    folder.link(link, target)
    with pytest.raises(TrueupError, match="symbolic link"):
        write(Edit(str(folder.root / "docs" / "AGENTS.md"), OLD, NEW), backup=True)
    assert os.listdir(folder.root / "real") == ["AGENTS.md"]
    assert folder.read("real/AGENTS.md") == OLD.decode()


@pytest.mark.parametrize(("before", "now"), [(OLD, OLD + b"more"), (OLD, None), (None, b"")])
def test_a_change_since_the_preview_is_refused(folder, before, now):
    if now is not None:
        folder.write("AGENTS.md", now)
    with pytest.raises(TrueupError, match="changed after it was read"):
        write(Edit(str(folder.root / "AGENTS.md"), before, NEW), backup=True)
    assert contents(folder) == ({} if now is None else {"AGENTS.md": now})


def test_a_change_just_before_the_rename_is_refused(folder, edit, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: folder.write("AGENTS.md", "saved by an editor"))
    with pytest.raises(TrueupError, match="changed after it was read"):
        write(edit, backup=True)
    assert contents(folder) == {"AGENTS.md": b"saved by an editor"}


def fail_on_call(monkeypatch, name, number, error):
    real, calls = getattr(os, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == number:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, name, failing)


#: The lock, both checks, the temporary file and the backup are each opened once; the last two are synced.
STEPS = [*(("open", number) for number in range(1, 6)), ("fsync", 1), ("fsync", 2), ("replace", 1)]


@pytest.mark.parametrize(("call", "number"), STEPS)
def test_a_full_disk_at_any_step_leaves_only_the_old_file(folder, edit, monkeypatch, call, number):
    fail_on_call(monkeypatch, call, number, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(TrueupError, match="no space left"):
        write(edit, backup=True)
    assert contents(folder) == {"AGENTS.md": OLD}


@pytest.mark.parametrize(("call", "number"), STEPS)
def test_an_interrupt_at_any_step_leaves_only_the_old_file(folder, edit, monkeypatch, call, number):
    fail_on_call(monkeypatch, call, number, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        write(edit, backup=True)
    assert contents(folder) == {"AGENTS.md": OLD}


@posix_only
def test_a_failure_after_the_rename_is_still_a_success(folder, edit, monkeypatch):
    fail_on_call(monkeypatch, "fsync", 3, OSError(errno.EINVAL, "Invalid argument"))
    write(edit, backup=True)
    assert contents(folder) == {"AGENTS.md": NEW, "AGENTS.md.bak": OLD}


KILLED = """
import os, sys
from trueup.model.edits import Edit
from trueup.repo.write import write
path, name, number = sys.argv[1:]
real, calls = getattr(os, name), []
def dying(*arguments):
    calls.append(real(*arguments))
    return os._exit(9) if len(calls) == int(number) else calls[-1]
setattr(os, name, dying)
write(Edit(path, b"old\\n" * 500, b"new\\n" * 5000), backup=True)
"""


@pytest.mark.parametrize(("call", "number"), STEPS)
def test_a_kill_after_any_step_leaves_a_whole_file_and_no_lock(folder, edit, call, number):
    assert subprocess.run([sys.executable, "-c", KILLED, edit.path, call, str(number)]).returncode == 9
    left = contents(folder)["AGENTS.md"]
    assert left == (NEW if call == "replace" else OLD)
    write(Edit(edit.path, left, b"next"), backup=False)
    assert [name for name in contents(folder) if ".bak" not in name] == ["AGENTS.md"]


def test_of_many_writers_at_once_exactly_one_succeeds(folder, edit):
    together = threading.Barrier(8)

    def attempt(number):
        together.wait()
        try:
            write(edit._replace(after=b"%d" % number), backup=True)
        except TrueupError:
            return None
        return b"%d" % number

    with ThreadPoolExecutor(8) as pool:
        (winner,) = filter(None, pool.map(attempt, range(8)))
    assert contents(folder) == {"AGENTS.md": winner, "AGENTS.md.bak": OLD}


def test_a_lock_that_is_never_released_is_an_error_and_no_hang(folder, edit, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0)
    with lock.locked(str(folder.root)), pytest.raises(TrueupError, match="holds the lock"):
        write(edit, backup=True)
    assert contents(folder) == {"AGENTS.md": OLD}


@pytest.mark.parametrize(
    ("on_disk", "expected"),
    [(b"a\nb\n", True), (b"a\r\nb\r\n", True), (b"a\r\nb\n", False), (b"a\nb\nc\n", False)],
)
def test_git_can_restore_only_what_its_index_holds(project, on_disk, expected):
    project.write("docs/AGENTS.md", "a\nb\n")
    project.commit()
    path = project.write("docs/AGENTS.md", on_disk)
    with WorkTree(project.root) as tree:
        assert git_can_restore(tree, Edit(str(path), on_disk, NEW)) is expected


def test_git_cannot_restore_an_untracked_file(project, edit):
    with WorkTree(project.root) as tree:
        assert not git_can_restore(tree, edit)


def test_nothing_can_be_restored_without_git(folder, edit):
    with WorkTree(folder.root) as tree:
        assert not git_can_restore(tree, edit)
