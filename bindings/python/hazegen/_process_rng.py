"""A random generator whose copies in worker processes do not repeat each other."""
import multiprocessing
import os
import reprlib
import sys
from typing import NamedTuple

import numpy as np


class _Process(NamedTuple):
    pid: int
    #: False while a spawned worker imports the main module, which may make generators again.
    is_started_worker: bool
    #: PyTorch's, which differs for each worker and epoch and follows `torch.manual_seed`.
    loader_seed: int | None


def _this_process() -> _Process:
    torch_data = sys.modules.get("torch.utils.data")
    worker = torch_data.get_worker_info() if torch_data else None
    return _Process(
        os.getpid(), multiprocessing.parent_process() is not None, worker.seed if worker else None
    )


def as_generator(rng: np.random.Generator | int | None) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"rng takes a numpy.random.Generator or a seed from 0 up, not {reprlib.repr(rng)}"
        ) from error


class ProcessRng:
    def __init__(self, rng: np.random.Generator | int | None) -> None:
        self._generator = as_generator(rng)
        self._owner = _this_process()

    def get(self) -> np.random.Generator:
        process = _this_process()
        if process != self._owner:
            # Without a loader's seed, nothing repeatable tells one copy from another.
            seed = None
            if process.loader_seed is not None:
                seed = [process.loader_seed, *self._generator.bytes(16)]
            self._generator, self._owner = np.random.default_rng(seed), process
        return self._generator
