"""A tree in words: as if-then rules, and as the story of one prediction."""

from collections.abc import Iterator, Mapping
from functools import partialmethod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .algorithm.missing_values import branch_of
from .display import Listing, Text, counted
from .nodes import Node, Path, Test
from .tables.inputs import as_frame
from .tree import Tree, tree_of

Step = tuple[Test, int]  # a test, and the branch taken


def merge_bounds(steps: list[Step]) -> dict[int, dict[int, Test]]:
    """For each attribute on a path, the last test at which it took each branch."""
    bounds: dict[int, dict[int, Test]] = {}
    for test, branch in steps:
        bounds.setdefault(test.attribute, {})[branch] = test
    return bounds


def in_words(tree: Tree, steps: list[Step]) -> str:
    """A phrase for each attribute on a path."""
    phrases = []
    for attribute, tests in merge_bounds(steps).items():
        if len(tests) == 2 and not tree.schema.attributes[attribute].values:
            phrases.append(f"{tree.threshold(tests[1])} < {tree.condition(tests[0], 0)}")
        else:
            phrases += [tree.condition(test, branch) for branch, test in tests.items()]
    return " and ".join(phrases)


def rule_at(tree: Tree, path: Path) -> str:
    """The conditions that lead to a node."""
    tests = [node.test for node in tree.along(path) if node.test]
    return in_words(tree, list(zip(tests, path, strict=False))) or "always"


class Rules(Listing):
    """When saved, text that a spreadsheet would run as a formula gets an apostrophe first."""

    def save(self, method: str, *arguments: Any, **options: Any) -> Any:
        inert = pd.DataFrame(self).replace(r"^(?=[-=+@\t\r])", "'", regex=True)
        return getattr(inert, method)(*arguments, **options)

    to_csv, to_excel = partialmethod(save, "to_csv"), partialmethod(save, "to_excel")


def to_rules(model: Any) -> Listing:
    """A rule per leaf, with its training cases, their share of all, and the share that it fits."""
    tree, rows = tree_of(model), []
    for path, leaf in tree.root.walk(empty=True):
        if leaf.test is None:
            accuracy = 1 - leaf.errors / leaf.weight if leaf.weight else np.nan
            figures = leaf.weight, leaf.weight / tree.root.weight, accuracy
            rows.append((rule_at(tree, path), tree.labels[leaf.majority], *figures))
    return Rules(rows, columns=["if", "then", "cases", "coverage", "accuracy"])


def as_case(tree: Tree, case: Any) -> pd.DataFrame:
    """One row, from a dict, a Series or a one-row table. What a dict leaves out is unknown."""
    if isinstance(case, Mapping):
        for name in case.keys() - {tree.schema.classes.name}:
            tree.schema.position(name)  # which refuses a misspelt one
        case = [{name: case.get(name) for name in tree.schema.names}]
    elif np.ndim(case) == 1:
        case = [case.to_dict() if isinstance(case, pd.Series) else list(case)]
    if len(as_frame(case)) != 1:
        raise ValueError(f"Expected one case, but got {len(case)} rows. Try X.iloc[0].")
    return tree.schema.select(case).set_axis(tree.schema.names, axis=1)


def flow(tree: Tree, case: Any) -> dict[Path, float]:
    """The fraction of a case that reaches each node on its way, parents first."""
    values = next(tree.schema.blocks(as_case(tree, case)))[:, 0]

    def visit(node: Node, path: Path, fraction: float) -> Iterator[tuple[Path, float]]:
        yield path, fraction
        if node.test and np.isnan(values[node.test.attribute]):
            for branch, child in node.branches.items():
                yield from visit(child, (*path, branch), fraction * child.weight / node.weight)
        elif node.test:
            branch = branch_of(values[node.test.attribute], node.test)
            yield from visit(node.child(branch), (*path, branch), fraction)

    return {path: fraction for path, fraction in visit(tree.root, (), 1.0) if fraction}


def leaves_reached(tree: Tree, reached: dict[Path, float]) -> list[tuple[Path, float, NDArray]]:
    """(path, fraction of the case, class mix) for each leaf in a `flow`, the heaviest first."""
    found = []
    for path, fraction in reached.items():
        if (leaf := tree.along(path)[-1]).test is None:
            votes = np.array(Node(leaf.voters).class_weights)
            found.append((path, fraction, votes / votes.sum()))
    return sorted(found, key=lambda leaf: -round(leaf[1], 9))


def explain(model: Any, case: Any, most_leaves: int = 8) -> Text:
    """Why the tree gives one case its class: each test that it meets, and each leaf."""
    tree = tree_of(model)
    row = as_case(tree, case)
    reached, values = flow(tree, row), next(tree.schema.blocks(row))[:, 0]
    leaves = leaves_reached(tree, reached)
    lines, told = [], set()
    for path in reached:
        test = tree.along(path)[-1].test
        if test and np.isnan(values[test.attribute]) and test.attribute not in told:
            told.add(test.attribute)
            given = row.iloc[0, test.attribute]
            what = "unknown" if pd.isna(given) else f"{given}, which training never saw"
            lines.append(f"{tree.name(test)} is {what}, so the case is shared among its branches.")
        elif test and not told:
            branch = next(p[-1] for p in reached if p and p[:-1] == path)
            line = f"{tree.name(test)} is {row.iloc[0, test.attribute]}"
            if not np.isnan(test.threshold):
                line += f", which is {tree.outcome(test, branch, values[test.attribute])}"
            lines.append(f"{line}.")
    for path, fraction, mix in leaves[:most_leaves]:
        shares = ", ".join(f"{p:.1%} {c}" for p, c in zip(mix, tree.labels, strict=True) if p > 0)
        weight = tree.along(path)[-1].weight
        holds = f"holds {counted(weight, 'training case')}" if weight else "is empty, and says"
        start = f"{fraction:.1%} reaches [{rule_at(tree, path)}], which" if told else "Its leaf"
        lines.append(f"{start} {holds}: {shares}.")
    if rest := [fraction for _, fraction, _ in leaves[most_leaves:]]:
        lines.append(f"{sum(rest):.1%} reaches other leaves ({len(rest):,}).")
    probability = tree.predict_proba(row).max()
    lines.append(f"Prediction: {tree.predict(row)[0]}, with probability {probability:.3f}.")
    return Text("\n".join(lines))
