import os
import subprocess
import sys

import pytest

import tinyspam
from tinyspam.errors import ModelFileError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or modes")


@pytest.fixture
def path(sample, tmp_path):
    tinyspam.train(sample).save(tmp_path / "my.model")
    return tmp_path / "my.model"


def start(code, *arguments, **options):
    command = [sys.executable, "-c", f"import sys, tinyspam\n{code}", *map(str, arguments)]
    return subprocess.Popen(command, text=True, **options)


LEARN = "with tinyspam.editing(sys.argv[1]) as model: model.learn('spam', sys.argv[2])"


def test_sixteen_writers_lose_no_update(path):
    writers = [start(LEARN, path, "message " + "x" * number) for number in range(16)]
    assert [writer.wait() for writer in writers] == [0] * 16
    assert tinyspam.load(path).info()["corrections"] == 16
    assert os.listdir(path.parent) == ["my.model"]


def test_an_error_while_editing_saves_nothing(path):
    def edit():
        with tinyspam.editing(path) as model:
            model.learn("spam", "one")
            model.unlearn("spam", "two")

    with pytest.raises(tinyspam.TinyspamError):
        edit()
    assert tinyspam.load(path).info()["corrections"] == 0


@posix
@pytest.mark.parametrize("signal_action", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed while writing"])
def test_a_failed_write_leaves_the_old_model_and_no_lock(path, signal_action):
    before = path.read_bytes()
    limit = (
        "import resource, signal; sys.dont_write_bytecode = True\n"
        f"signal.signal(signal.SIGXFSZ, signal.{signal_action})\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))\n"
    )
    writer = start(limit + LEARN, path, "lost", stderr=subprocess.PIPE)
    errors = writer.communicate()[1]
    if signal_action == "SIG_IGN":
        assert "my.model: cannot write it: File too large" in errors
        assert os.listdir(path.parent) == ["my.model"]
    else:
        assert writer.returncode < 0
    assert path.read_bytes() == before
    assert start(LEARN, path, "kept").wait(timeout=60) == 0
    assert os.listdir(path.parent) == ["my.model"]


def test_a_writer_that_is_killed_holds_no_lock(path):
    holding = "with tinyspam.editing(sys.argv[1]): print(flush=True); input()"
    with start(holding, path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        waiting = start(LEARN, path, "kept")
        holder.kill()
    assert waiting.wait(timeout=60) == 0
    assert tinyspam.load(path).classify("kept").label == "spam"


@posix
def test_saving_keeps_a_link_and_the_permissions(path):
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    with tinyspam.editing(link) as model:
        model.learn("spam", "hello")
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o600
    assert tinyspam.load(path).info()["corrections"] == 1


def test_places_that_cannot_be_written(path):
    model = tinyspam.load(path)
    with pytest.raises(ModelFileError, match="cannot write it"):
        model.save(path.parent / "nowhere" / "my.model")
    with pytest.raises(ModelFileError, match="not an ordinary file"):
        model.save(path.parent)
