"""Where the data and the lessons are."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "bundled" / folder
    return inside if inside.is_dir() else package.parent / folder
