"""Whole jobs, beside the plain tools that they should keep up with."""
from benchmarks.bench import CORES, FFMPEG, Bench, render, row, table

GIF_FILTER = "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse'"
FORMATS = {
    "H.264 in MP4": ("", "a.mp4"),
    "H.264 in MOV": ("", "a.mov"),
    "H.264 in MKV": ("", "a.mkv"),
    "HEVC": ("--codec hevc", "a.mp4"),
    "VP9": ("", "a.webm"),
    "ProRes": ("--codec prores", "a.mov"),
    "FFV1": ("--codec ffv1", "a.mkv"),
    "GIF": ("", "a.gif"),
    "PNG, 8-bit": ("", "a%04d.png"),
    "PNG, 16-bit": ("--bit-depth 16", "a%04d.png"),
    "Sprite sheet": ("--size 320x180 --sheet 10x6", "a.png"),
}


def footage(bench: Bench) -> None:
    job = render(f"--input {bench.footage}", "hot.mp4")
    ours, plain = bench.race(job, f"{FFMPEG} -i {bench.footage} {bench.run(job).encoder} plain.mp4")
    # The haze is motion that x264 must code, so its share is shown apart.
    bench.run(render(f"--input {bench.footage}", "hot.y4m") + " && sync")
    (coded,) = bench.race(f"{FFMPEG} -i hot.y4m {ours.encoder} coded.mp4")
    table("Four seconds of 1080p H.264, in and out", "Work", "Seconds", "Against ffmpeg")
    for name, run in (
        ("hazegen", ours),
        ("ffmpeg, same settings, no effect", plain),
        ("x264 alone on the hazy frames", coded),
    ):
        row(name, f"{run.seconds:.2f}", f"{run.seconds / plain.seconds:.2f}x")
    bench.compare_quality("hot.mp4", "hot.y4m")


def desert(bench: Bench) -> None:
    default, blue, frame = bench.race(
        render("", "a.mp4"), render("--preset classic-blue", "b.mp4"), render("", "a.png")
    )
    table("The default desert at 1080p", "Work", "Seconds", "Ratio", "Peak MB")
    row(
        "Ten seconds to MP4",
        f"{default.seconds:.2f}",
        f"{default.seconds / blue.seconds:.2f}x `classic-blue`",
        f"{default.megabytes:.0f}",
    )
    row(
        "One frame to PNG",
        f"{frame.seconds:.2f}",
        f"{frame.seconds * default.fps:.0f} frames of that clip",
        f"{frame.megabytes:.0f}",
    )


def formats(bench: Bench) -> None:
    table(
        "Two seconds of desert at 720p, in each format",
        "Format",
        "Seconds",
        "Y4M into ffmpeg, same settings",
        "Ratio",
    )
    bench.run("mkfifo pipe")
    for name, (flags, out) in FORMATS.items():
        is_sheet = "--sheet" in flags
        clip = "--duration 2 " + ("" if is_sheet else "--size 1280x720")
        job = render(f"{clip} {flags}", out)
        settings = bench.run(job).encoder
        if is_sheet:
            clip += " --size 320x180"
            settings += " -vf tile=10x6 -update 1"
        elif out.endswith(".gif"):
            settings = GIF_FILTER
        # The pipe carries as many bits as the format keeps.
        depth = 16 if "rgb48" in settings else 10 if "p10" in settings else 8
        source = f"hazegen -q {clip} --bit-depth {depth} --out pipe"
        ours, piped = bench.race(job, f"{source} & {FFMPEG} -i pipe {settings} b{out} && wait $!")
        row(
            name,
            f"{ours.seconds:.2f}",
            f"{piped.seconds:.2f}",
            f"{ours.seconds / piped.seconds:.2f}x",
        )
    bench.run("rm pipe ./*[0-9][0-9][0-9][0-9].png")


def sweeps(bench: Bench) -> None:
    grid = (
        "--size 640x360 --duration 2 --vary strength=0.001:0.003:6 --vary seed=1:8:8 "
        "--out 'grid/{strength}_{seed}.mp4'"
    )
    ours, parallel, listed = bench.race(
        f"rm -rf grid; hazegen sweep -q {grid}",
        f"rm -rf grid; hazegen sweep -q --dry-run --threads 1 {grid} | parallel --will-cite",
        "hazegen sweep --dry-run --vary strength=0.001:0.003:100 --vary seed=1:1000:1000 "
        "--out 'many/{strength}_{seed}.mp4' >/dev/null",
    )
    table("Sweeps", "Work", "Seconds", "Cores busy")
    for name, run in (
        ("48 two-second clips at 640x360", ours),
        ("The same under GNU parallel", parallel),
        ("`--dry-run` of 100,000 jobs", listed),
    ):
        row(name, f"{run.seconds:.2f}", f"{run.cpu_seconds / run.seconds / CORES:.0%}")
