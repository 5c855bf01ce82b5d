"""A live picture for every idea. Each takes a table, and shows the library's own working."""

from .exploring import tree_explorer
from .folds import folds_widget
from .growing import growing_widget
from .missing import missing_values_widget
from .own_data import own_data_widget
from .pruning import confidence_widget, pruning_widget
from .scores import entropy_widget, gain_ratio_widget
from .thresholds import threshold_widget

__all__ = [
    "confidence_widget",
    "entropy_widget",
    "folds_widget",
    "gain_ratio_widget",
    "growing_widget",
    "missing_values_widget",
    "own_data_widget",
    "pruning_widget",
    "threshold_widget",
    "tree_explorer",
]
