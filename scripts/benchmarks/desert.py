"""The desert under a moving camera, which paints its land anew for each frame."""
from benchmarks.bench import Bench, render, row, table

SHOTS = (
    "",
    "--preset drive",
    "--preset drive --road winding",
    "--preset drive --terrain mesas",
    "--preset drive --terrain dunes",
    "--preset drive --terrain salt-flat",
    "--zoom 0:1,10:2 --camera-pan 0:0,10:10",
    "--preset drive --duration 30",
)


def moving_camera(bench: Bench) -> None:
    runs = bench.race(*[render(shot, "moving.mp4") for shot in SHOTS])
    table(
        "The desert at 1080p to MP4, for ten seconds unless it says",
        "Arguments",
        "Seconds",
        "Time per frame, over the default's",
        "Peak memory, MB",
    )
    for shot, run in zip(SHOTS, runs):
        row(
            f"`{shot}`" if shot else "None",
            f"{run.seconds:.1f}",
            f"{runs[0].fps / run.fps:.1f}x",
            f"{run.megabytes:.0f}",
        )
