"""The nested dicts that students write, as a `Tree`."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np

from ..nodes import Node, Test
from ..options import Options
from ..sample import Sample
from ..tables.schema import Schema, encode
from ..tree import Tree

SIDE = re.compile(r"\s*(<=|≤|>)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*")


def as_tree(nested: Any, X: Any, y: Any, **options: Any) -> Tree:
    """A `Tree` from `{attribute: {branch: subtree}}`, with its counts taken from the table.

    A leaf is a class. A branch is a nominal value, or "<= 10.6" and "> 10.6".
    """
    schema, table = encode(X, y)
    columns, numbers = {}, count()

    def build(part: Any, cases: Sample | None, where: str) -> Node:
        if not isinstance(part, Mapping):
            label = find(part, schema.classes.tolist(), "a class", where)
            return Node.leaf(cases.counts if cases else 0 * table.counts, label)
        if cases is None:
            raise ValueError(f"At {where}: no case of the table gets here, so put a class here.")
        test, subtrees = read_test(part, schema, table, where)
        columns[test.attribute] = table.values[test.attribute].copy()
        parts, branches = cases.divide(test), {}
        for branch in parts.keys() - subtrees.keys():
            lacking = schema.attributes[test.attribute].outcome(branch, test.threshold)
            raise ValueError(f"At {where}: some cases need a branch {lacking}.")
        for branch, (key, subtree) in sorted(subtrees.items()):
            below = f"{where}[{next(iter(part))!r}][{key!r}]"
            branches[branch] = build(subtree, parts.get(branch), below)
        return Node.join(cases.counts, test._replace(chosen_at=next(numbers)), branches)

    return Tree(build(nested, table, "tree"), schema, Options(**options), columns)


def read_test(
    part: Mapping[Any, Any], schema: Schema, table: Sample, where: str
) -> tuple[Test, dict[int, tuple[Any, Any]]]:
    """The test in `{attribute: {key: subtree}}`, and the key and subtree of each branch."""
    if len(part) != 1 or not isinstance(branches := [*part.values()][0], Mapping) or not branches:
        raise ValueError(f"At {where}: {part!r:.80} is not {{attribute: {{branch: subtree}}}}.")
    a = find([*part][0], schema.names, "an attribute", where)
    where += f"[{[*part][0]!r}]"
    if values := list(schema.attributes[a].values):
        test, numbers = table.test(a), [find(key, values, "a value", where) for key in branches]
    else:
        sides = [side for key in branches if (side := SIDE.fullmatch(str(key)))]
        if len(sides) < len(branches) or len({float(side[2]) for side in sides}) > 1:
            raise ValueError(
                f"At {where}: a continuous attribute has the branches '<= t' and '> t', for one "
                f"number t, not {[*branches]}. For a branch per value, use astype('category')."
            )
        test, numbers = table.test(a, float(sides[0][2])), [int(s[1] == ">") for s in sides]
    if len(set(numbers)) < len(numbers):
        raise ValueError(f"At {where}: two of {[*branches]} are the same branch.")
    return test, dict(zip(numbers, branches.items(), strict=True))


def find(item: Any, choices: list[Any], what: str, where: str) -> int:
    """The position of `item`, or of the choice that it spells."""
    for choice_of, wanted in ((choices, item), (list(map(str, choices)), str(item))):
        if np.ndim(item) == 0 and wanted in choice_of:
            return choice_of.index(wanted)
    raise ValueError(f"At {where}: {item!r} is not {what}. Choose from {choices!r:.300}.")
