"""The frei0r plug-in in its real hosts."""
from benchmarks.bench import CORES, FFMPEG, Bench, render, row, table

FRAMES = 120  # Of the footage.
PRESETS = "default", "fire", "road", "sine"


def plug_in(bench: Bench) -> None:
    found = f"FREI0R_PATH={bench.program('frei0r-1')} QT_QPA_PLATFORM=offscreen"

    def ffmpeg(preset: str) -> str:
        effect = f",frei0r=hazegen:y|{preset}" if preset else ""
        return f"{found} {FFMPEG} -i {bench.footage} -vf 'format=rgba{effect}' -f null -"

    def melt(preset: str) -> str:
        effect = f"-attach frei0r.hazegen preset={preset}" if preset else ""
        return (
            f"{found} melt -quiet {bench.footage} {effect} -consumer avformat:/dev/null "
            f"f=null vcodec=rawvideo pix_fmt=rgba mlt_image_format=rgba an=1 real_time=-{CORES}"
        )

    def command_line(preset: str) -> str:
        look = {"": "--haze none", "default": ""}.get(preset, f"--preset {preset}")
        return render(f"--input {bench.footage} {look}")

    table(
        "The frei0r plug-in on 1080p footage, in frames/s, with decoding and start-up",
        "Preset",
        "ffmpeg",
        f"melt, {CORES} threads",
        "`hazegen`",
    )
    for preset in "", *PRESETS:
        runs = bench.race(ffmpeg(preset), melt(preset), command_line(preset))
        name = f"`{preset}`" if preset else "No haze"
        row(name, *[f"{FRAMES / run.seconds:.0f}" for run in runs])
