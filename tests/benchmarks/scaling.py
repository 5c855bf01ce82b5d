"""What ten times the rows costs, beside what the larger tree explains."""

from c45lib import C45Classifier, grow

from .tables import synthetic
from .timing import heading, ms, row, seconds


def tests_met(node):
    """How often a case meets a test below `node` while growing, and in raising trials.

    The second is an estimate: it lets the other cases sink as deep as the largest branch's own.
    """
    if node.test is None:
        return 0.0, 0.0
    below = {child: tests_met(child) for child in node.branches.values()}
    growing, trials = map(sum, zip(*below.values(), strict=True))
    largest = max(below, key=lambda child: child.weight)
    depth = below[largest][0] / largest.weight
    return growing + node.weight, trials + (node.weight - largest.weight) * depth


def time_scaling():
    heading("Rows x 20", "Tests per case, growing", "In raising trials", "Fit, ms",
            "ns per case and test grown", "Without pruning")  # fmt: skip
    for rows in (10_000, 100_000, 1_000_000):
        X, y = synthetic(rows, 20)
        growing, trials = tests_met(grow(X, y, collapse=False).root)
        fit, unpruned = (
            seconds(lambda X=X, y=y, prune=prune: C45Classifier(prune=prune).fit(X, y), budget=3)
            for prune in (True, False)
        )
        row(f"{rows:,}", f"{growing / rows:.1f}", f"{trials / rows:.0f}", ms(fit),
            f"{1e9 * fit / growing:.0f}", f"{1e9 * unpruned / growing:.0f}")  # fmt: skip
