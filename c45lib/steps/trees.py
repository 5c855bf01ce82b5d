"""Growing and pruning as separate steps. Each returns a new tree and leaves its input alone."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..display import Listing
from ..nodes import Node, Test
from ..options import Options
from ..rules import in_words
from ..sample import Sample
from ..tables.schema import encode
from ..tree import Tree, tree_of


def grow(X: Any, y: Any, sample_weight: Any = None, collapse: bool = True, **options: Any) -> Tree:
    """The unpruned tree. The options are those of `C45Classifier`, and `prune` goes by them too.

    `collapse=False` keeps even the tests that put no training case right.
    """
    if options.get("prune"):
        raise ValueError("grow never prunes. Use prune(grow(X, y), X, y), or C45Classifier.")
    return grown(X, y, sample_weight, Options(**options), collapse)[0]


def grown(X: Any, y: Any, weights: Any, options: Options, collapse: bool) -> tuple[Tree, Sample]:
    schema, table = encode(X, y, weights, scale=True)
    root, neighbours = table.grow(options, collapse)
    return Tree(root, schema, options, neighbours), table


def pruned(tree: Tree, table: Sample) -> Tree:
    return replace(tree, root=table.prune(tree.root, tree.options), before_pruning=tree)


def with_options(model: Any, **options: Any) -> Tree:
    """The tree, with any of its options that are given replaced."""
    tree, given = tree_of(model), {k: v for k, v in options.items() if v is not None}
    return replace(tree, options=replace(tree.options, **given))


def prune(
    tree: Any, X: Any, y: Any, confidence: float | None = None,
    subtree_raising: bool | None = None, sample_weight: Any = None,
) -> Tree:  # fmt: skip
    """Prune by estimated errors, with the cases and by default the options that grew the tree."""
    tree = with_options(tree, confidence=confidence, subtree_raising=subtree_raising)
    return pruned(tree, training_table(tree, X, y, sample_weight))


def training_table(tree: Tree, X: Any, y: Any, sample_weight: Any = None) -> Sample:
    table = tree.schema.table(X, y, sample_weight)
    if not np.allclose(table.counts, tree.root.class_weights):
        raise ValueError("These are not the cases that grew the tree. Pass its X, y and weights.")
    return table


@dataclass(frozen=True)
class Decision:
    """One comparison that pruning made."""

    where: str  # the conditions that lead to the node
    subtree: Tree  # as it stood, its own branches already pruned
    choice: str
    as_leaf: float
    as_subtree: float
    as_branch: float  # infinite if there is no subtree to raise


def decisions(tree: Tree, table: Sample, options: Options) -> list[Decision]:
    """Retrace the pruning, asking the algorithm for its estimates and its choice at each test."""
    made = []

    def retrace(node: Node, cases: Sample, above: list[tuple[Test, int]]) -> Node:
        while test := node.test:
            branches = {}
            for branch, part in cases.divide(test).items():
                branches[branch] = retrace(node.child(branch), part, [*above, (test, branch)])
            kept = Node.join(cases.counts, test, branches)
            estimates, choice, node = cases.weigh(kept, options)
            subtree = replace(tree, root=kept, options=options, before_pruning=None)
            made.append(Decision(in_words(tree, above) or "the root", subtree, choice, *estimates))
            if choice != "raise":
                return kept if choice == "keep" else Node.leaf(cases.counts)
        return Node.leaf(cases.counts)

    retrace(tree.root, table, [])
    return made


def pruning_steps(
    tree: Any, X: Any, y: Any, confidence: float | None = None,
    subtree_raising: bool | None = None, sample_weight: Any = None,
) -> Listing:  # fmt: skip
    """The three estimates that `prune` compares at each node, and its choice, in order."""
    tree = with_options(tree, confidence=confidence, subtree_raising=subtree_raising)
    rows = [
        (d.where, d.subtree.n_nodes, d.as_leaf, d.as_subtree, d.as_branch, d.choice)
        for d in decisions(tree, training_table(tree, X, y, sample_weight), tree.options)
    ]
    steps = Listing(rows, columns=["node", "size", "as_leaf", "as_subtree", "as_branch", "choice"])
    return steps.replace({"as_branch": {np.inf: np.nan}})


def reduced_error_prune(tree: Any, X_holdout: Any, y_holdout: Any) -> Tree:
    """Make a leaf of every subtree that does no better than one on the held-out cases."""
    tree = tree_of(tree)
    root = tree.schema.table(X_holdout, y_holdout).prune_on_holdout(tree.root)
    return replace(tree, root=root, before_pruning=tree)
