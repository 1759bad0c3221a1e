"""One short run of everything, to find the slow corners."""
import json
from collections.abc import Iterator

from benchmarks.bench import FFMPEG, Bench, render, row, table

LOOKS = (
    "--haze none",
    "--haze sine",
    "--haze voronoi",
    "--haze fbm",
    "--filter linear",
    "--mask horizon",
    "--mask lower",
    "--mask circle",
    "--mask distance",
    "--edge clamp",
    "--edge wrap",
    "--blur 0.003",
    "--blur 0.003 --blur-taps 15",
    "--blur 0.003 --blur-shape round",
    "--dispersion 0.2",
    "--mirage 40 --fov 3",
    "--loop",
    "--strength 0:0,1:0.003,2:0",
    # Far from anything that was tuned.
    "--strength 0.01",
    "--inner-scale 0.002 --outer-scale 0.7",
    "--haze sine --direction 23 --strength 0.013",
    "--haze voronoi --voronoi-density 431",
    "--haze fbm --strength 0.07 --fbm-scale-x 47 --fbm-scale-y 83",
)


def inputs(bench: Bench) -> Iterator[str]:
    clip = f"{FFMPEG} -i {bench.footage} -frames:v 60"
    bench.run(
        f"{clip} in.y4m && {clip} -q:v 3 in%04d.jpg && "
        f"{clip} -preset ultrafast -pix_fmt yuv420p10le deep.mkv && "
        f"{clip} -preset ultrafast -pix_fmt yuv420p10le -color_trc arib-std-b67 "
        "-color_primaries bt2020 -colorspace bt2020nc hlg.mkv && "
        f"{clip} -preset ultrafast -flags +ildct -vf setfield=tff interlaced.mkv && "
        f"{FFMPEG} -i {bench.footage} -c copy -metadata:s:v rotate=90 turned.mp4"
    )
    for name in (
        bench.footage,
        "in.y4m",
        "- <in.y4m",
        "in%04d.jpg",
        "deep.mkv",
        "hlg.mkv",
        "interlaced.mkv",
        "turned.mp4",
        bench.still(extension="png", pixels="rgba64be"),
    ):
        yield f"--input {name}"
    for flag in ("--mask-image", "--holdout", "--depth"):
        for matte in (bench.still(), bench.footage):
            yield f"--input {bench.still()} {flag} {matte}"


def cases(bench: Bench) -> Iterator[tuple[str, str]]:
    sources = (
        "--preset classic",
        "--preset classic-blue",
        "--preset noon",
        "--preset sunset",
        "--preset telephoto",
        "--scene stripes",
        f"--input {bench.still()}",
    )
    nowhere = "- >/dev/null"
    yield from ((source, nowhere) for source in sources)
    for source in sources[1], sources[2], sources[-1]:
        variations = [f"--size {size}" for size in ("640x360", "1337x751", "3840x2160")]
        variations += [f"--target {target}" for target in bench.targets[1:]] + ["--threads 1"]
        yield from ((f"{source} {variation}", nowhere) for variation in variations)
    yield from ((f"{sources[-1]} {look}", nowhere) for look in LOOKS)
    yield from ((source, nowhere) for source in inputs(bench))
    for truth in (
        "",
        "--flow-out f/%04d.flo",
        "--stmap-out f/%04d.exr",
        "--mask-out f/mask.mp4",
        "--clean-out f/clean.mp4",
    ):
        yield truth, "a.mp4"


def everything(bench: Bench) -> None:
    (start_up,) = bench.race("hazegen --version")
    table(
        f"Sixty frames of each, at 1080p unless it says; start-up takes {start_up.seconds:.3f} s",
        "Arguments",
        "Frames/s",
        "Decode, ms",
        "Render, ms",
        "Encode, ms",
        "Peak MB",
    )
    for arguments, out in cases(bench):
        run = bench.run(render(f"{arguments} --duration 2", out))
        frames = run.stage("frames")
        row(
            f"`{arguments} --out {out.split()[0]}`",
            f"{frames / run.stage('seconds'):.0f}",
            *[
                f"{1000 * run.stage(stage) / frames:.2f}"
                for stage in ("decode", "render", "encode")
            ],
            f"{run.megabytes:.0f}",
        )
        bench.run("rm -rf f")


def api(bench: Bench) -> None:
    table(
        "The API at 1080p, in frames/s",
        "Preset",
        "`render`, RGB",
        "`apply`, RGB",
        "`render_clip`",
        "Command line",
    )
    program = bench.program("examples/library/time_api")
    for preset in ("classic-blue", "noon", "sine"):
        called, typed = bench.race(
            f"{program} 1920 1080 300 {preset}", render(f"--preset {preset}")
        )
        figures = json.loads(called.log)
        row(
            f"`{preset}`",
            *[f"{figures[name]:.0f}" for name in ("render_fps", "apply_fps", "clip_fps")],
            f"{typed.stage('frames') / typed.stage('seconds'):.0f}",
        )
