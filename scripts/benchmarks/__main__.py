"""Runs the sections that were asked for, and prints each as a Markdown table."""
import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import desert, editors, encoding, engine, outputs, peers, scaling, survey
from benchmarks.bench import Bench


# A child's peak memory starts from this process's, so these two load their libraries late.
def preview(bench: Bench) -> None:
    from benchmarks.preview import preview as section

    section(bench)


def python(bench: Bench) -> None:
    from benchmarks.python import loader_and_apply

    loader_and_apply(bench)


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "kernels": peers.kernels,
    "clip": peers.finished_clip,
    "warp": peers.warp,
    "atmosphere": peers.atmosphere,
    "encoding": encoding.finished_clips,
    "desert": outputs.desert,
    "moving-camera": desert.moving_camera,
    "formats": outputs.formats,
    "hdr-and-maps": outputs.hdr_and_maps,
    "sweeps": outputs.sweeps,
    "scaling": scaling.size_and_length,
    "threads": scaling.threads,
    "each-kernel": engine.each_kernel,
    "changing": engine.changing_strength,
    "soft": engine.soft_heat,
    "accuracy": engine.accuracy,
    "plumes": engine.plumes,
    "start-up": engine.start_up,
    "api": survey.api,
    "editors": editors.plug_in,
    "survey": survey.everything,
    "preview": preview,
    "python": python,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help=f"any of {', '.join(SECTIONS)}; the default is all",
    )
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--peers",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder with ispc_classic, glsl_render, opencv_remap.py or psf_basis.py; "
        "may be repeated",
    )
    parser.add_argument(
        "--avx2-peers", type=Path, metavar="DIR", help="a folder with the ISPC peers built for AVX2"
    )
    parser.add_argument(
        "--footage",
        type=Path,
        metavar="FILE",
        help="real video to use as input, in place of a test pattern",
    )
    parser.add_argument(
        "--photos",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="pictures for `accuracy` and `encoding`, in place of a frame of the footage",
    )
    parser.add_argument(
        "--rounds", type=int, default=3, help="how often rivals take turns; the median counts"
    )
    options = parser.parse_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"no section is called {name}")

    os.environ["PATH"] = f"{options.build.resolve()}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            Path(folder),
            options.build,
            options.peers,
            options.avx2_peers,
            options.footage,
            options.photos,
            options.rounds,
        )
        for name in options.sections or SECTIONS:
            SECTIONS[name](bench)


main()
