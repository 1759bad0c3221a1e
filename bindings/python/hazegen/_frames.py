"""An image or a clip with its annotations, which one look moves together."""
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from hazegen import _arrays, _engines, _native, _table, _values
from hazegen._arrays import Array
from hazegen._haze import Haze

#: The image, the masks, the points and whether each is visible.
Result: TypeAlias = tuple[Array, list[Array], Array, Array]


@dataclass
class Frames:
    """Everything has the frames as its first axis. An image is a clip of one."""

    is_clip: bool
    images: Array
    masks: list[Array]
    points: Array
    mattes: list[dict[str, Array]]

    @staticmethod
    def of(image: Any, masks: Any, points: Any, mattes: Mapping[str, Any]) -> "Frames":
        is_clip, images = _as_frames(image)
        # What the shapes of the annotations must start with.
        frames = images.shape[:1] if is_clip else ()
        pixels = frames + images.shape[1:3]

        def framed(name: str, array: Array, start: tuple[int, ...]) -> Array:
            if array.shape[: len(start)] != start:
                raise ValueError(f"the shape of {name} must start with {start}, not {array.shape}")
            return array if is_clip else array[None]

        if not _values.is_list(masks):
            raise TypeError(f"masks takes a list, as in masks=[labels], not {type(masks).__name__}")
        given = _arrays.given_mattes(mattes)
        overlay = _arrays.as_mattes({_table.OVERLAY: given.pop(_table.OVERLAY, None)})
        stacks = {
            name: framed(name, _arrays.as_pixels(name, matte), pixels)
            for name, matte in given.items()
        }
        return Frames(
            is_clip,
            images,
            [framed("a mask", _arrays.as_array("a mask", mask), pixels) for mask in masks],
            framed("points", _as_points(points, frames), frames),
            [
                overlay | _arrays.as_mattes({name: stack[frame] for name, stack in stacks.items()})
                for frame in range(len(images))
            ],
        )

    def unchanged(self) -> Result:
        visible = np.empty(self.points.shape[:-1], bool)
        if self.points.size:
            no_flow = np.broadcast_to(np.float32(0), (*self.images.shape[1:3], 2))
            visible = _carry_points(no_flow, self.points)[1]
        # Copies, so that a caller who changes a result never changes the data set.
        masks = [np.copy(mask) for mask in self.masks]
        return self._as_given(np.copy(self.images), masks, self.points, visible)

    def hazed(self, haze: Haze, time: float) -> Result:
        images = np.empty_like(self.images)
        masks = [np.empty_like(mask) for mask in self.masks]
        points = np.empty_like(self.points)
        visible = np.empty(points.shape[:-1], bool)
        size = images.shape[1:3]
        maps = {"flow": np.empty((*size, 2), np.float32)} if masks or points.size else {}

        for frame, mattes in enumerate(self.mattes):
            haze._draw(
                time + haze._settings.time_of_frame(frame),
                {"image": self.images[frame], **mattes},
                {"frame": images[frame], **maps},
            )
            if masks:
                indices = _native.label_sources(haze._settings, maps["flow"])
                sources = np.frombuffer(indices, np.int32).reshape(size)
                for clean, mask in zip(self.masks, masks):
                    labels = clean[frame].reshape(sources.size, *clean.shape[3:])
                    mask[frame] = labels.take(sources, axis=0)
            if points.size:
                points[frame], visible[frame] = _carry_points(maps["flow"], self.points[frame])
        return self._as_given(images, masks, points, visible)

    def _as_given(self, images: Array, masks: list[Array], points: Array, visible: Array) -> Result:
        if self.is_clip:
            return images, masks, points, visible
        return images[0], [mask[0] for mask in masks], points[0], visible[0]


def _as_frames(image: Any) -> tuple[bool, Array]:
    """Whether it is a clip, and its frames."""
    if _values.is_list(image):
        frames = [_arrays.as_image("a frame", frame) for frame in image]
        kinds = {f"{frame.dtype} {frame.shape}" for frame in frames}
        if len(kinds) > 1:
            raise ValueError(f"a clip's frames must be alike, not {' and '.join(sorted(kinds))}")
        is_clip, images = True, np.array(frames)
    else:
        pixels = _arrays.as_pixels("image", image)
        is_clip = pixels.ndim == 4
        images = pixels if is_clip else pixels[None]
    if len(images) == 0:
        raise ValueError("the clip has no frames")
    _arrays.as_image("a frame" if is_clip else "image", images[0])
    return is_clip, images


def _as_points(value: Any, frames: tuple[int, ...]) -> Array:
    points = np.empty(0) if value is None else _arrays.as_array("points", value)
    if points.size == 0 and points.shape[-1] != 2:
        return np.empty((*frames, 0, 2))
    if points.dtype.kind not in "iuf":
        raise TypeError(f"points must be numbers, not {points.dtype}")
    if points.ndim <= len(frames) or points.shape[-1] != 2:
        raise ValueError(f"points must have x and y as their last axis, not {points.shape}")
    return points.astype(np.float64)


def _carry_points(flow: Array, points: Array) -> tuple[Array, Array]:
    moved, visible = _engines.shared().carry_points(flow, points.reshape(-1, 2).tolist())
    return np.reshape(moved, points.shape), np.reshape(visible, points.shape[:-1])
