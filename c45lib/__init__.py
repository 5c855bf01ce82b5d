"""C4.5, step by step: the library behind the course. docs/api.md describes every name."""

from importlib import import_module
from typing import Any

# Imported on first use, so that a program which only fits never loads matplotlib or widgets.
HOMES = {
    "classifier": "C45Classifier",
    "datasets": "load_dataset dataset_path",
    "reading": "read_table",
    "tree": "Tree",
    "steps.scoring": "entropy entropy_terms class_counts gain split_info gain_ratio "
    "candidate_thresholds estimate_errors",
    "steps.nodes": "compare_tests choose_test divide inspect_node",
    "steps.trees": "grow prune pruning_steps reduced_error_prune",
    "folds": "make_folds duplicate_groups",
    "evaluation": "cross_validate",
    "rules": "to_rules explain",
    "display": "show_source",
    "drawing.trees": "plot_tree",
    "drawing.charts": "plot_regions plot_importances plot_branches plot_folds lesson_style",
    "exercises": "check",
}
MODULE_OF = {name: module for module, names in HOMES.items() for name in names.split()}
__all__ = sorted(MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in MODULE_OF:
        raise AttributeError(f"module 'c45lib' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f".{MODULE_OF[name]}", __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
