"""What the sections share: running commands in turns, inputs, and tables."""
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

FFMPEG = "ffmpeg -v error -y"
CORES = len(os.sched_getaffinity(0))


@dataclass
class Run:
    """One finished command. The times include its start-up."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    log: str

    def number(self, pattern: str) -> float:
        return float(self.text(pattern))

    def text(self, pattern: str) -> str:
        found = re.search(pattern, self.log)
        if found is None:
            raise SystemExit(f"expected {pattern} in:\n{self.log}")
        return found[1]

    def stage(self, name: str) -> float:
        """A figure from the last line of `hazegen --verbose`."""
        return self.number(rf"\b{name}=([\d.]+)")

    @property
    def fps(self) -> float:
        """Of hazegen, over the whole life of its process."""
        return self.stage("frames") / self.seconds

    @property
    def peer_fps(self) -> float:
        """Of a peer, by its own clock, which leaves out its start-up."""
        return self.number(r"fps ([\d.]+)")

    @property
    def encoder(self) -> str:
        """The arguments that give ffmpeg the settings that hazegen used."""
        return self.text(r"encoder: (.*)")


def render(arguments: str, out: str = "- >/dev/null") -> str:
    return f"hazegen -vy {arguments} --out {out}"


@dataclass
class Bench:
    folder: Path
    build: Path
    peer_folders: list[Path]
    avx2_peer_folder: Path | None
    real_footage: Path | None
    photos: list[Path]
    rounds: int

    def run(self, command: str) -> Run:
        with tempfile.TemporaryFile("w+") as log:
            began = time.perf_counter()
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            log.seek(0)
            text = log.read()
        if process.returncode != 0:
            raise SystemExit(f"{command} failed:\n{text}")
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, text)

    def race(self, *commands: str) -> list[Run]:
        """Runs the commands in turns, so that drift hits all alike, and gives each one's median."""
        results: list[list[Run]] = [[] for _ in commands]
        for _ in range(self.rounds):
            for command, runs in zip(commands, results):
                runs.append(self.run(command))
        return [sorted(runs, key=lambda run: run.seconds)[len(runs) // 2] for runs in results]

    def program(self, path: str) -> str:
        """One of the build's, quoted for the shell."""
        return shlex.quote(str((self.build / path).resolve()))

    def peer(self, name: str, avx2: bool = False) -> str | None:
        folders: list[Path | None] = [self.avx2_peer_folder] if avx2 else [*self.peer_folders]
        for folder in folders:
            if folder is not None and (folder / name).exists():
                return shlex.quote(str((folder / name).resolve()))
        return None

    @cached_property
    def targets(self) -> list[str]:
        return list(json.loads(self.run("hazegen info --json").log)["targets"])

    @cached_property
    def footage(self) -> str:
        """Four seconds of 1080p H.264."""
        source = "-f lavfi -i testsrc2=size=1920x1080,noise=alls=6:allf=t"
        if self.real_footage is not None:
            source = f"-stream_loop -1 -i {shlex.quote(str(self.real_footage.resolve()))}"
        self.run(
            f"{FFMPEG} {source} -an -vf setpts=N/30/TB,scale=1920:1080,setsar=1 -r 30 "
            "-frames:v 120 -pix_fmt yuv420p -preset veryfast -crf 20 footage.mp4"
        )
        return "footage.mp4"

    def still(
        self, size: str = "1920x1080", extension: str = "jpg", pixels: str = "yuvj420p"
    ) -> str:
        name = f"still-{size}-{pixels}.{extension}"
        if not (self.folder / name).exists():
            self.run(
                f"{FFMPEG} -i {self.footage} -frames:v 1 -s {size} -vf setsar=1 "
                f"-pix_fmt {pixels} {name}"
            )
        return name


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
