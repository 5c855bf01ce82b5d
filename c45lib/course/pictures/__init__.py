"""Pictures. Each is laid out once as a `Scene`, which becomes a matplotlib figure or SVG."""
# ruff: noqa: F401

from .colours import INK, LINE, MARK, MARK_FILL, MUTED, PAPER, class_colours
from .rendering import to_svg
from .scene import Label, legend
from .tree_view import REST, Path, TreeView, key_of
