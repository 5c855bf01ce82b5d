"""Lesson 11, worked from the notebook's own text."""

import re
from functools import cache
from itertools import combinations

import nbformat
import pytest

from c45lib import C45Classifier, as_tree, check, compare_trees, cross_validate, load_dataset
from c45lib.course.stages import STAGES, invent

from .growers import grow_with
from .refresh_notebooks import NOTEBOOKS

[LESSON] = [path for path in NOTEBOOKS if path.stem == "11_build_your_own"]
CELLS = {cell.id: cell.source for cell in nbformat.read(LESSON, 4).cells}
SOLUTIONS = {
    stage: re.search(r"```python\n(.*?)```", CELLS[f"stage-{stage}-solution"], re.DOTALL)[1]
    for stage in range(1, 9)
}
GUARDS = ["no filter", "no penalty", "any side", "single cases", "last of equals"]


def program(last_stage, old="", new=""):
    """The names defined by the given cells and the solutions so far, with one edit."""
    solutions = [re.sub(r"(?m)^check.*", "", SOLUTIONS[n]) for n in range(1, last_stage + 1)]
    code = "\n".join([CELLS["imports"], CELLS["plumbing"], *solutions])
    assert old in code
    exec(code.replace(old, new), names := {})
    return names


def verdict(stage, names):
    return eval(CELLS[f"stage-{stage}"].splitlines()[-1], names)


@cache
def wine_tree():
    names = program(5)
    return names["grow"](names["as_cases"](*load_dataset("wine")))


def test_every_stage_has_a_stub_that_waits():
    names = program(0)
    assert list(STAGES) == [f"11.{stage}" for stage in SOLUTIONS]
    for stage, solution in SOLUTIONS.items():
        *stub, call = CELLS[f"stage-{stage}"].splitlines()
        assert call == solution.splitlines()[-1]
        exec("\n".join(stub), names)
        assert verdict(stage, names).startswith(f"11.{stage}: Not attempted")


@pytest.mark.parametrize("stage", SOLUTIONS)
def test_a_solution_passes_then_and_at_the_end_but_not_sooner(stage):
    assert verdict(stage, program(stage)).startswith(f"11.{stage}: Correct")
    assert verdict(stage, program(8)).startswith(f"11.{stage}: Correct")
    assert "Correct" not in verdict(stage, program(stage - 1))


@pytest.mark.parametrize("stage", ["11.2", "11.4"])
def test_an_early_stage_passes_with_any_of_the_guards(stage):
    for arguments in STAGES[stage].tables:
        X, y = invent(*arguments)
        trees = [grow_with(slips, X, y) for n in range(6) for slips in combinations(GUARDS, n)]
        assert all(tree == trees[0] for tree in trees)


def test_the_six_solutions_are_under_100_lines_with_no_library():
    lines = [line for n in range(1, 7) for line in SOLUTIONS[n].splitlines() if line]
    assert len(lines) < 100 and max(map(len, lines)) <= 100
    assert not any("import" in line for line in lines)


def test_the_wine_tree_node_for_node():
    X, y = load_dataset("wine")
    assert compare_trees(wine_tree(), X, y).same
    assert as_tree(wine_tree(), X, y).n_nodes == 587


@pytest.mark.parametrize(("stage", "nodes"), [(6, 507), (7, 487)])
def test_the_pruned_wine_tree(stage, nodes):
    (X, y), names = load_dataset("wine"), program(stage)
    tree = as_tree(names["prune"](wine_tree(), names["as_cases"](X, y)), X, y)
    assert tree.n_nodes == nodes
    library = C45Classifier(subtree_raising=stage == 7).fit(X, y)
    assert (tree.predict_proba(X) == library.tree_.predict_proba(X)).all()


@pytest.mark.parametrize("name", ["vote", "penguins", "weather_numeric", "watermelon_2_missing"])
def test_the_finished_classifier_is_the_librarys(name):
    (X, y), names = load_dataset(name), program(8)
    exec(CELLS["classifier"], names)
    yours, ours = names["MyC45"]().fit(X, y), C45Classifier(midpoint_thresholds=True).fit(X, y)
    assert yours.tree_.to_text() == ours.to_text()
    assert list(yours.predict(X)) == list(ours.predict(X))


def test_the_classifier_cross_validates_and_refuses_blanks_until_stage_8():
    names = program(7)
    exec(CELLS["classifier"], names)
    X, y = load_dataset("penguins")
    with pytest.raises(ValueError, match="stage 8"):
        names["MyC45"]().fit(X, y)
    X, y = X.dropna().select_dtypes("number"), y[X.notna().all(axis=1)]
    yours = cross_validate(names["MyC45"](), X, y, k=3)
    ours = cross_validate(C45Classifier(midpoint_thresholds=True), X, y, k=3)
    assert (yours.predicted == ours.predicted).all() and (yours.sizes == ours.sizes).all()


@pytest.mark.parametrize(
    ("stage", "old", "new", "hint"),
    [
        (1, "gain / cost(split, cases)", "gain", "gain in place of ratio"),
        (1, "best_ratio, test = 0, None", "best_ratio, test = 0, ('shape', [])", "Not yet"),
        (1, " if n > 0", "", "Not yet"),
        (1, "    return test\n", "    return test and test[0]\n", "That is no test"),
        (1, "split.get(case.row[name], 0)", "split[case.row[name]]", "in tally"),
        (2, "right > max(counts(cases)) + 0.001", "True", "no collapse"),
        (2, ".argmax()", ".argmin()", "a wrong leaf class"),
        (2, "return cases[0].classes[", "return range(9)[", "is not a class"),
        (3, "subtrees), default)", "subtrees))", "should give '?'"),
        (3, "while isinstance", "if isinstance", "should give"),
        (4, "a + 1e-5 < b", "a < b", "close values"),
        (4, "key=saved", "key=lambda s: saved(s) / cost(s, cases)", "No known rule"),
        (5, " - log2(len(tried))", "", "no penalty for cuts"),
        (5, "0.1 * sum(split", "0 * sum(split", "the minimum side"),
        (5, ", 2), 25) if continuous else 2", ", 1), 25) if continuous else 1", "min_cases"),
        (5, "2), 25) if", "2), 2500) if", "the minimum side"),
        (5, "if gain >= enough", "", "no average-gain filter"),
        (5, "max(tried,", "max(tried[::-1],", "a tie"),
        (5, "log2(len(tried))", "log2(len(splits(cases, name)))", "Not yet"),
        (6, "as_subtree + 0.1", "as_subtree", "as_leaf  as_subtree"),
        (6, "errors + 0.5", "errors", "first differ"),
        (6, "errors == 0", "False", "first differ"),
        (7, "return prune(pruned[largest], cases)", "return pruned[largest]", "first differ"),
        (7, "min(as_subtree, as_branch)", "as_subtree", "first differ"),
        (7, "prune(subtrees.get(branch)", "prune(subtrees[branch]", "KeyError"),
        (8, "[*sizes, sum(counts(cases)) - sum(sizes)]", "sizes", "unknown values"),
        (8, "case.weights * share", "case.weights", "Not yet"),
    ],
)
def test_a_slip_fails_with_its_hint(stage, old, new, hint):
    said = verdict(stage, program(stage, old, new))
    assert said.startswith(f"11.{stage}: Not yet") and hint in said


def test_a_stage_wants_a_function():
    assert "function" in check("11.2", {"outlook": {}})
