"""How time and memory grow with the size, the length and the threads."""
from benchmarks.bench import CORES, FFMPEG, Bench, render, row, table


def size_and_length(bench: Bench) -> None:
    table("4K against 1080p, to YUV", "Work", "1080p, frames/s", "4K, frames/s", "Time per pixel")
    sizes = {"1920x1080": 120, "3840x2160": 30}
    for name, look in (
        ("`classic-blue`", "--preset classic-blue --size {size}"),
        ("Desert", "--size {size}"),
        ("Still, `sine`", "--input {still} --preset sine"),
        ("Still, default", "--input {still}"),
    ):
        small, large = bench.race(
            *[
                render(look.format(size=size, still=bench.still(size)) + f" --duration {seconds}")
                for size, seconds in sizes.items()
            ]
        )
        row(name, f"{small.fps:.0f}", f"{large.fps:.0f}", f"{small.fps / large.fps / 4:.2f}x")

    table("Ten times the length, at 1080p", "Work", "Peak MB", "At ten times the length")
    bench.run(f"{FFMPEG} -stream_loop 9 -i {bench.footage} -c copy long.mp4")
    for name, short, long, out in (
        (
            "`classic-blue` to MP4",
            "--preset classic-blue --duration 4",
            "--preset classic-blue --duration 40",
            "a.mp4",
        ),
        ("H.264 to YUV", f"--input {bench.footage}", "--input long.mp4", "- >/dev/null"),
    ):
        row(name, *[f"{bench.run(render(job, out)).megabytes:.0f}" for job in (short, long)])


def threads(bench: Bench) -> None:
    table(f"Gain from {CORES} cores over one", "Work", "Threads", "Separate processes", "Ratio")
    for name, look, seconds in (
        ("`classic-blue` to YUV", "--preset classic-blue", 40),
        ("Desert to YUV", "", 20),
        ("Still, default, to YUV", f"--input {bench.still()}", 15),
    ):
        single = render(f"{look} --duration {seconds} --threads 1")
        alone, shared, apart = bench.race(
            single,
            render(f"{look} --duration {seconds * CORES}"),
            f"seq {CORES} | xargs -P 0 -n 1 sh -c '{single}'",
        )
        threaded, separate = (CORES * alone.seconds / run.seconds for run in (shared, apart))
        row(name, f"{threaded:.2f}x", f"{separate:.2f}x", f"{threaded / separate:.2f}")
