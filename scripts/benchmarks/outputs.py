"""Whole jobs, beside the plain tools that they should keep up with."""
import ctypes
import ctypes.util
import struct
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

from benchmarks.bench import CORES, FFMPEG, Bench, render, row, table

FRAMES = 60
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


def hdr_input(bench: Bench) -> None:
    names = {"SDR, 8-bit": bench.footage}
    for name, transfer, gamut in (
        ("SDR, 10-bit", "bt709", "bt709 -colorspace bt709"),
        ("HLG", "arib-std-b67", "bt2020 -colorspace bt2020nc"),
        ("PQ", "smpte2084", "bt2020 -colorspace bt2020nc"),
    ):
        names[name] = f"{transfer}.mkv"
        bench.run(
            f"{FFMPEG} -i {bench.footage} -frames:v {FRAMES} -preset ultrafast "
            f"-pix_fmt yuv420p10le -color_trc {transfer} -color_primaries {gamut} {names[name]}"
        )
    runs = bench.race(*[render(f"--input {file} --frames {FRAMES}") for file in names.values()])
    table(
        f"{FRAMES} frames of 1080p footage to 8-bit SDR",
        "Input",
        "Seconds",
        "Against 8-bit SDR",
        "Decoding and conversion, ms a frame",
    )
    for name, run in zip(names, runs):
        row(
            name,
            f"{run.seconds:.2f}",
            f"{run.seconds / runs[0].seconds:.2f}x",
            f"{1000 * run.stage('decode') / FRAMES:.1f}",
        )


def inflated_chunks(exr: bytes, height: int) -> list[bytes]:
    """The bytes that were deflated for a ZIP file of scan lines."""
    at = 8
    while exr[at] != 0:  # Each attribute is a name, a type, a size and a value.
        at = exr.index(0, exr.index(0, at) + 1) + 1
        at += 4 + struct.unpack_from("<i", exr, at)[0]
    offsets = struct.unpack_from(f"<{(height + 15) // 16}Q", exr, at + 1)
    starts = [offset + 8 for offset in offsets]  # Past the row number and the size.
    return [zlib.decompress(exr[start:]) for start in starts]


def libdeflate_seconds(chunks: list[bytes]) -> float:
    """For FRAMES frames of these chunks, on every core, at the level that hazegen uses."""
    library = ctypes.CDLL(ctypes.util.find_library("deflate"))
    library.libdeflate_alloc_compressor.restype = ctypes.c_void_p

    def compress(_: int) -> None:
        compressor = ctypes.c_void_p(library.libdeflate_alloc_compressor(1))
        out = ctypes.create_string_buffer(len(chunks[0]))
        for chunk in chunks:
            size = ctypes.c_size_t(len(chunk))
            library.libdeflate_zlib_compress(compressor, chunk, size, out, size)
        library.libdeflate_free_compressor(compressor)

    began = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(compress, range(FRAMES)))
    return time.perf_counter() - began


def maps(bench: Bench) -> None:
    def synced(command: str) -> float:
        """Leaves out the time that removing the last round's files takes."""
        seconds = []
        for _ in range(bench.rounds):
            bench.run("rm -rf f && mkdir f && sync -f .")
            seconds.append(bench.run(command).seconds)
        return sorted(seconds)[len(seconds) // 2]

    alone = synced(render(f"--frames {FRAMES}", "a.mp4"))
    table(
        f"{FRAMES} frames of desert at 1080p to MP4, which alone takes {alone:.2f} s",
        "Beside it",
        "MB a frame",
        "Seconds",
        "The disk alone",
        "libdeflate alone",
    )
    for flag, extension in ("--flow-out", "flo"), ("--stmap-out", "exr"):
        ours = synced(render(f"--frames {FRAMES} {flag} f/%d.{extension}", "a.mp4"))
        one = (bench.folder / f"f/0.{extension}").rename(bench.folder / "one")
        disk = synced(
            f"seq {FRAMES} | xargs -P {CORES} -I N dd if=one of=f/N bs=4M oflag=direct && sync -f f"
        )
        deflate = ""
        if extension == "exr":
            deflate = f"{libdeflate_seconds(inflated_chunks(one.read_bytes(), 1080)):.2f}"
        row(f"`{flag}`", f"{one.stat().st_size / 1e6:.1f}", f"{ours:.2f}", f"{disk:.2f}", deflate)
    bench.run("rm -r f one")


def hdr_and_maps(bench: Bench) -> None:
    hdr_input(bench)
    maps(bench)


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
