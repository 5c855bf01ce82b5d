"""Files as people save them."""

import hashlib
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font

from c45lib import C45Classifier, dataset_path, read_table
from c45lib.tables.files import formats as files

CLEAN = "size,patrons,wait\n1.5,None,no\n1200.25,Some,yes\n,Full,no\n3,,yes\n"
TABLE = pd.DataFrame(
    {
        "size": [1.5, 1200.25, np.nan, 3],
        "patrons": ["None", "Some", "Full", np.nan],
        "wait": ["no", "yes", "no", "yes"],
    }
)


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="表 1.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return write_and_read


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "only spaces": "size  patrons wait\n 1.5  None no\n1200.25 Some yes\n? Full no\n3 - yes ",
    "dashes": CLEAN.replace("\n,", "\n-,").replace(",,", ",-,"),
    "bom": CLEAN.encode("utf-8-sig"),
    "excel's unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", ", "),
    "title": "Restaurant visits\n" + CLEAN,
    "padded title": "Restaurant visits,,\n,,\n" + CLEAN,
    "notes": "Visits, by day\nExported,2024\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "question marks": CLEAN.replace("\n,", "\n?,").replace(",,", ",?,"),
    "NA": CLEAN.replace("\n,", "\nNA,").replace(",,", ",NA,"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "thousands": CLEAN.replace("1200.25", '"1,200.25"'),
    "full-width digits": CLEAN.replace("1.5", "１.５"),
    "row numbers": TABLE.to_csv(),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_reads_as_the_clean_file(read, content):
    pd.testing.assert_frame_equal(read(content), TABLE)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("酒精,密度,质量\n9.4,0.99,好\n10.1,0.98,差\n", "gbk"),
        ("age,buy\n20,是\n31,否\n", "gbk"),
        ("age,buy\n" + "20,是\n31,否\n" * 500, "gbk"),
        ("species,island,sex\n" + "Adelie,Torgersen,承尺潮隘\n" * 20, "utf-8"),
        ("n,класс\n72,да\n57,нет\n", "utf-8"),
        ("n,c\n1,ｎｏ\n", "utf-8"),
        ("$$,<>\n<=,$$$\n>=,#&#\n", "ascii"),
        ("species,sex\n" + "Adelie,承尺潮隘\n" * 20, "utf-16"),
        ("año,clase\n2020,sí\n2021,no\n", "cp1252"),
        ("色泽,好瓜\n青绿,是\n乌黑,否\n", "utf-8"),
        ("m²,€\n1,µg\n2,°C\n", "utf-8"),
        ("size,kön\n1,grön\n2,blå\n", "cp1252"),
        ("Größe,Art\n1,grün\n2,weiß\n", "cp1252"),
        ("année,qualité\n1,élevée\n2,médiocre\n", "cp1252"),
        ("année,qualité\n1,élevée\n2,très\n", "utf-8"),
    ],
)
def test_encodings(read, text, encoding):
    table, lines = read(text.encode(encoding)), [line.split(",") for line in text.splitlines()]
    assert list(table) == lines[0]
    assert table.iloc[:, -1].tolist() == [line[-1] for line in lines[1:]]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbooks(tmp_path):
    rows = [
        ["Visits"],
        [],
        list(TABLE),
        *TABLE.astype(object).where(TABLE.notna(), None).values.tolist(),
    ]
    pd.testing.assert_frame_equal(
        read_table(workbook(tmp_path / "a.xlsx", note=[["hello"]], one=rows)), TABLE
    )
    two = workbook(tmp_path / "b.XLSX", notes=[["a", "b"]], data=rows)
    with pytest.raises(ValueError, match="several sheets. Pass sheet='notes' or sheet='data'"):
        read_table(two)
    pd.testing.assert_frame_equal(read_table(two, sheet="data"), TABLE)


@pytest.mark.parametrize("separator", [",", ", ", " ", "\t"])
def test_headerless_uci_data(read, separator):
    text = "5.1,?,setosa\n4.9,3.0,setosa\n6.3,3.3,virginica\n".replace(",", separator)
    table = read(text, "iris.data")
    assert table.shape == (3, 3)
    assert table["column 2"].tolist() == pytest.approx([np.nan, 3, 3.3], nan_ok=True)


ARFF = """% a comment
@relation r
@attribute 'the sky' {sun, rain, None}
@attribute n numeric
@attribute play {yes, no}
@data
rain, 1, no
None, ?, yes
?, 2.5, yes
"""


def test_arff_keeps_the_declared_order(read):
    table = read(ARFF.replace("\n", "\r\n").encode("utf-8-sig"), "a.arff")
    assert table["the sky"].cat.categories.tolist() == ["sun", "rain", "None"]
    assert table["the sky"].cat.codes.tolist() == [1, 2, -1]
    assert table["n"].tolist() == pytest.approx([1, np.nan, 2.5], nan_ok=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,c\n1,2,x\n3,y\n5,6,x\n", "row 3 has 2 cells"),
        ("a,b\n1,x\n3,y,z\n5,x\n", "row 3 has 3 cells"),
        ("a,b\n1,2,x\n3,4,y\n5,6,x\n", "row 2 has 3 cells"),
        ("a,a\n1,x\n", "more than one column is named 'a'"),
        ("kg,c\n10,x\n\n12.5kg,y\n11,x\n", "column 'kg', row 4: '12.5kg' is not a number"),
        ("kg,c\n" + "".join(f"{i}kg,x\n" for i in range(9)), "'0kg' has a unit"),
        ("n;c\n1,234;x\n5,678;y\n", "two ways. Pass decimal"),
        ("n;c\n1.234;x\n5.678;y\n", "two ways. Pass decimal"),
        ("n;c\n1,5;x\n2.5;y\n", "row 3: '2.5' does not use the decimal mark"),
        ("zip,c\n01234,x\n98765,y\n", "'01234' would lose digits"),
        ("day,c\n2024-01-05,x\n2024-01-06,y\n", "is a date"),
        ("n,c\n1,Yes\n2,yes\n", "'yes' is also written 'Yes'"),
        ("n,类别\n1,A级\n2,Ａ级\n", "is also written 'A级'"),
        ("n,c\n1,x\ninf,y\n3,x\n", "'inf' is not a number"),
        ("5.1,3.5,a\n4.9,3.0,b\n", "header=False"),
        ("who,n\nx,1\ny,2\nTotal,3\n", "row 4 is a summary"),
        ("a,b\n1,x\na,b\n2,y\n3,y\n", "row 3 repeats the header"),
        ('a,b\n1,"x\n2,y\n', "row 2 opens a quote"),
        ("a,b\n", "no rows of data"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x81", "encoding is unclear"),
        ("a,b\n1,x\0\n", "not text"),
    ],
)
def test_says_what_is_wrong(read, content, message):
    with pytest.raises(ValueError, match=f"^表 1.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "a,b", "not a readable workbook"),
        ("a.xls", "", "not a readable workbook"),
        ("a.arff", ARFF + "sun, 1\n", "row 10 has 2 cells"),
        ("a.arff", ARFF + "{0 sun, x}\n", "row 10 has 5 cells"),
        ("a.arff", "@attribute\n", "row 1 needs numeric"),
        ("a.arff", "@attribute bag relational\n", "row 1 needs numeric"),
        ("a.arff", "a,b\n1,2\n", "no attributes"),
        ("a.tab", "n\tgo\nc\td\n\tclass\n1\tyes\n2\tno\n", "rows 2 and 3 are Orange's"),
        ("a.tab", "sky\tgo\nsun rain\tyes no\n\t\nsun\tyes\n", "rows 2 and 3 are Orange's"),
        ("a.arff", ARFF + "fog, 1, no\n", "row 10: 'fog' is not a declared value"),
    ],
)
def test_broken_formats(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, name)


def test_arguments_settle_doubts(read):
    codes = read("colour,c\n" + "1,yes\n2,no\n3,yes\n" * 4, nominal="colour")
    assert C45Classifier().fit(codes[["colour"]], codes["c"]).tree_.n_leaves == 3
    assert read("n;c\n1,234;x\n", decimal=",")["n"].tolist() == [1.234]
    assert read("n;c\n1,234;x\n", decimal=".")["n"].tolist() == [1234]
    assert read("n,c\n01,NA\n-9,EU\n", missing=["-9"], continuous=["n"]).count().tolist() == [1, 2]
    assert read("1,2\n3,4\n", header=False).shape == (2, 2)
    assert list(read("2020,2021\n3,4\n", header=1)) == ["2020", "2021"]
    assert list(read("day,c\n2024-01-05,x\n", drop=["day"])) == ["c"]
    assert list(read("顏色,類\n紅,甲\n".encode("big5"), encoding="big5")) == ["顏色", "類"]
    with pytest.raises(ValueError, match="no column 'typo'"):
        read(CLEAN, nominal=["typo"])


def test_a_title_as_wide_as_the_table(read):
    rows = "sky,play\nsun,yes\nrain,no\nsun,yes\n"
    assert read("Visits, 2024\n\n" + rows).equals(read(rows))
    assert read(rows.replace("play\n", "play\n\n")).equals(read(rows))


def test_a_late_accent_in_a_long_file(read):
    for encoding in ("utf-8", "cp1252"):
        table = read(("n,c\n" + "1,plain\n" * 40_000 + "2,año\n").encode(encoding))
        assert table["c"].iloc[-1] == "año"


def test_true_and_false_in_any_case(read):
    assert read("b,c\nTRUE,x\nfalse,y\nTrue,x\n")["b"].tolist() == [True, False, True]


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    with pytest.raises(ValueError, match="Read it with pandas"):
        read(CLEAN)


def test_the_wine_file_is_unaltered():
    digest = hashlib.sha256(dataset_path("wine").read_bytes()).hexdigest()
    assert digest == "76c3f809815c17c07212622f776311faeb31e87610d52c26d87d6e361b169836"


def rows_of(table):
    return table.astype(object).where(table.notna(), None).values.tolist()


@pytest.mark.parametrize("name", ["watermelon_2_missing", "watermelon_3", "loan"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_textbook_tables_in_each_encoding(read, name, encoding):
    text = dataset_path(name).read_text(encoding="utf-8")
    table, lines = read(text.encode(encoding)), [line.split(",") for line in text.splitlines()]
    assert [table.index.name, *table] == lines[0]
    assert table.iloc[:, -1].tolist() == [line[-1] for line in lines[1:]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("顏色,類\n紅,甲\n綠,乙\n", "big5"), ("цвет,класс\nкрасный,да\nсиний,нет\n", "cp1251")],
)
def test_other_encodings_are_asked_for(read, text, encoding):
    with pytest.raises(ValueError, match=f"encoding='{encoding}'"):
        read(text.encode(encoding))
    assert ",".join(read(text.encode(encoding), encoding=encoding)) == text.split()[0]


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("gbk", "是 否 好 男 雄性 企鹅 青绿 正常 北京 合格 王喆"),
        ("cp1252", "grün año São-Paulo très Größe blå 20°C Québec € £ ± 10–20"),
    ],
)
def test_english_does_not_outvote_one_label(read, encoding, labels):
    penguins = dataset_path("penguins").read_text()
    for label in labels.split():
        table = read(penguins.replace("Dream", label).encode(encoding))
        assert set(table["island"]) == {"Biscoe", "Torgersen", label}


@pytest.mark.parametrize("label", ["雄性", "未知", "正常", "台北", "合格"])
def test_one_big5_label_is_not_garbled(read, label):
    content = dataset_path("penguins").read_text().replace("Dream", label).encode("big5")
    with pytest.raises(ValueError, match="encoding is unclear.*encoding='big5'"):
        read(content)


def numbered(name, numbers):
    return f"{name},sky,go\n" + "".join(f"{number},sun,yes\n" for number in numbers)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("编号", [1, 2, 3]),
        ("id", [7, 3, 12]),
        ("ID", [1.0, 2.0]),
        ("PassengerId", [892, 893]),
        ("student id", ["007", "012"]),
        ("Day", [1, 2, 3, 4, 5]),
    ],
)
def test_row_numbers_become_the_index(read, name, numbers):
    table = read(numbered(name, numbers))
    assert (table.index.name, list(table.index), list(table)) == (name, numbers, ["sky", "go"])
    for kind in ("nominal", "continuous"):
        assert list(read(numbered(name, numbers), **{kind: [name]})) == [name, "sky", "go"]


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("size", [1, 2, 3]), ("age", [20, 21, 22, 23, 24]), ("id", [1, 1, 2]), ("acid", [3, 1, 2])],
)
def test_other_first_columns_stay(read, name, numbers):
    assert read(numbered(name, numbers))[name].tolist() == numbers


def test_row_numbers_stay_when_there_is_no_other_attribute(read):
    assert list(read("id,go\n1,yes\n2,no\n")) == ["id", "go"]
    assert list(read(numbered("id", [1, 2]), drop="sky")) == ["id", "go"]


GOLF = r"""| Quinlan's format: the classes, then the attributes.
Play, Don't Play.

day: ignore.
outlook: sunny, overcast,
         rain.   | a list may run on
size: continuous.
code: 3, 1, 2.
note\: free: discrete 5.
"""


@pytest.mark.parametrize("name", ["golf.data", "golf.test"])
def test_c45_files(read, tmp_path, name):
    (tmp_path / "golf.names").write_text(GOLF)
    table = read("|1x3\nd1, rain, 1.5, 1, a\\,b, Play.|7\nd2, sunny, ?, 3, 4, Don't Play\n", name)
    assert list(table) == ["outlook", "size", "code", "note: free", "class"]
    assert rows_of(table) == [
        ["rain", 1.5, "1", "a,b", "Play"],
        ["sunny", None, "3", "4", "Don't Play"],
    ]
    assert list(table["code"].cat.categories) == ["3", "1", "2"]
    assert list(table["class"].cat.categories) == ["Play", "Don't Play"]


def test_a_names_file_of_prose_is_passed_over(read, tmp_path):
    (tmp_path / "iris.names").write_text("1. Title: Iris\n\n2. Sources:\n  (a) Creator: Fisher\n")
    assert list(read("5.1,a\n4.9,b\n", "iris.data")) == ["column 1", "column 2"]


@pytest.mark.parametrize("text", ["size,go\n1,yes\n2,no\n", "size,go\nbig,yes\nsmall,no\n"])
def test_a_data_file_with_a_header(read, text):
    with pytest.raises(ValueError, match="Pass header=1 or"):
        read(text, "a.data")
    assert list(read(text, "a.data", header=1)) == ["size", "go"]


@pytest.mark.parametrize("first", ["5.1,?,a", "5.1,,a", ",3.5,a", "?,?,a", "NULL,3.5,new"])
def test_a_gap_does_not_make_a_header(read, first):
    text = first + "\n4.9,3.0,a\n6.3,3.3,b\n"
    with pytest.raises(ValueError, match="row 1 looks like data"):
        read(text)
    assert read(text, header=False).shape == (3, 3)


def test_spaces_at_the_end_of_some_lines(read):
    assert rows_of(read("1 a \n2 b \n2 a\n", "a.data")) == [[1, "a"], [2, "b"], [2, "a"]]


def test_spaces_separate_only_when_nothing_else_does(read):
    assert rows_of(read("size mass kind\n1 2 a\n", "a.txt")) == [[1, 2, "a"]]
    assert list(read("Two words\nfull name,age\nA B,3\nC D,4\n", "a.txt")) == ["full name", "age"]


def column_of(read, cells, **options):
    table = read("x\tc\n" + "".join(f"{cell}\tyes\n" for cell in cells.split()), **options)
    return [row[0] for row in rows_of(table)]


def test_what_is_unknown(read):
    assert column_of(read, "NULL NULL NULL 2.5") == [None, None, None, 2.5]
    assert column_of(read, "- - - 2.5") == [None, None, None, 2.5]
    assert column_of(read, "red - blue") == ["red", None, "blue"]
    assert column_of(read, "+ - +") == ["+", "-", "+"]
    assert column_of(read, "red - blue", missing=["?"]) == ["red", "-", "blue"]
    assert column_of(read, "-999.0 -999 2.5", missing=[-999]) == [None, None, 2.5]
    assert column_of(read, "-999,0 2,5", missing=-999) == [None, 2.5]
    assert read_table(dataset_path("penguins"))["sex"].isna().sum() == 11


def test_a_dash_beside_one_label_may_be_its_opposite(read):
    with pytest.raises(ValueError, match=r"row 3: '-' may be the opposite of 'yes'.* nominal=\["):
        column_of(read, "yes - yes ?")
    assert column_of(read, "yes - yes ?", nominal="x") == ["yes", "-", "yes", None]
    assert column_of(read, "yes - no", nominal="x") == ["yes", None, "no"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("5% 0 12% 30% 45% 50%", "has a unit, '%'"),
        ("5% 0 12%", "has a unit, '%'"),
        ("none none none none 1.5 2.5", "'none' is not a number"),
        ("a #REF! b", "row 3: '#REF!' is a spreadsheet's error"),
        ("1 2 3 + -", r"'\+' is not a number. Pass drop=\['x'\] or nominal"),
        ("1 1e999", "too large"),
    ],
)
def test_numbers_do_not_silently_become_labels(read, cells, message):
    with pytest.raises(ValueError, match=message):
        column_of(read, cells)


def test_the_file_settles_the_decimal_mark(read):
    assert rows_of(read("a\tb\n1.200\t1,5\n3.400\t2\n")) == [[1200, 1.5], [3400, 2]]
    assert column_of(read, "1.200 1,5") == [1200, 1.5]
    assert column_of(read, "1.200 3.400") == [1.2, 3.4]
    with pytest.raises(ValueError, match="'1.200' can be read in two ways"):
        read("a\tb\tc\n1.200\t1,5\t2.5\n")


def test_one_call_settles_every_doubt(read):
    lines = [f"{i % 2},2024-01-0{i},0{i % 2},{i}x{i}" for i in range(1, 4)]
    lines += [f"{cell},2024-01-09,01,{i}" for i, cell in enumerate(["?", "unsure", "1", "0"])]
    with pytest.raises(ValueError) as raised:
        read("n;day;zip;ticket;c\n" + "".join(f"{x.replace(',', ';')};1.234\n" for x in lines))
    message = str(raised.value)
    assert re.findall(r"column '(\w+)', row", message) == ["n", "day", "zip", "ticket", "c"]
    table = eval(message[message.index("read_table(") :])
    assert list(table) == ["n", "zip", "c"]
    assert rows_of(table)[2:5] == [[1, "01", 1.234], [None, "01", 1.234], [None, "01", 1.234]]


def sheet_of(tmp_path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(tmp_path / "a.xlsx")
    return read_table(tmp_path / "a.xlsx")


def test_a_workbook_number_is_never_read_again_as_text(tmp_path):
    table = sheet_of(tmp_path, [["a", "b"], [1.234, 1.234], ["1,5", 2.345]])
    assert rows_of(table) == [[1.234, 1.234], [1.5, 2.345]]


def test_merged_cells_and_hidden_sheets_read_as_they_look(tmp_path):
    def change(sheet):
        for cells in ("A1:C1", "A3:A4", "B5:C5"):
            sheet.merge_cells(cells)
        hidden = sheet.parent.copy_worksheet(sheet)
        hidden.sheet_state = "hidden"

    rows = [["Title"], ["sky", "b", "c"], ["sun", 1, 2], [None, 3, 4], ["rain", 5]]
    assert rows_of(sheet_of(tmp_path, rows, change)) == [
        ["sun", 1, 2],
        ["sun", 3, 4],
        ["rain", 5, 5],
    ]


@pytest.mark.parametrize(
    ("cell", "message"), [("=A2*2", "formula in B2 has no value"), ("#REF!", "row 2: '#REF!'")]
)
def test_workbook_cells_without_a_value(tmp_path, cell, message):
    with pytest.raises(ValueError, match=message):
        sheet_of(tmp_path, [["a", "b"], [1, cell], [2, "x"]])


def test_formatting_far_from_the_table(tmp_path):
    def embolden(sheet):
        sheet["XFD1048576"].font = Font(bold=True)

    assert sheet_of(tmp_path, [["a", "b"], *[[2, "x"]] * 5], embolden).shape == (5, 2)


WEKA = """@RELATION r % a note
@attribute\tn\tinteger [0,9] % a note
@attribute x{p,'q, 5%',NA}
@attribute day date "yyyy-MM-dd HH:mm"
@attribute s string
@DATA
1.7,\t'q, 5%', "2024-01-05 10:00", 'it\\'s' % a note
2\tNA\t?\t7
{0 3, 2 ?, 3 z}
"""


def test_arff_as_weka_reads_it(read):
    table = read(WEKA, "a.arff", drop="day")
    assert rows_of(table) == [[1.7, "q, 5%", "it's"], [2, "NA", "7"], [3, "p", "z"]]
    with pytest.raises(ValueError, match=r"is a date. Pass drop=\['day'\]"):
        read(WEKA, "a.arff")
