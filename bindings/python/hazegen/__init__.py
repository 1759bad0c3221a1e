"""Heat haze and atmospheric turbulence on NumPy arrays, with ground truth.

`Haze` puts one look on images, or draws a scene. `RandomHaze` draws a new look for each call, as an
augmentation.
"""
from hazegen import _native
from hazegen._draws import LogUniform
from hazegen._haze import Haze, Sample
from hazegen._notices import NoEffectWarning
from hazegen._random_haze import Augmented, RandomHaze

__all__ = ["PRESETS", "Augmented", "Haze", "LogUniform", "NoEffectWarning", "RandomHaze", "Sample"]
__version__: str = _native.VERSION

#: The names of the built-in presets.
PRESETS: tuple[str, ...] = tuple(_native.preset_names())
