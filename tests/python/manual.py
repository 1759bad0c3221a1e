"""The examples in the manual's page."""
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def examples(with_pytorch: bool) -> str:
    """The blocks that need PyTorch, or the others, as one program."""
    blocks = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)
    chosen = [block for block in blocks if ("import torch" in block) == with_pytorch]
    assert chosen
    return "\n".join(chosen)
