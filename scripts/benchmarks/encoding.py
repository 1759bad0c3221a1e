"""Clips to MP4, beside ffmpeg at its defaults given the same frames, already finished."""
import shlex

from benchmarks.bench import FFMPEG, Bench, render, row, table

IN_STEP = "[0]setpts=N/TB,split[a][b];[1]setpts=N/TB,split[c][d];[a][c]psnr;[b][d]ssim"


def quality(bench: Bench, video: str) -> tuple[float, float, int]:
    """PSNR and SSIM against the exact frames, in decibels, and bytes."""
    run = bench.run(f"ffmpeg -i {video} -i exact.y4m -lavfi '{IN_STEP}' -f null -")
    size = (bench.folder / video).stat().st_size
    return run.number(r"average:([\d.]+)"), run.number(r"All:[\d.]+ \(([\d.]+)"), size


def finished_clips(bench: Bench) -> None:
    photos = {photo.name: shlex.quote(str(photo.resolve())) for photo in bench.photos}
    jobs = {
        f"{name}, 5 s": (f"--input {file} --size 1920x1080 --duration 5", "")
        for name, file in (photos or {"A still": bench.still()}).items()
    }
    jobs["Footage, 4 s"] = f"--input {bench.footage}", ""
    jobs["`drive`, 4 s"] = "--preset drive --duration 4", ""
    jobs["Desert, 10 s, against CRF 18"] = "", "-crf 18"
    jobs["`classic-blue`, 10 s"] = "--preset classic-blue", ""

    title = "1080p to MP4, against x264 medium at CRF 23 on the finished frames"
    table(title, "Clip", "Seconds", "ffmpeg", "Ratio", "PSNR, dB", "SSIM, dB", "Bytes")
    for name, (look, rate) in jobs.items():
        bench.run(render(look, "exact.y4m") + " && sync")
        defaults = f"{FFMPEG} -i exact.y4m {rate} plain.mp4"
        ours, plain = bench.race(render(look, "ours.mp4"), defaults)
        psnr, ssim, size = quality(bench, "ours.mp4")
        plain_psnr, plain_ssim, plain_size = quality(bench, "plain.mp4")
        row(
            name,
            f"{ours.seconds:.2f}",
            f"{plain.seconds:.2f}",
            f"{plain.seconds / ours.seconds:.1f}x",
            f"{psnr - plain_psnr:+.2f}",
            f"{ssim - plain_ssim:+.2f}",
            f"{size / plain_size:.2f}x",
        )
        (bench.folder / "exact.y4m").unlink()
