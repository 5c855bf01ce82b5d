"""A tree in words: as if-then rules, and as the story of one prediction."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .algorithm.dividing import HOLDOUT
from .algorithm.nodes import Node, Path, Test
from .algorithm.planting import plant
from .algorithm.working import weight_and_errors
from .display import Listing, Text, amount, counted
from .steps.rivals import children_by_branch
from .tables.schema import as_frame
from .tree import Tree, tree_of

Conditions = dict[int, dict[str, str]]  # for each attribute, the value after "=", ">" or "<="


def with_condition(tree: Tree, conditions: Conditions, test: Test, branch: int) -> Conditions:
    """A later bound on an attribute is always the tighter one, so it replaces the earlier."""
    sign, value = tree.outcome(test, branch).split(" ", 1)
    return {**conditions, test.attribute: {**conditions.get(test.attribute, {}), sign: value}}


def phrases(tree: Tree, conditions: Conditions) -> list[str]:
    """One phrase per attribute."""
    result = []
    for attribute, bounds in conditions.items():
        name = tree.schema.names[attribute]
        if len(bounds) == 2:
            result.append(f"{bounds['>']} < {name} <= {bounds['<=']}")
        else:
            result += [f"{name} {sign} {value}" for sign, value in bounds.items()]
    return result


def rule_at(tree: Tree, path: Path) -> str:
    """The conditions that lead to a node."""
    conditions: Conditions = {}
    for node, branch in zip(tree.along(path), path, strict=False):
        assert node.test
        conditions = with_condition(tree, conditions, node.test, branch)
    return " and ".join(phrases(tree, conditions)) or "always"


def to_rules(model: Any) -> Listing:
    """One rule per leaf, with its training cases, their share of all, and the share it gets right.

    >>> from c45lib import grow, load_dataset
    >>> to_rules(grow(*load_dataset("weather_nominal"))).head(1)
                                        if then  cases  coverage  accuracy
    0  outlook = sunny and humidity = high   no  3.000     0.214     1.000
    """
    tree = tree_of(model)
    leaves = [] if tree.root.test else [("always", tree.root, tree.root)]
    by_depth: dict[int, Conditions] = {0: {}}
    for depth, parent, test, branch, child in tree.edges():
        conditions = by_depth[depth + 1] = with_condition(tree, by_depth[depth], test, branch)
        if child.test is None:
            leaves.append((" and ".join(phrases(tree, conditions)), child, parent))
    rows = [
        (rule, tree.answer(leaf, parent), leaf.weight, leaf.weight / tree.root.weight,
         1 - leaf.errors / leaf.weight if leaf.weight else np.nan)
        for rule, leaf, parent in leaves
    ]  # fmt: skip
    return Listing(rows, columns=["if", "then", "cases", "coverage", "accuracy"])


def as_case(tree: Tree, case: Any) -> pd.DataFrame:
    """One row, from a dict, a Series or a one-row table. What a dict leaves out is unknown."""
    if isinstance(case, Mapping):
        for name in case:
            if name != tree.schema.classes.name:
                tree.schema.position(name)
        case = pd.DataFrame(
            [[case.get(name) for name in tree.schema.names]], columns=tree.schema.names
        )
    elif isinstance(case, pd.Series):
        case = pd.DataFrame([case.tolist()], columns=case.index)
    elif np.ndim(case) == 1:
        case = [list(case)]
    if len(as_frame(case)) != 1:
        raise ValueError(f"Expected one case, but got {len(case)} rows. Try X.iloc[0].")
    return tree.schema.select(case).set_axis(tree.schema.names, axis=1)


def flow(tree: Tree, case: Any) -> dict[Path, float]:
    """The fraction of a case that reaches each node on its way, parents first."""
    working, root = plant(tree.schema.table(as_case(tree, case)), like=tree.root)
    reached = {}
    to_visit: list[tuple[Path, int, Node]] = [((), root, tree.root)]
    while to_visit:
        path, index, node = to_visit.pop()
        reached[path] = weight_and_errors(working, index)[0]
        if node.test:
            children = children_by_branch(working, index, HOLDOUT)
            to_visit += [((*path, b), children[b], node.child(b)) for b in reversed(children)]
    return reached


def leaves_reached(tree: Tree, reached: dict[Path, float]) -> list[tuple[Path, float, list[float]]]:
    """(path, fraction of the case, class mix) for each leaf in a `flow`, the heaviest first."""
    found = []
    for path, fraction in reached.items():
        *above, leaf = tree.along(path)
        if leaf.test is None:
            source = leaf if leaf.weight else above[-1]
            found.append((path, fraction, [w / source.weight for w in source.class_weights]))
    return sorted(found, key=lambda leaf: -round(leaf[1], 9))


def explain(model: Any, case: Any, most_leaves: int = 8) -> Text:
    """Why the tree gives one case its class.

    >>> from c45lib import grow, load_dataset
    >>> explain(grow(*load_dataset("weather_nominal")), {"outlook": "overcast"})
    outlook is overcast.
    Its leaf holds 4 training cases: 100.0% yes.
    Prediction: yes, with probability 1.000.
    """
    tree = tree_of(model)
    row = as_case(tree, case)
    reached, values = flow(tree, row), tree.schema.table(row).values[:, 0]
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
            nominal = np.isnan(test.threshold)
            lines.append(
                f"{line}." if nominal else f"{line}, which is {tree.outcome(test, branch)}."
            )
    for path, fraction, mix in leaves[:most_leaves]:
        leaf = tree.along(path)[-1]
        shares = ", ".join(f"{p:.1%} {c}" for p, c in zip(mix, tree.labels, strict=True) if p > 0)
        holds = f"holds {counted(leaf.weight, 'training case')}"
        holds = holds if leaf.weight else "is empty, so it answers as its parent does"
        start = f"{fraction:.1%} reaches [{rule_at(tree, path)}], which" if told else "Its leaf"
        lines.append(f"{start} {holds}: {shares}.")
    if rest := leaves[most_leaves:]:
        share = sum(fraction for _, fraction, _ in rest)
        lines.append(f"{share:.1%} reaches other leaves ({amount(len(rest))}).")
    probability = tree.predict_proba(row).max()
    lines.append(f"Prediction: {tree.predict(row)[0]}, with probability {probability:.3f}.")
    return Text("\n".join(lines))
