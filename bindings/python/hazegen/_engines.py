"""Chooses the engine for a frame. An engine keeps a baked scene and spare memory."""
import os
import threading

from hazegen import _native
from hazegen._arrays import Array

# What an engine keeps for an image of this size is small enough to outlive any Haze.
_MOST_SHARED_PIXELS = 1024 * 1024


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.engine = _native.Engine()


_per_thread = _PerThread()


def shared() -> _native.Engine:
    """This thread's. A loader may make a Haze for each image, and new memory is slow to touch."""
    return _per_thread.engine


class Engines:
    """Those of one look and its copies."""

    def __init__(self) -> None:
        # One for each process, since a fork may have caught another thread with an engine's lock.
        self._by_process: dict[int, _native.Engine] = {}

    def for_image(self, image: Array | None) -> _native.Engine:
        if image is not None and image.shape[0] * image.shape[1] <= _MOST_SHARED_PIXELS:
            return shared()
        process = os.getpid()
        if process not in self._by_process:
            self._by_process[process] = _native.Engine()
        return self._by_process[process]
