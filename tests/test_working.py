"""The memory of a tree under construction."""

import weakref

import pytest

from c45lib import load_dataset
from c45lib.algorithm.growing import grow, grow_from
from c45lib.algorithm.pruning import prune_from
from c45lib.algorithm.working import contents, finished
from c45lib.options import Options
from c45lib.tables.schema import encode

from .samples import chain_with_gaps


def test_growing_a_lopsided_tree_keeps_few_copies_of_its_cases():
    X, y = chain_with_gaps(100)
    tree, root = grow_from(encode(X, y)[1], Options())
    assert max(len(path) for path, _ in finished(tree, root).walk()) > 50
    assert contents(tree)[0]["free"].max() <= 3 * len(X)


@pytest.mark.parametrize("dataset", ["wine", "penguins"])
def test_a_tree_holds_its_table_for_as_long_as_it_lives(dataset):
    table = encode(*load_dataset(dataset))[1]
    arrays = [weakref.ref(table.values), weakref.ref(table.classes)]
    tree, root = grow_from(table, Options())
    del table
    prune_from(tree, root, Options())
    assert all(array() is not None for array in arrays)
    del tree
    assert all(array() is None for array in arrays)


@pytest.mark.parametrize("not_a_tree", [1, True, "tree", None])
def test_only_a_tree_is_taken_for_one(not_a_tree):
    with pytest.raises(TypeError):
        grow(not_a_tree, 0, Options())
