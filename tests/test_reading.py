"""Files as people save them."""

import hashlib

import numpy as np
import openpyxl
import pandas as pd
import pytest

from c45lib import C45Classifier, dataset_path, read_table
from c45lib.tables.files import formats as files

CLEAN = "size,patrons,wait\n1.5,None,no\n1200.25,Some,yes\n,Full,no\n3,,yes\n"
TABLE = pd.DataFrame(
    {
        "size": [1.5, 1200.25, np.nan, 3],
        "patrons": ["None", "Some", "Full", None],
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
    with pytest.raises(ValueError, match=r"several sheets, \['notes', 'data'\]"):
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
        ("a,a\n1,x\n", "more than one column 'a'"),
        ("kg,c\n10,x\n\n12.5kg,y\n11,x\n", "column 'kg', row 4: '12.5kg' is not a number"),
        ("kg,c\n" + "".join(f"{i}kg,x\n" for i in range(9)), "'0kg' has a unit"),
        ("n;c\n1,234;x\n5,678;y\n", "two ways. Pass decimal"),
        ("n;c\n1.234;x\n5.678;y\n", "two ways. Pass decimal"),
        ("n;c\n1,5;x\n2.5;y\n", "row 3: '2.5' does not use the decimal mark"),
        ("zip,c\n01234,x\n98765,y\n", "'01234' would lose digits"),
        ("day,c\n2024-01-05,x\n2024-01-06,y\n", "is a date"),
        ("n,c\n1,Yes\n2,yes\n", "'yes' is also written 'Yes'"),
        ("n,c\n1,no\n2,ｎｏ\n", "is also written 'no'"),
        ("n,c\n1,x\ninf,y\n3,x\n", "'inf' is not a number"),
        ("5.1,3.5,a\n4.9,3.0,b\n", "header=False"),
        ("who,n\nx,1\ny,2\nTotal,3\n", "row 4 is a summary"),
        ("a,b\np,x\na,b\nq,y\n", "row 3 repeats the header"),
        ('a,b\n1,"x\n2,y\n', "row 2 opens a quote"),
        ("a,b\n", "no rows of data"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x81", "not text"),
    ],
)
def test_says_what_is_wrong(read, content, message):
    with pytest.raises(ValueError, match=f"^表 1.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "a,b", "not an xlsx"),
        ("a.xls", "", "Save it as"),
        ("a.arff", ARFF + "fog, 1, no\n", "fog.*line 10"),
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
    with pytest.raises(ValueError, match="the limit is"):
        read(CLEAN)


def test_the_wine_file_is_unaltered():
    digest = hashlib.sha256(dataset_path("wine").read_bytes()).hexdigest()
    assert digest == "76c3f809815c17c07212622f776311faeb31e87610d52c26d87d6e361b169836"
