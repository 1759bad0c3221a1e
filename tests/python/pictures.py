"""Small seeded inputs."""
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

HEIGHT, WIDTH = 37, 53
#: Moves a picture of this width by about a pixel.
STRENGTH = 0.02
ONE_RAY: dict[str, Any] = {"diffusion": 0, "shutter": 0}


def noise(*channels: int, dtype: Any = np.uint8, seed: int = 0) -> Array:
    values = np.random.default_rng(seed).random((HEIGHT, WIDTH, *channels))
    white = 1 if np.dtype(dtype).kind == "f" else np.iinfo(dtype).max
    picture: Array = (values * white).astype(dtype)
    return picture


def coordinates(height: int = HEIGHT, width: int = WIDTH) -> Array:
    """A float picture whose red is its x and whose green is its y."""
    y, x = np.mgrid[:height, :width]
    return np.asarray(np.dstack([x, y, 0 * x]), np.float32)


def bilinear(picture: Array, points: Array) -> Array:
    """The picture's colours at points (x, y) inside it."""
    corner = np.minimum(points.astype(int), np.array(picture.shape[1::-1]) - 2)
    (x, y), (right, down) = corner.T, (points - corner).T[..., None]
    upper = picture[y, x] * (1 - right) + picture[y, x + 1] * right
    lower = picture[y + 1, x] * (1 - right) + picture[y + 1, x + 1] * right
    return np.asarray(upper * (1 - down) + lower * down)


def same(a: Array, b: Array) -> bool:
    return a.dtype == b.dtype and np.array_equal(a, b)
