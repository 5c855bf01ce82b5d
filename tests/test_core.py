"""The code that the lessons show is the code that runs, with or without the compiler."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import c45lib
from c45lib import show_source

from .refresh_notebooks import NOTEBOOKS

HOME = Path(__file__).parents[1]
PACKAGE = Path(c45lib.__file__).parent
UNCOMPILED = {"NUMBA_DISABLE_JIT": "1"}
SHOWN = sorted(
    {
        name
        for path in NOTEBOOKS
        for call in re.findall(r"show_source\((.*?)\)", path.read_text(encoding="utf-8"))
        for name in re.findall(r"\w+", call)
    }
)
# What each function returns once it is broken, given the real one as `f`.
BROKEN = {
    "entropy": "0.0",
    "gain": "0.0",
    "split_info": "0.0",
    "gain_ratio": "0.0",
    "choose_test": "f(a[0], a[1][:1], a[2])",
    "score_cuts": "f(*a)[:0]",
    "best_cut": "f(*a)._replace(allowed=False)",
    "grow": "f(*a[:4], a[3].max_depth)",
    "divide": "f(*a)._replace(branches=f(*a).branches[:1])",
    "follow": "f(*a)[::2]",
    "classify": "None",
    "upper_limit": "0.0",
    "estimate_errors": "0.0",
    "estimates": "(0.0, 1.0, 1.0)",
    "decide": "0",
    "prune": "a[2]",
    "deal": "f(*a)[::-1]",
    "merge_bounds": "{}",
}
BREAKER = """
import sys
import c45lib
from c45lib.course.source import LISTINGS

X, y = c45lib.load_dataset("penguins")
X, y = X[X["sex"].notna()][::3], X["sex"].dropna()[::3]
X = X.drop(columns="sex").mask(lambda table: table.isin([190, 195, 200, 210, 215]))

def fit():
    model = c45lib.C45Classifier(confidence=0.01, mdl_correction=False).fit(X, y)
    return model.to_text(), model.predict_proba(X).round(9).tolist()

steps = {
    "deal": lambda: c45lib.make_folds(y).tolist(),
    "merge_bounds": lambda: str(c45lib.to_rules(c45lib.grow(X, y))),
}
for name, returns in eval(sys.argv[1]).items():
    step, f = steps.get(name, fit), LISTINGS[name]
    before = step()
    modules = [m for key, m in sys.modules.items() if "c45lib" in key and vars(m).get(name) is f]
    for module in modules:
        setattr(module, name, eval(f"lambda *a: {returns}", {"f": f}))
    print(name, step() != before)
    for module in modules:
        setattr(module, name, f)
"""


def python(*arguments, cwd=HOME, **environment):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_breaking_any_function_that_a_lesson_shows_changes_the_result():
    assert sorted(BROKEN) == SHOWN
    changed = python("-c", BREAKER, repr(BROKEN), **UNCOMPILED).stdout.splitlines()
    assert changed == [f"{name} True" for name in BROKEN]


@pytest.mark.parametrize("name", SHOWN)
def test_a_listing_fits_a_slide(name):
    assert len(show_source(name).splitlines()) <= 25


def test_a_step_shows_its_formula_and_other_functions_show_themselves():
    assert "n_log_n(total) - terms" in show_source(c45lib.entropy)
    assert show_source(python).startswith("def python(")
    with pytest.raises(ValueError, match="no listing 'scan'"):
        show_source("scan")


def test_small_tables_pass_without_the_compiler():
    files = [f"tests/test_{name}.py" for name in ("steps", "j48", "nested", "properties")]
    python("-m", "pytest", "-q", *files, "-k", "not wine and not live", **UNCOMPILED)


def test_the_cache_follows_edits_and_survives_damage(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "c45lib", ignore=shutil.ignore_patterns("__pycache__"))
    code = "import c45lib; print(c45lib.candidate_thresholds([1, 2], ['a', 'b']).gain[0])"

    def run():
        done = python("-c", code, cwd=tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
        return done.stdout.strip(), "compiling" in done.stderr

    assert [run(), run()] == [("1.0", True), ("1.0", False)]
    for pattern, content in [("*.nbc", b"damaged"), ("*.nbi", b"")]:
        for file in (tmp_path / "cache").rglob(pattern):
            file.write_bytes(content)
        assert run() == ("1.0", True)
    assert run() == ("1.0", False)
    formula = tmp_path / "c45lib" / "algorithm" / "entropy.py"  # another file than the loop's
    formula.write_text(formula.read_text().replace("return saved /", "return 3 * saved /"))
    assert run() == ("3.0", True)


def test_the_library_stays_small():
    def lines(folder):
        return sum(len(file.read_bytes().splitlines()) for file in folder.rglob("*.py"))

    assert lines(PACKAGE / "algorithm") <= 600
    assert lines(PACKAGE) <= 5500
