"""A live picture for every idea. Each takes a table, and shows the library's own working."""

from .course.widgets.estimating import confidence_widget, folds_widget, pruning_widget
from .course.widgets.exploring import tree_explorer
from .course.widgets.growing import growing_widget, missing_values_widget
from .course.widgets.own_data import own_data_widget
from .course.widgets.scores import entropy_widget, gain_ratio_widget, threshold_widget
