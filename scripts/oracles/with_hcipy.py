"""The same statistics from hcipy's structure function, Zernike modes, screens and propagation."""
import hcipy
import numpy as np

from oracles.camera import (
    APERTURE,
    FOCAL_LENGTH,
    FREQUENCIES,
    PATH_LENGTH,
    PIXEL_PITCH,
    SEPARATIONS,
    WAVELENGTH,
    Array,
    Statistics,
)

# Lengths in the pupil are in apertures.
OUTER_SCALE = 1e7
SCREENS = 600


def structure(x: Array, y: Array, r0: float) -> Array:
    """Kolmogorov's limit of von Karman's, which loses its precision at so large an outer scale."""
    near = hcipy.CartesianGrid(hcipy.UnstructuredCoords([np.array([1e-4]), np.array([0.0])]))
    at_near = float(hcipy.phase_structure_function_von_karman(r0, 1e3)(near)[0])
    return np.asarray(at_near * (np.hypot(x, y) / 1e-4) ** (5 / 3))


class Oracle:
    def __init__(self) -> None:
        self.grid = hcipy.make_pupil_grid(48)
        self.aperture = hcipy.evaluate_supersampled(hcipy.make_circular_aperture(1), self.grid, 4)
        tilts = hcipy.make_zernike_basis(2, 1, self.grid, 2, radial_cutoff=False)
        self.planes = np.array([np.ones(self.grid.size), *tilts]).T
        self.fit = np.linalg.pinv(self.planes * self.aperture[:, None] ** 0.5) * self.aperture**0.5

        # The slope of the best plane weighs each pair of points by what lies between them.
        weights = (self.aperture * self.grid.x / np.sum(self.aperture * self.grid.x**2)).shaped
        self.pairs = np.fft.irfft2(np.abs(np.fft.rfft2(weights, (96, 96))) ** 2)
        self.lags = np.meshgrid(*[np.fft.fftfreq(96, 1 / 96) / 48] * 2)
        self.along = self.correlation(1, 0)
        self.across = self.correlation(0, 1)

        self.focal = hcipy.make_focal_grid(q=2, num_airy=24)
        self.lens = hcipy.FraunhoferPropagator(self.grid, self.focal)
        spectrum = hcipy.power_spectral_density_von_karman(1, OUTER_SCALE)
        noise = hcipy.SpectralNoiseFactoryMultiscale(spectrum, hcipy.make_pupil_grid(96, 2), 16)
        self.screens = [
            np.asarray(noise.make_random(seed)().shaped[:48, :48]).ravel()
            for seed in range(SCREENS)
        ]

    def slope_covariance(self, x: float, y: float) -> float:
        return -float(np.sum(self.pairs * structure(self.lags[0] + x, self.lags[1] + y, 1))) / 2

    def correlation(self, x: float, y: float) -> Array:
        """Over 200 layers, at each of which the cones are `places` of the aperture wide."""
        places = (np.arange(200) + 0.5) / 200
        footprint = PIXEL_PITCH * PATH_LENGTH / FOCAL_LENGTH / APERTURE
        covariances = [
            [self.slope_covariance(x * shift, y * shift) for shift in step * (1 - places) / places]
            for step in footprint * np.array(SEPARATIONS)
        ]
        mean = np.average(covariances, 1, places ** (5 / 3))
        return np.asarray(mean / self.slope_covariance(0, 0))

    def mtf(self, phase: Array) -> Array:
        wavefront = hcipy.Wavefront(self.aperture * np.exp(1j * phase))
        psf = np.asarray(self.lens(wavefront).power)
        waves = np.cos(2 * np.pi * np.outer(FREQUENCIES, self.focal.x))
        return np.asarray(waves @ psf / psf.sum() * np.sinc(FREQUENCIES / 2))

    def statistics(self, cn2: float) -> Statistics:
        # A spherical wave gathers 3/8 of a plane wave's variance.
        r0 = hcipy.fried_parameter_from_Cn_squared(cn2 * PATH_LENGTH * 3 / 8, WAVELENGTH) / APERTURE
        gain = r0 ** (-5 / 6)
        pixels_per_slope = WAVELENGTH * FOCAL_LENGTH / (2 * np.pi * APERTURE * PIXEL_PITCH)
        still = self.mtf(np.zeros(self.grid.size))
        untilted = [phase - self.planes @ (self.fit @ phase) for phase in self.screens]
        return Statistics(
            float(np.sqrt(self.slope_covariance(0, 0)) * gain * pixels_per_slope),
            self.along,
            self.across,
            still * np.exp(-structure(FREQUENCIES, 0 * FREQUENCIES, 1) * gain**2 / 2),
            np.mean([self.mtf(gain * phase) for phase in untilted], 0),
        )
