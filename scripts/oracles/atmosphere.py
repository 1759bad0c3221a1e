"""Prints how far the atmosphere is from hcipy, plots both, and fails past the limits."""
import sys

import numpy as np
from matplotlib.figure import Figure

from oracles.camera import CN2S, FREQUENCIES, SEPARATIONS, Statistics
from oracles.with_hazegen import measure
from oracles.with_hcipy import Oracle

LIMITS = {"along": 0.05, "across": 0.05, "long_exposure": 0.03, "short_exposure": 0.03}
TILT_LIMIT = 0.05


def plot(ours: list[Statistics], theirs: list[Statistics], file: str) -> None:
    figure = Figure((10, 7), layout="constrained")
    (tilt, correlation), (long, short) = figure.subplots(2, 2)
    strengths = np.array(CN2S) * 1e15
    for runs, style in (theirs, "-"), (ours, "o"):
        is_line = style == "-"
        label = "hcipy" if is_line else "hazegen"
        tilt.plot(strengths, [run.rms_tilt for run in runs], f"C0{style}", label=label)
        for i, way in enumerate(("along", "across")):
            mean = np.mean([getattr(run, way) for run in runs], 0)
            correlation.plot(SEPARATIONS, mean, f"C{i}{style}", label=way if is_line else None)
        for i, index in enumerate((0, 3, 5)):
            name = f"Cn² {CN2S[index]:g}" if is_line else None
            long.plot(FREQUENCIES, runs[index].long_exposure, f"C{i}{style}", label=name)
            short.plot(FREQUENCIES, runs[index].short_exposure, f"C{i}{style}", label=name)
    tilt.set(title="RMS tilt on one axis", xlabel="Cn² × 10¹⁵", ylabel="pixels")
    correlation.set(title="Tilt correlation", xlabel="separation in pixels", xscale="log")
    for axes, title in (long, "Long-exposure MTF"), (short, "Short-exposure MTF"):
        axes.set(title=title, xlabel="frequency over the lens's cut-off", ylim=(-0.03, 1))
    for axes in figure.axes:
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(file, dpi=90)


def main() -> None:
    program, picture = sys.argv[1:]
    oracle = Oracle()
    ours = [measure(program, cn2, seed) for seed, cn2 in enumerate(CN2S)]
    theirs = [oracle.statistics(cn2) for cn2 in CN2S]
    plot(ours, theirs, picture)

    print("Cn2", "RMS tilt", "hcipy", *LIMITS, sep=" | ")
    agrees = True
    for cn2, got, expected in zip(CN2S, ours, theirs):
        errors = [np.abs(getattr(got, name) - getattr(expected, name)).max() for name in LIMITS]
        print(cn2, *[f"{x:.3f}" for x in (got.rms_tilt, expected.rms_tilt, *errors)], sep=" | ")
        agrees &= abs(got.rms_tilt / expected.rms_tilt - 1) < TILT_LIMIT
        agrees &= all(error < limit for error, limit in zip(errors, LIMITS.values()))
    if not agrees:
        sys.exit("hazegen is further from hcipy than the limits allow")


main()
