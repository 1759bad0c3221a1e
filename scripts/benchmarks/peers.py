"""hazegen beside the programs that do the same work. Without them, its own figures stand alone."""
from benchmarks.bench import FFMPEG, Bench, Run, render, row, table

CLASSIC_PRESETS = ("classic", "classic-blue")
FIELDS = {
    "sine": "--preset sine",
    "voronoi": "--preset voronoi",
    "fbm": "--haze fbm --strength 0.01 --filter linear",
    "turbulence": "--haze turbulence --diffusion 0 --shutter 0 --filter linear",
}
OPTICS = ("--filter cubic", "--blur 0.003", "--dispersion 0.1")


def against(ours: Run, peer: Run) -> list[str]:
    """The peer's speed and our ratio to it; blank for a peer that is not there."""
    return [f"{peer.peer_fps:.1f}", f"{ours.fps / peer.peer_fps:.1f}x"] if peer.log else ["", ""]


def kernels(bench: Bench) -> None:
    table(
        "Frames to YUV at 1080p",
        "Preset",
        "Target",
        "Frames/s",
        "ISPC",
        "Ratio",
        "llvmpipe",
        "Ratio",
    )
    for target in [bench.targets[0]] + [name for name in bench.targets[1:] if name == "avx2"]:
        narrowed = target != bench.targets[0]
        for preset in CLASSIC_PRESETS:
            ispc = bench.peer(f"ispc_{preset}", narrowed)
            glsl, shader = bench.peer("glsl_render"), bench.peer(f"{preset}.frag")
            rivals = [
                ispc and f"{ispc} 1920 1080 120 30 0 --discard",
                glsl and not narrowed and f"{glsl} {shader} 1920 1080 15 30 0 --discard",
            ]
            ours, *theirs = bench.race(
                render(f"--preset {preset} --target {target} --duration 150"),
                *[rival or "true" for rival in rivals],
            )
            row(
                f"`{preset}`",
                target,
                f"{ours.fps:.0f}",
                *against(ours, theirs[0]),
                *against(ours, theirs[1]),
            )


def finished_clip(bench: Bench) -> None:
    job = render("--preset classic-blue", "ours.mp4")
    settings = bench.run(job).encoder
    bench.run(render("--preset classic-blue", "exact.y4m") + " && sync")
    rivals = {"x264 alone, with hazegen's settings": f"{FFMPEG} -i exact.y4m {settings} alone.mp4"}
    if ispc := bench.peer("ispc_classic-blue"):
        piped = (
            f"{ispc} 1920 1080 300 30 0 | "
            f"{FFMPEG} -f rawvideo -pix_fmt rgba -s 1920x1080 -r 30 -i -"
        )
        rivals["ISPC into ffmpeg"] = f"{piped} -pix_fmt yuv420p -c:v libx264 peer.mp4"
        rivals["ISPC into ffmpeg, with hazegen's settings"] = f"{piped} {settings} peer.mp4"
    ours, *theirs = bench.race(job, *rivals.values())

    table("Ten seconds of `classic-blue` to MP4", "Work", "Seconds", "Against hazegen", "Peak MB")
    for name, run in zip(["hazegen", *rivals], [ours, *theirs]):
        row(
            name, f"{run.seconds:.2f}", f"{run.seconds / ours.seconds:.2f}x", f"{run.megabytes:.0f}"
        )
    (bench.folder / "exact.y4m").unlink()


def atmosphere(bench: Bench) -> None:
    table(
        "`--haze atmosphere` on RGB, to YUV",
        "Preset",
        "Size",
        "Frames/s",
        "PSF basis",
        "Ratio",
        "Time per pixel",
        "Peak MB",
    )
    basis = bench.peer("psf_basis.py")
    jobs = [
        ("seeing-medium", 512, 512, 20),
        ("seeing-medium", 1920, 1080, 3),
        ("seeing-medium", 512, 512, 60),
        ("seeing-weak", 512, 512, 20),
        ("seeing-strong", 512, 512, 6),
    ]
    peer, *runs = bench.race(
        f"/usr/bin/python3 {basis}" if basis else "true",
        *[
            render(
                f"--input {bench.still(f'{width}x{height}', 'png', 'rgb24')} --preset {preset} "
                f"--duration {seconds}"
            )
            for preset, width, height, seconds in jobs
        ],
    )
    for (preset, width, height, seconds), run in zip(jobs, runs):
        row(
            f"`{preset}`, {seconds} s",
            f"{width}x{height}",
            f"{run.fps:.1f}",
            *(against(run, peer) if width == 512 else ["", ""]),
            f"{runs[0].fps * 512 * 512 / (run.fps * width * height):.2f}x",
            f"{run.megabytes:.0f}",
        )


def warp(bench: Bench) -> None:
    table(
        "A 1080p still to YUV, field included",
        "Field",
        "Linear, frames/s",
        "OpenCV remap",
        "Ratio",
        *[f"Time with `{flag}`" for flag in OPTICS],
    )
    opencv = bench.peer("opencv_remap.py")
    for field, look in FIELDS.items():
        base = f"--input {bench.still()} --duration 120 {look}"
        remap, linear, *dearer = bench.race(
            f"/usr/bin/python3 {opencv}" if opencv else "true",
            render(base),
            *[render(f"{base} {flag}") for flag in OPTICS],
        )
        row(
            f"`{field}`",
            f"{linear.fps:.0f}",
            *against(linear, remap),
            *[f"{run.stage('seconds') / linear.stage('seconds'):.2f}x" for run in dearer],
        )
