"""The manual's examples, the docstrings and the type stubs."""
import json
import re
import subprocess
import sys
from pathlib import Path

from hazegen import Haze, RandomHaze
from manual import examples

MISTAKES = """
hazegen.Haze(strenght=0.01)
hazegen.Haze(haze="fog")
hazegen.Haze(scale={0: 1, 1: 2})
hazegen.Haze(strength=(0.01, 0.02))
hazegen.Haze().apply(image, mask=image)
hazegen.Haze().sample(image).flwo
hazegen.RandomHaze(edge=["wrap", "fold"])
"""


def test_the_examples_run(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-c", examples(with_pytorch=False)], cwd=tmp_path, check=True)


def test_the_stubs_pass_the_examples_and_catch_mistakes(tmp_path: Path) -> None:
    program = examples(with_pytorch=False) + MISTAKES
    (tmp_path / "program.py").write_text(program)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir=/dev/null", "program.py"]
    report = subprocess.run(mypy, cwd=tmp_path, stdout=subprocess.PIPE, text=True).stdout
    refused = {int(line) for line in re.findall(r"^program.py:(\d+): error", report, re.MULTILINE)}
    lines = program.splitlines()
    assert [lines[line - 1] for line in sorted(refused)] == MISTAKES.strip().splitlines(), report


def test_the_docstrings_list_what_is_accepted() -> None:
    listed = []
    for parameter in json.loads(subprocess.check_output(["hazegen", "params", "--json"])):
        name = parameter["name"].replace("-", "_")
        if f"\n{name} = " in str(Haze.__doc__):
            listed.append(name)
            Haze(**{name: parameter["input_default"]})
            for documented in Haze, RandomHaze:
                assert parameter["help"] in " ".join(str(documented.__doc__).split())
    assert {"strength", "seed", "sun_colour", "plume", "loop", "cn2"} < set(listed)
    assert "codec" not in listed
