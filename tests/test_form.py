"""The form of lesson 10, driven through its controls."""

import csv
from pathlib import Path

import nbformat
import openpyxl
import pytest

from c45lib import dataset_path
from c45lib.widgets import own_data_widget

from .refresh_notebooks import NOTEBOOKS

PLAY = "sky,play\n" + "sun,yes\nrain,no\n" * 10


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("play.csv").write_text(PLAY)
    return own_data_widget("play.csv")


def upload(form, name, content, **others):
    """Send what the browser sends."""
    form.receive(None, {"notice": "Uploading"}, [])
    for file, data in ({name: content} | others).items():
        data = data.encode() if isinstance(data, str) else data
        for piece in (data[:7], data[7:]):
            form.receive(None, {"piece": file}, [memoryview(piece)])
    form.receive(None, {"uploaded": name}, [])


def choose(form, **values):
    for name, value in values.items():
        form.controls[name].value = value


def shows_no_result(form):
    pages = [form.picture.html, form.report.value, form.code.value, form.explorer.children]
    return not any(pages) and form.save_button.disabled


def test_it_starts_on_the_penguins():
    form = own_data_widget()
    assert "344 rows, and 0 more" in form.summary and "The tree for species" in form.summary
    choose(form, **{"class": "sex"})
    assert "333 rows, and 11 more with no class" in form.summary


def test_an_upload_is_kept_but_never_over_another_file(form):
    upload(form, "play.csv", PLAY)
    upload(form, "play.csv", PLAY + "sun,yes\n")
    assert sorted(file.name for file in Path().iterdir()) == ["play.csv", "play_2.csv"]
    assert Path("play.csv").read_text() == PLAY
    assert form.summary.startswith("play_2.csv: 21 rows")


def test_a_names_file_keeps_its_partner(form):
    Path("golf.data").write_text("mine")
    upload(form, "golf.data", "1,yes\n2,no\n" * 5, **{"golf.names": "yes, no.\ncode: 1, 2.\n"})
    assert form.model.to_text().splitlines() == ["code = 1: yes (5.0)", "code = 2: no (5.0)"]


def test_ids_free_text_and_empty_columns_start_left_out(form):
    rows = [
        f"{i},{i % 2},{900 + 7 * i},2024-01-{i + 1:02},{'ab'[i % 2]},note {i}," for i in range(12)
    ]
    upload(form, "a.csv", "\n".join(["编号,x,user_id,day,go,remark,empty", *rows]))
    assert "Left out: 编号, user_id, day, remark, empty. The tree for go" in form.summary
    assert [name for name, menu in form.kinds.items() if menu.value != "drop"] == ["x", "go"]
    assert "empty" not in form.controls["class"].options


def test_messages_name_controls_that_settle_them(form):
    book = openpyxl.Workbook()
    book.active.append(["a", "b"])
    sheet = book.create_sheet("cases")
    for row in [[1, "x"], [2, "y"]] * 5 + [["no idea", "y"]]:
        sheet.append(row)
    book.save("book.xlsx")
    form.receive(None, {"path": '"book.xlsx"'}, [])
    for advice, setting in [
        ("set “sheet” to “cases”", {"sheet": "cases"}),
        ("set “header” to “none”", {"header": "none"}),
        ("add it to “unknown”", {"unknown": "?, no idea"}),
    ]:
        assert advice in form.summary and "=" not in form.summary and shows_no_result(form)
        choose(form, **setting)
    assert "11 rows" in form.summary

    upload(form, "b.csv", ("顏色,類\n" + "紅,甲\n綠,乙\n" * 2).encode("big5"))
    assert [form.controls[name].value for name in ("sheet", "header")] == ["automatic"] * 2
    assert "no idea" not in form.controls["unknown"].value
    assert "set “encoding” to “big5”" in form.summary
    choose(form, encoding="big5")
    assert "The tree for 類 has 3 nodes" in form.summary


def test_the_code_gives_the_same_tree_and_score(form):
    upload(form, "it's wine.csv", b"\n".join(dataset_path("wine").read_bytes().split(b"\n")[:401]))
    choose(form, confidence=0.1, min_cases=5, **{"cut at": "7", "duplicates in one fold": True})
    form.kinds["pH"].value = "drop"
    made = {}
    exec(form.source, made)
    assert made["model"].to_text() == form.model.to_text() and "pH" not in made["X"]
    assert (made["model"].confidence, made["model"].min_cases) == (0.1, 5)
    assert f"accuracy {made['report'].accuracy:.1%}" in form.summary
    assert ((made["y"] == "7 or more") == (made["table"]["quality"] >= 7)).all()
    folds = made["X"].assign(fold=made["report"].folds).groupby(list(made["X"]))["fold"]
    assert folds.size().max() > 1 and folds.nunique().max() == 1


def test_a_measurement_needs_a_cut(form):
    upload(form, "a.csv", "x,mass\n" + "a,1.5\nb,2.75\n" * 5)
    assert "Fill in “cut at”" in form.summary
    choose(form, **{"cut at": "two"})
    assert "takes a number" in form.summary
    choose(form, **{"cut at": "2"})
    assert form.model.to_text().splitlines() == ["x = a: under 2 (5.0)", "x = b: 2 or more (5.0)"]


def test_a_dash_can_be_a_class(form):
    upload(form, "a.csv", "x,sold\n" + "a,yes\nb,-\n" * 5)
    assert "make the column nominal" in form.summary
    form.kinds["sold"].value = "nominal"
    assert form.model.to_text().splitlines() == ["x = a: yes (5.0)", "x = b: - (5.0)"]


def test_a_path_is_read_again(form):
    choose(form, min_cases=3)
    Path("play.csv").write_text(PLAY + "sun,yes\n")
    form.receive(None, {"path": "play.csv"}, [])
    assert "21 rows" in form.summary and form.model.min_cases == 3


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda form: form.receive(None, {"path": "absent.csv"}, []), "absent.csv: No such file"),
        (lambda form: form.receive(None, {"notice": "too large"}, []), "too large"),
        (lambda form: upload(form, "a.csv", ""), "it is empty"),
        (lambda form: upload(form, "a.csv", "a,b\n1,x\n"), "a.csv: "),
        (lambda form: choose(form, confidence=0.9), "confidence must be"),
        (lambda form: choose(form, header=30), "row 30"),
        (lambda form: form.kinds["sky"].set_trait("value", "continuous"), "is not a number"),
    ],
)
def test_no_result_outlives_an_error(form, mistake, message):
    assert not shows_no_result(form)
    mistake(form)
    assert message in form.summary and shows_no_result(form)


def test_arguments(form):
    Path("bare.txt").write_text("sun/yes\nrain/no\n" * 5)
    form = own_data_widget("bare.txt", "column 1", header=False, separator="/", encoding="ascii")
    assert "The tree for column 1 has 3 nodes" in form.summary
    assert "no such class" in own_data_widget("play.csv", "typo").summary


def test_saving(form):
    upload(form, "瓜.csv", "-x,<b>/甲\n" + "@a,=1+1\nb,+2\nc,@x\n" * 4)
    assert "&lt;b&gt;" in form.status.html and "<b>/" not in form.code.value
    Path("瓜__b__甲_tree.png").write_text("mine")
    form.save_button.click()
    saved = {file.name.removeprefix("瓜__b__甲_2_"): file for file in Path().glob("*_2_*")}
    assert Path("瓜__b__甲_tree.png").read_text() == "mine"
    assert saved["tree.png"].read_bytes().startswith(b"\x89PNG")
    assert saved["whole_tree.pdf"].read_bytes().startswith(b"%PDF")
    assert "-x = b: +2 (4.0)" in saved["tree.txt"].read_text(encoding="utf-8")
    header, *rules = csv.reader(saved["rules.csv"].read_text(encoding="utf-8-sig").splitlines())
    assert header[1] == "then <b>/甲"
    assert all(label in rule[1] for rule, label in zip(rules, ["=1+1", "+2", "@x"], strict=True))
    assert not [cell for rule in rules for cell in rule if cell.startswith(tuple("=+-@"))]


def test_the_lesson_s_cells_work_on_an_upload(form):
    rows = [f"{i + 1},{'晴雨'[i % 2]},{[8.5, 3][i % 2]}" for i in range(8)]
    upload(form, "my table.csv", "\n".join(["编号,天气,分数", *rows, "9,晴,"]))
    choose(form, **{"cut at": "7"})
    lesson = nbformat.read(next(path for path in NOTEBOOKS if path.name.startswith("10")), 4)
    cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
    code = "\n".join(cell.source for cell in cells if cell.id not in ("cell-01", "species-seeds"))
    code = code.replace('dataset_path("penguins"), "sex"', '"my table.csv", "分数"')
    made = {}
    exec(code.replace("cut = None", "cut = 7").replace("save = False", "save = True"), made)
    tree = ["天气 = 晴: 7 or more (4.0)", "天气 = 雨: under 7 (4.0)"]
    assert made["model"].to_text().splitlines() == form.model.to_text().splitlines() == tree
    assert Path("my_tree.png").exists() and Path("my_rules.csv").exists()
