"""The engine: each kernel, parameters that change, soft heat, plumes and start-up."""
import json
import shlex

from benchmarks.bench import FFMPEG, Bench, Run, render, row, table


def each_kernel(bench: Bench) -> None:
    print("\n### Each kernel on one thread, in nanoseconds per pixel\n")
    print(bench.run(f"{bench.program('tests/kernels/check_kernels')} --time").log, flush=True)


def changing_strength(bench: Bench) -> None:
    table(
        "`strength` set on every call against kept, to RGB on one thread",
        "Source",
        "First frame, ms",
        "Kept, frames/s",
        "Changing, frames/s",
        "Extra time",
    )
    program = bench.program("examples/library/time_engine")
    for width, height, frames in (1920, 1080, 100), (256, 256, 2000):
        (run,) = bench.race(f"{program} {width} {height} {frames}")
        figures = json.loads(run.log)
        for source in "scene", "image":
            kept, changing = (figures[f"{source}_{way}_fps"] for way in ("kept", "changing"))
            row(
                f"{source}, {width}x{height}",
                f"{1000 * figures[f'{source}_first_seconds']:.1f}",
                f"{kept:.0f}",
                f"{changing:.0f}",
                f"{kept / changing - 1:+.1%}",
            )


def render_ms(run: Run) -> float:
    return 1000 * run.stage("render") / run.stage("frames")


def against_one_ray(bench: Bench, title: str, looks: list[str]) -> None:
    table(f"{title}, at 1080p", "Input", "Look", "Render, ms", "With one ray", "Ratio")
    for name, file in ("Still", bench.still()), ("Footage", bench.footage):
        for look in looks:
            job = f"--input {file} --duration 4 {look}"
            runs = bench.race(render(job), render(f"{job} --diffusion 0 --shutter 0"))
            soft, sharp = map(render_ms, runs)
            row(name, f"`{look}`", f"{soft:.2f}", f"{sharp:.2f}", f"{soft / sharp:.2f}x")


def soft_heat(bench: Bench) -> None:
    looks = [f"--strength {strength}" for strength in (0.0008, 0.003, 0.01)]
    looks += [f"--strength 0.003 --diffusion {radius}" for radius in (0.002, 0.01, 0.05)]
    looks += [f"--haze {field} --diffusion 0.006" for field in ("sine", "voronoi", "fbm")]
    looks += [f"--preset {field} --diffusion 0.006" for field in ("sine", "voronoi")]
    against_one_ray(bench, "Soft heat", looks)


def accuracy(bench: Bench) -> None:
    width, diffusion, shutter = 960, "0.006", "1/60"
    table(
        f"PSNR against the mean of 128 rays, {width} wide, "
        f"with `--diffusion {diffusion} --shutter {shutter}`",
        "Picture",
        "Strength",
        "One ray, dB",
        "Soft heat, dB",
    )
    program = bench.program("tests/engine/soft_accuracy")
    for photo in bench.photos or [bench.folder / bench.still()]:
        for strength in "0.002", "0.005":
            run = bench.run(
                f"{FFMPEG} -i {shlex.quote(str(photo.resolve()))} -frames:v 1 "
                f"-vf scale={width}:-1 -pix_fmt rgb24 -f rawvideo - | "
                f"{program} {width} {strength} {diffusion} {shutter}"
            )
            row(photo.name, strength, *[f"{run.stage(way):.1f}" for way in ("one_ray", "soft")])


def plumes(bench: Bench) -> None:
    against_one_ray(bench, "Plumes", [f"--preset {name}" for name in ("candle", "fire", "jet")])


def start_up(bench: Bench) -> None:
    table("Start-up: the whole process, for at most one 1080p frame", "Work", "ms", "Peak MB")
    one_frame = "--duration 0.01"
    commands = {
        "`--version`": "hazegen --version",
        "Desert": render(one_frame),
        "`classic-blue`": render(f"--preset classic-blue {one_frame}"),
        "Still": render(f"--input {bench.still()} {one_frame}"),
        "Footage": render(f"--input {bench.footage} {one_frame}"),
    }
    for name, run in zip(commands, bench.race(*commands.values())):
        row(name, f"{1000 * run.seconds:.0f}", f"{run.megabytes:.0f}")
