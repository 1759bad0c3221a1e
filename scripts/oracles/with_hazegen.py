"""Measures the frames and the flow that the program writes of a chart of gratings."""
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from oracles.camera import FREQUENCIES, SEPARATIONS, Array, Statistics

WIDTH, HEIGHT, MARGIN = 320, 32, 32
FRAMES = 2000
CONTRAST = 0.08


def gratings(columns: Array) -> Array:
    """By frequency, on a new first axis."""
    return np.asarray(np.cos(np.multiply.outer(np.pi * FREQUENCIES, columns + 0.5)))


def middle_rows(program: str, cn2: float, seed: int) -> tuple[Array, Array]:
    """Of the frames and of the flow. The air boils so fast that each frame is a new draw."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        row = 0.5 + CONTRAST * gratings(np.arange(WIDTH, dtype=np.float64)).sum(0)
        chart = np.tile(np.round(row * 65535).astype(np.uint16), (HEIGHT, 1))
        Image.fromarray(chart).save(folder / "chart.png")
        flags = (
            f"--quiet --haze atmosphere --cn2 {cn2} --seed {seed} --transfer linear "
            f"--boil-time 0.01 --speed 100 --fps 1 --duration {FRAMES} "
            "--input chart.png --out %04d.png --flow-out %04d.flo"
        )
        subprocess.run([Path(program).resolve(), *flags.split()], cwd=folder, check=True)
        pictures = sorted(folder.glob("[0-9]*.png"))
        frames = [np.array(Image.open(file))[HEIGHT // 2] for file in pictures]
        flows = [
            np.fromfile(file, "<f4", offset=12).reshape(HEIGHT, WIDTH, 2)[HEIGHT // 2].copy()
            for file in sorted(folder.glob("*.flo"))
        ]
    return np.array(frames) / 65535, np.array(flows, dtype=np.float64)


def measure(program: str, cn2: float, seed: int) -> Statistics:
    frames, flows = middle_rows(program, cn2, seed)
    variances = (flows**2).mean((0, 1))
    correlations = np.array(
        [(flows[:, step:] * flows[:, :-step]).mean((0, 1)) / variances for step in SEPARATIONS]
    )

    inside = slice(MARGIN, WIDTH - MARGIN)
    columns = np.arange(WIDTH, dtype=np.float64)[inside]

    def contrast_left(shifts: Array) -> Array:
        products = (frames[:, inside] - 0.5) * gratings(columns + shifts)
        return np.asarray(2 * products.mean((1, 2)) / CONTRAST)

    tilts = flows[:, inside, 0]
    return Statistics(
        float(np.sqrt(variances.mean())),
        correlations[:, 0],
        correlations[:, 1],
        contrast_left(0 * tilts),
        contrast_left(tilts),
    )
