"""Growing and pruning as separate steps. Each returns a new tree and leaves its input alone."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..algorithm import growing, pruning
from ..algorithm.nodes import Node, copy_of
from ..algorithm.planting import plant
from ..algorithm.table import Table
from ..algorithm.working import contents, finished
from ..display import Listing
from ..options import Options
from ..rules import Conditions, phrases, with_condition
from ..tables.schema import encode
from ..tree import Tree, size_of, tree_of


def grow(X: Any, y: Any, sample_weight: Any = None, collapse: bool = True, **options: Any) -> Tree:
    """The unpruned tree. The options are those of `C45Classifier`.

    `collapse=False` keeps even the tests that put no training case right.

    >>> from c45lib import load_dataset
    >>> grow(*load_dataset("weather_nominal")).n_leaves
    5
    """
    settings = Options(**options)
    schema, table = encode(X, y, sample_weight)
    working, root = growing.grow_from(table, settings)
    if collapse:
        growing.collapse(working)
    return Tree(finished(working, root), schema, settings)


def prune(
    tree: Any, X: Any, y: Any, confidence: float = 0.25, subtree_raising: bool = True,
    sample_weight: Any = None,
) -> Tree:  # fmt: skip
    """Prune by estimated errors, using the cases that the tree was grown on."""
    tree = tree_of(tree)
    options = replace(tree.options, confidence=confidence, subtree_raising=subtree_raising)
    working, root = plant(training_table(tree, X, y, sample_weight), like=tree.root)
    pruning.prune_from(working, root, options)
    return Tree(finished(working, root), tree.schema, options, before_pruning=tree)


def training_table(tree: Tree, X: Any, y: Any, sample_weight: Any = None) -> Table:
    table = tree.schema.table(X, y, sample_weight)
    counts = np.bincount(table.classes, table.weights, table.n_classes)
    if not np.allclose(counts, tree.root.class_weights):
        raise ValueError(
            "These are not the cases that the tree was grown on: the class counts differ. "
            "Pass the same X, y and sample_weight."
        )
    return table


@dataclass(frozen=True)
class Decision:
    """One comparison that pruning made."""

    where: str  # the conditions that lead to the node
    subtree: Tree  # as it stood, its own branches already pruned
    as_leaf: float
    as_subtree: float
    as_branch: float  # infinite if there is no subtree to raise
    choice: str


def decisions(tree: Tree, table: Table, options: Options) -> list[Decision]:
    working, root = plant(table, like=tree.root)
    seen, records = [], []

    def watch(node: int, *estimates_and_choice: Any) -> None:
        seen.append((node, estimates_and_choice))
        records.append(contents(working)[0][node].copy())  # the decision is about to change it

    pruning.prune_from(working, root, options, watch)
    nodes, class_weights = contents(working)[:2]
    all_nodes = np.concatenate([nodes, np.array(records, nodes.dtype)])
    all_weights = np.concatenate([class_weights, class_weights[[node for node, _ in seen]]])
    where: dict[int, Conditions] = {root: {}}
    made = []
    for step, (node, outcome) in reversed(list(enumerate(seen))):  # parents first
        subtree = Node(all_nodes, all_weights, len(nodes) + step)
        assert subtree.test
        for branch, child in subtree.branches.items():
            where[child.index] = with_condition(tree, where[node], subtree.test, branch)
        rule = " and ".join(phrases(tree, where[node])) or "the root"
        made.append(Decision(rule, Tree(subtree, tree.schema, options), *outcome))
    return made[::-1]


def pruning_steps(
    tree: Any, X: Any, y: Any, confidence: float = 0.25, subtree_raising: bool = True,
    sample_weight: Any = None,
) -> Listing:  # fmt: skip
    """The three estimates that `prune` compares at each node, and its choice, in order."""
    tree = tree_of(tree)
    options = replace(tree.options, confidence=confidence, subtree_raising=subtree_raising)
    rows = [
        (made.where, size_of(made.subtree.root), made.as_leaf,
         made.as_subtree, np.nan if np.isinf(made.as_branch) else made.as_branch, made.choice)
        for made in decisions(tree, training_table(tree, X, y, sample_weight), options)
    ]  # fmt: skip
    return Listing(rows, columns=["node", "size", "as_leaf", "as_subtree", "as_branch", "choice"])


def reduced_error_prune(tree: Any, X_holdout: Any, y_holdout: Any) -> Tree:
    """Make a leaf of every subtree that does no better than one on the held-out cases."""
    tree = tree_of(tree)
    root = tree.root
    holdout, top = plant(tree.schema.table(X_holdout, y_holdout), like=root)
    copy = Node(copy_of(root.records), root.all_class_weights, root.index)
    pruning.prune_on_holdout(holdout, top, copy, copy.majority)
    pruned = Node(copy.records, copy.all_class_weights, copy.index)
    return Tree(pruned, tree.schema, tree.options, before_pruning=tree)
