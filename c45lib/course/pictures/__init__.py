"""Pictures. Each is laid out once as a `Scene`, which becomes a matplotlib figure or SVG."""
# ruff: noqa: F401

from .charts import Graph, branch_bars, dot_piles, fold_bars
from .scene import Label, to_svg
from .style import INK, MARK, MUTED, class_colours
from .trees import REST, TreeView, key_of
