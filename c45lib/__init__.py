"""C4.5, step by step: the library behind the course. docs/api.md describes every name."""

from .classifier import C45Classifier
from .course.comparing import compare_trees
from .course.exercises import check
from .course.pictures.charts import (
    lesson_style,
    plot_branches,
    plot_folds,
    plot_importances,
    plot_regions,
)
from .course.pictures.trees import plot_tree
from .course.source import show_source
from .evaluation import cross_validate
from .folds import duplicate_groups, make_folds
from .options import TEXTBOOK
from .rules import explain, to_rules
from .steps.nested import as_tree
from .steps.rivals import choose_test, compare_tests, divide, inspect_node
from .steps.scoring import (
    candidate_thresholds,
    class_counts,
    entropy,
    entropy_terms,
    estimate_errors,
    gain,
    gain_ratio,
    split_info,
)
from .steps.trees import grow, prune, pruning_steps, reduced_error_prune
from .tables.datasets import dataset_path, load_dataset
from .tables.files import read_table
from .tree import Tree

__all__ = ["TEXTBOOK", *(name for name in dir() if callable(globals()[name]))]  # not the modules
