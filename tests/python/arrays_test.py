"""Arrays as users bring them: each gives the right frame or a clear error."""
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image  # type: ignore[import]

from hazegen import Haze
from pictures import HEIGHT, STRENGTH, WIDTH, Array, noise, same

HAZE = Haze(strength=STRENGTH)
DTYPES = [np.uint8, np.uint16, np.float32]


def unaligned(image: Array) -> Array:
    return np.frombuffer(b"\0" + image.tobytes(), image.dtype, offset=1).reshape(image.shape)


LAYOUTS: dict[str, Callable[[Array], Array]] = {
    "bottom up": lambda image: image[::-1],
    "mirrored": lambda image: image[:, ::-1],
    "BGR": lambda image: image[..., ::-1],
    "every other pixel": lambda image: image[::2, 1::2],
    "one channel": lambda image: image[..., 1],
    "one channel, kept": lambda image: image[..., 1:2],
    "transposed": lambda image: image.swapaxes(0, 1),
    "Fortran": np.asfortranarray,
    "planes": lambda image: np.moveaxis(np.moveaxis(image, -1, 0).copy(), 0, -1),
    "repeated row": lambda image: np.broadcast_to(image[:1], image.shape),
    "repeated column": lambda image: np.broadcast_to(image[:, :1], image.shape),
    "repeated channel": lambda image: np.broadcast_to(image[..., :1], image.shape),
    "read-only and unaligned": unaligned,
    "other byte order": lambda image: image.astype(image.dtype.newbyteorder()),
    "one row": lambda image: image[:1],
    "one column": lambda image: image[:, :1],
    "one pixel": lambda image: image[:1, :1],
}


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("channels", [(), (1,), (2,), (3,), (4,)])
def test_the_frame_is_like_the_image(dtype: Any, channels: tuple[int, ...]) -> None:
    image = noise(*channels, dtype=dtype)
    frame = HAZE.apply(image, 1)
    assert (frame.shape, frame.dtype) == (image.shape, image.dtype)
    assert (frame != image).mean() > 0.9
    assert same(image, noise(*channels, dtype=dtype))


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_does_not_change_the_frame(dtype: Any, layout: str) -> None:
    for channels in 3, 4:
        image = LAYOUTS[layout](noise(channels, dtype=dtype))
        packed = HAZE.sample(np.array(image, dtype, order="C"), 1)
        frame = HAZE.apply(image, 1)
        assert frame.dtype == image.dtype
        assert np.array_equal(frame, packed.frame)
        assert np.array_equal(HAZE.sample(image, 1).tilt, packed.tilt)


def test_channels_first_memory_stays_so() -> None:
    frame = HAZE.apply(LAYOUTS["planes"](noise(3)))
    assert np.moveaxis(frame, -1, 0).flags.c_contiguous


def test_only_the_frame_is_allocated() -> None:
    image = np.zeros((600, 400, 3), np.uint8)[::-2, ::-1]
    out = np.empty_like(image)
    tracemalloc.start()
    HAZE.apply(image, out=out)
    with_out = tracemalloc.get_traced_memory()[1]
    HAZE.apply(image)
    without_out = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert with_out < 0.1 * image.nbytes
    assert image.nbytes <= without_out < 1.1 * image.nbytes


@pytest.mark.parametrize("dtype", ["u1", "<u2", ">u2"])
def test_in_place(dtype: str) -> None:
    image = noise(3, dtype=dtype)
    expected = HAZE.apply(image, 1)
    assert HAZE.apply(image, 1, out=image) is image
    assert same(image, expected)


def test_a_wrong_out_is_refused() -> None:
    with pytest.raises(TypeError, match="image's uint8, not float32"):
        HAZE.apply(noise(3), out=noise(3, dtype=np.float32))
    with pytest.raises(ValueError, match="image's shape"):
        HAZE.apply(noise(3), out=noise(4))
    with pytest.raises(ValueError, match="read-only"):
        HAZE.apply(noise(3), out=unaligned(noise(3)))


def test_floats_are_not_clipped_and_nan_does_not_spread() -> None:
    image = np.full((HEIGHT, WIDTH, 3), 40, np.float32)
    assert np.allclose(HAZE.apply(image), 40)
    image[20, 20] = np.nan
    image[10, 30] = np.inf
    assert np.isfinite(HAZE.apply(image)).all()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "F"])
def test_pil_images(mode: str) -> None:
    picture = Image.fromarray(noise(4)).convert(mode)
    assert same(HAZE.apply(picture), HAZE.apply(np.array(picture)))


@pytest.mark.parametrize("mode", ["P", "CMYK", "HSV"])
def test_pil_modes_that_would_be_misread_are_refused(mode: str) -> None:
    with pytest.raises(ValueError, match=f"mode {mode}; convert it"):
        HAZE.apply(Image.fromarray(noise(3)).convert(mode))


class TensorOnAnotherDevice:
    def __array__(self, *arguments: object, **keywords: object) -> Array:
        raise RuntimeError("copy it to the CPU first")


@pytest.mark.parametrize(
    "image, error, cause",
    [
        (np.zeros((4, 4)), TypeError, "uint8, uint16 or float32, not float64"),
        (np.zeros((4, 4), np.float16), TypeError, "not float16"),
        (np.zeros((4, 4), np.int32), TypeError, "not int32"),
        (np.zeros((4, 4), bool), TypeError, "not bool"),
        ([[1, 2], [3, 4]], TypeError, "not int"),
        (None, TypeError, "takes an array, not None"),
        ("photo.jpg", TypeError, "reads no pictures"),
        (Path("photo.jpg"), TypeError, "reads no pictures"),
        (TensorOnAnotherDevice(), TypeError, "copy it to the CPU first"),
        (np.uint8(1), ValueError, r"not \(\)"),
        (np.zeros(9, np.uint8), ValueError, r"not \(9,\)"),
        (np.zeros((3, 8, 8), np.uint8), ValueError, "puts the channels last"),
        (np.zeros((8, 8, 0), np.uint8), ValueError, "1 to 4 channels"),
        (np.zeros((2, 8, 8, 3), np.uint8), ValueError, r"not \(2, 8, 8, 3\)"),
        (np.zeros((0, 8, 3), np.uint8), ValueError, "is 8x0"),
        (np.zeros((1, 16385), np.uint8), ValueError, "from 1 to 16384"),
        (np.broadcast_to(np.uint8(0), (2**31, 2**31)), ValueError, "from 1 to 16384"),
    ],
)
def test_what_is_no_image_is_refused(image: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        HAZE.apply(image)
    with pytest.raises(error, match=cause):
        HAZE.sample(image)


def right_half() -> Array:
    matte = np.zeros((HEIGHT, WIDTH), bool)
    matte[:, WIDTH // 2:] = True
    return matte


def test_a_matte_may_be_of_any_depth() -> None:
    image, matte = noise(3), right_half()
    expected = HAZE.apply(image, mask_image=matte)
    assert same(expected[:, :20], image[:, :20])
    assert (expected[:, 30:] != image[:, 30:]).mean() > 0.9
    for other in (
        matte * np.uint8(255),
        (matte * 65535).astype(">u2"),
        matte.astype(float)[..., None],
        Image.fromarray(matte),
    ):
        assert same(HAZE.apply(image, mask_image=other), expected)


def test_a_calls_matte_takes_the_place_of_the_looks() -> None:
    image, matte = noise(3), right_half()
    held = HAZE.replace(holdout=matte)
    assert same(held.apply(image), HAZE.apply(image, holdout=matte))
    assert same(held.apply(image, holdout=~matte), HAZE.apply(image, holdout=~matte))
    assert same(held.apply(image)[matte], image[matte])


@pytest.mark.parametrize(
    "mattes, error, cause",
    [
        ({"depth": right_half() * 80.0}, ValueError, "from 0 to 1, not from 0.0 to 80"),
        ({"depth": right_half() * np.nan}, ValueError, "not from nan"),
        ({"holdout": right_half() * 255}, TypeError, "holdout must be uint8"),
        ({"holdout": right_half() * 1}, ValueError, "only 0 and 1.*holdout=array > 0"),
        ({"mask_image": right_half().astype(np.uint8)}, ValueError, "only 0 and 1"),
        ({"depth": right_half().astype(np.uint16)}, ValueError, "only 0 and 1"),
        ({"holdout": noise(3)}, ValueError, "holdout must be full-range grey"),
        ({"holdout": right_half()[1:]}, ValueError, "holdout is 53x36, and must be 53x37"),
        ({"holdout": "matte.png"}, TypeError, "reads no pictures"),
        ({"mask": right_half()}, TypeError, "takes the mattes mask_image, .* not 'mask'"),
    ],
)
def test_a_wrong_matte_is_refused(mattes: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        HAZE.apply(noise(3), **mattes)
