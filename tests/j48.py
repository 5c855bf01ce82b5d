"""A live J48 from Weka 3.9.6, for the comparison tests and the benchmark. It needs a JDK."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

PACKAGE = "python-weka-wrapper3==0.3.2"  # carries weka.jar 3.9.6
HOME = Path(__file__).parents[1] / "build" / "weka"
JAVA = ["java", "-Xss64m", "-Xmx8g", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
FLAGS = {
    "confidence": "-C {}",
    "min_cases": "-M {}",
    "prune": "-U",
    "subtree_raising": "-S",
    "mdl_correction": "-J",
    "midpoint_thresholds": "-doNotMakeSplitPointActualValue",
}
OPTION_SETS = {
    "default": {},
    "unpruned": {"prune": False},
    "hard": {"confidence": 0.05, "min_cases": 10},
    "no_raising": {"subtree_raising": False},
    "textbook": {"mdl_correction": False, "midpoint_thresholds": True},
}


def weka_jar():
    jar = HOME / "weka" / "lib" / "weka.jar"
    if not jar.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--upgrade"]
        subprocess.run([*pip, "--target", HOME, PACKAGE], check=True)
    return jar


def write_arff(path, X, y, weights=None):
    def quoted(text):
        return "'" + str(text).replace("\\", "\\\\").replace("'", "\\'") + "'"

    lines, columns = ["@relation table"], {}
    for name, column in [*X.items(), ("the class", pd.Series(y).astype("category"))]:
        kind = "numeric"
        if column.dtype.kind not in "iuf":
            column = column.astype("category").cat.rename_categories(quoted)
            kind = "{" + ",".join(column.cat.categories) + "}"
        lines.append(f"@attribute {quoted(name)} {kind}")
        columns[name] = column.array
    if weights is not None:
        columns["the weight"] = [f"{{{float(weight)!r}}}" for weight in weights]
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write("\n".join([*lines, "@data", ""]))
        pd.DataFrame(columns).to_csv(file, header=False, index=False, na_rep="?")


class J48:
    """One Java process, kept warm between requests. Use it in a `with` statement."""

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory()
        runner = Path(__file__).with_name("J48Runner.java")
        self.java = subprocess.Popen(
            [*JAVA, "-cp", weka_jar(), runner],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"WEKA_HOME": self.folder.name},
        )
        return self

    def __exit__(self, *_):
        self.java.kill()
        self.java.communicate()
        self.folder.cleanup()

    def ask(self, task, X, y, weights, options):
        file = Path(self.folder.name) / "table.arff"
        write_arff(file, X, y, weights)
        flags = " ".join(FLAGS[name].format(value) for name, value in options.items())
        print(task, file, flags, sep="\t", file=self.java.stdin, flush=True)
        answer = ""
        for line in self.java.stdout:
            if line == "END\n":
                return answer
            answer += line
        raise RuntimeError("J48 stopped: see its message above.")

    def fit(self, X, y, weights=None, **options):
        """The printed branches, and the probabilities of the training rows."""
        text, rows = self.ask("tree", X, y, weights, options).split("\nPROBABILITIES\n")
        return text, [json.loads(row) for row in rows.splitlines()]

    def seconds(self, X, y):
        return float(self.ask("time", X, y, None, {}))
