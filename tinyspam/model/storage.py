"""Writing files so that no crash and no other writer can damage them."""

from __future__ import annotations

import os
import stat
import sys
import time
from _thread import get_ident
from contextlib import contextmanager, suppress

from ..errors import ModelFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_held: set[tuple[int, str]] = set()


def write(path: str, data: bytes) -> None:
    """Replace the file at `path` in one step: a reader, or a crash, finds the old or the new one."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    # Writers take turns, so one name serves, and the next writer clears up after one that was killed.
    temporary = os.path.join(folder, f".{name[:200]}.part")
    with locked(path):
        try:
            old = os.stat(target) if os.path.exists(target) else None
            if old and not stat.S_ISREG(old.st_mode):
                raise ModelFileError(f"{path}: cannot write there: not an ordinary file.")
            with suppress(FileNotFoundError):
                os.remove(temporary)
            with open(temporary, "xb") as stream:
                if old:
                    _copy_permissions(old, temporary)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            _replace(temporary, target)
        except OSError as error:
            raise _cannot_write(path, error) from error
        finally:
            with suppress(OSError):
                os.remove(temporary)


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Wait for other writers in the folder of `path`. The system ends a lock with its process."""
    holder = get_ident(), os.path.dirname(os.path.realpath(path))
    if holder in _held:
        yield
        return
    try:
        descriptor = _lock(holder[1])
    except OSError as error:
        raise _cannot_write(path, error) from error
    _held.add(holder)
    try:
        yield
    finally:
        _held.discard(holder)
        os.close(descriptor)


def _cannot_write(path: str, error: OSError) -> ModelFileError:
    return ModelFileError(f"{path}: cannot write it: {error.strerror}.")


if sys.platform == "win32":  # pragma: no cover

    def _lock(folder: str) -> int:
        flags = os.O_CREAT | os.O_EXCL | os.O_RDWR | os.O_TEMPORARY
        while True:
            with suppress(FileExistsError):
                return _patiently(lambda: os.open(os.path.join(folder, ".tinyspam.lock"), flags))
            time.sleep(0.01)

    def _replace(source: str, target: str) -> None:
        _patiently(lambda: os.replace(source, target))

    def _patiently(action):  # type: ignore[no-untyped-def]
        """Windows denies access to a file for as long as another process is reading or deleting it."""
        for _ in range(200):
            with suppress(PermissionError):
                return action()
            time.sleep(0.01)
        return action()

    def _copy_permissions(old: os.stat_result, path: str) -> None:
        """A new file inherits those of its folder."""

else:
    _replace = os.replace

    def _lock(folder: str) -> int:
        # The folder is locked, not the file, which is replaced and may not exist yet.
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor

    def _copy_permissions(old: os.stat_result, path: str) -> None:
        with suppress(OSError):  # Only root may give a file away, and some disks have no modes.
            os.chown(path, old.st_uid, old.st_gid)
        with suppress(OSError):
            os.chmod(path, stat.S_IMODE(old.st_mode))
