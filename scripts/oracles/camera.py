"""The camera of Hardie et al. (2017), which is hazegen's default, and what is measured of it."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

APERTURE = 0.2034
FOCAL_LENGTH = 1.2
WAVELENGTH = 525e-9
PATH_LENGTH = 7000.0
PIXEL_PITCH = 1.5487e-6

CN2S = (0.1e-15, 0.25e-15, 0.5e-15, 1e-15, 1.5e-15, 2e-15)
SEPARATIONS = (4, 8, 16, 32, 64, 128, 256)  # In pixels.
FREQUENCIES = np.array([1, 2, 4, 6, 8, 12]) / 16  # Of the lens's cut-off: twice cycles a pixel.


@dataclass
class Statistics:
    rms_tilt: float  # In pixels, on one axis.
    along: Array  # The tilt's correlation, by separation.
    across: Array
    long_exposure: Array  # The MTF, by frequency, with the pixel's own.
    short_exposure: Array
