"""A student's folder, carried from version 0.1 to this release, and from this one to the next."""

import copy
import json
import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from c45lib.course import launcher
from c45lib.course.launcher import copy_lessons
from c45lib.course.updating import NOTE, is_outdated

from .lab import lab_in
from .refresh_notebooks import NOTEBOOKS, UNSTAMPED, labels, stamp

NAME = "01_entropy.ipynb"
IMPORT = "from c45lib import check\n"
STUB = 'def f():\n    return ...\n\n\ncheck("1.1", f)'
ANSWER = STUB.replace("...", "'熵'")
FIRST = {
    "title": "# Entropy",
    "imports": "from c45lib.inside import secret",
    "try": "k = 10",
    "gone": "A paragraph that will go.",
    "question": "An exercise.",
    "stub": STUB,
    "end": "The end.",
}
SECOND = {
    "title": "# Entropy",
    "imports": "from c45lib import entropy",
    "try": "k = 10",
    "new": "A new paragraph.",
    "question": "An exercise.",
    "stub": IMPORT + STUB,
    "end": "The end.",
}
THIRD = SECOND | {"try": "k = 5", "question": "A better exercise."}


def read(path):
    return nbformat.read(path, 4)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def cell_of(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def add(notebook, after, cell):
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, after)) + 1, cell)


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def as_jupyterlab(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.13.0"}
    for cell in notebook.cells:
        cell.metadata.update(editable=True, tags=[])
        if cell.cell_type == "code":
            cell.update(execution_count=7, outputs=[nbformat.v4.new_output("stream", text="ran")])
    return nbformat.v4.writes(notebook).encode()


def as_another_editor(notebook):
    """One that drops ids and metadata, and writes Windows' line ends and byte order mark."""
    notebook.update(metadata={}, nbformat_minor=2)
    for cell in notebook.cells:
        cell.update(metadata={}, source=cell.source.replace("\n", "\r\n") + "\r\n")
        del cell["id"]
    return json.dumps(notebook).encode("utf-8-sig")


class Course:
    """A course of one small lesson, of which a test releases one edition after another."""

    def __init__(self, home):
        self.shipped, self.folder = home / "release", home / "我的 lessons"
        self.shipped.mkdir()
        self.path, self.lesson = self.folder / NAME, new_notebook()
        (self.shipped / "glossary.md").write_text("熵 is entropy.\n", "utf-8")

    def release(self, cells):
        self.lesson.cells = [
            (new_code_cell if name in ("imports", "try", "stub") else new_markdown_cell)(
                text, id=name
            )
            for name, text in cells.items()
        ]
        stamp(self.lesson, "a new lesson")
        nbformat.write(self.lesson, self.shipped / NAME)

    def update(self, student, to, save=as_jupyterlab):
        self.path.write_bytes(save(copy.deepcopy(student)))
        self.release(to)
        copy_lessons(self.folder)
        nbformat.validate(json.loads(self.path.read_bytes()))
        return [text.replace("\r", "").strip() for text in sources(read(self.path))]


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(launcher, "bundled", lambda _: course.shipped)
    course.release(FIRST)
    copy_lessons(course.folder)
    return course


@pytest.fixture
def student(course):
    return read(course.path)


@pytest.fixture(params=[as_jupyterlab, as_another_editor])
def save(request):
    return request.param


def second_with(**texts):
    """The second edition's text, with the given cells in place of the named ones."""
    return [text for name in SECOND for text in texts.get(name, [SECOND[name]])]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_lesson_is_stamped(path):
    lesson = read(path)
    assert lesson.metadata.get("c45lib", {}).get("cells") == labels(lesson), "Run the refresh task."


@pytest.mark.parametrize("first", sorted(UNSTAMPED.glob("*.json")), ids=lambda path: path.stem)
def test_an_answered_lesson_of_the_first_release(first, save, tmp_path, capsys):
    path = tmp_path / f"{first.stem}.ipynb"
    student, lesson = read(first), read(NOTEBOOKS[0].with_name(path.name))
    expected = sources(lesson)
    for cell in student.cells:
        if cell.cell_type == "code" and 'check("' in cell.source:
            cell.source = cell.source.replace("...", "42")
            call = cell.source.splitlines()[-1].split(",")[0]
            (stub,) = (c for c in lesson.cells if c.cell_type == "code" and call in c.source)
            expected[lesson.cells.index(stub)] = cell.source
    student.cells.insert(0, new_markdown_cell("我的笔记"))
    path.write_bytes(old := save(student))

    copy_lessons(tmp_path)
    assert f"Updated {path.name}" in capsys.readouterr().out
    assert [kept.read_bytes() for kept in (tmp_path / "before_update").iterdir()] == [old]
    nbformat.validate(json.loads(path.read_bytes()))
    found = [text.replace("\r", "").strip() for text in sources(read(path))]
    for text, wanted in zip(found, ["我的笔记", *expected], strict=True):
        added = text.removesuffix(wanted.strip())
        assert all("import " in line for line in added.splitlines())
    before = files(tmp_path)
    copy_lessons(tmp_path)
    assert files(tmp_path) == before


@pytest.mark.browser
def test_a_lesson_answered_and_saved_in_jupyterlab(tmp_path):
    mine = 'answer = 0.81\ncheck("1.1", answer)'
    with lab_in(tmp_path) as lab:
        path = tmp_path / "lessons" / NAME
        nbformat.write(old := read(UNSTAMPED / "01_entropy.json"), path)
        lab.open(NAME)
        script = """([index, text]) => { const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = index;
            notebook.activeCell.model.sharedModel.setSource(text) }"""
        lab.page.evaluate(script, [old.cells.index(cell_of(old, "cell-35")), mine])
        lab.command("notebook:duplicate-below")
        lab.save()
    copy_lessons(path.parent)
    expected = sources(read(NOTEBOOKS[1]))
    place = next(i for i, text in enumerate(expected) if 'check("1.1"' in text)
    expected[place : place + 1] = [IMPORT + mine, mine]
    assert sources(read(path)) == expected


def test_one_lesson_is_not_taken_for_another():
    lessons = {path.stem: read(path) for path in NOTEBOOKS}
    for path in UNSTAMPED.glob("*.json"):
        first = read(path)
        assert [name for name in lessons if is_outdated(first, lessons[name])] == [path.stem]


def test_answers_and_added_cells_keep_their_places(course, student, save):
    cell_of(student, "stub").source = ANSWER
    add(student, "gone", new_markdown_cell("On what went."))
    add(student, "question", new_code_cell('check("1.1", 0)'))
    add(student, "stub", new_code_cell("f()"))
    found = course.update(student, SECOND, save)
    assert found[:5] == [*list(SECOND.values())[:3], "On what went.", "A new paragraph."]
    rest = [text.removeprefix(IMPORT) for text in found[5:]]
    assert rest == ["An exercise.", 'check("1.1", 0)', ANSWER, "f()", "The end."]


def test_an_answer_gains_the_imports_of_the_new_exercise_once(course, student, save):
    cell_of(student, "stub").source = ANSWER
    assert course.update(student, SECOND, save) == second_with(stub=[IMPORT + ANSWER])
    found = course.update(read(course.path), THIRD, save)
    assert found == list((THIRD | {"stub": IMPORT + ANSWER}).values())
    assert len(list((course.folder / "before_update").iterdir())) == 2


def test_a_copy_may_skip_a_release(course, student, save):
    course.release(SECOND)
    assert course.update(student, THIRD, save) == list(THIRD.values())


def test_an_answer_with_no_check_line(course, student):
    cell_of(student, "stub").source = "x = 1"
    assert course.update(student, SECOND) == second_with(stub=[IMPORT + "x = 1"])


@pytest.mark.parametrize("keeps_the_id", [0, 1])
def test_a_split_answer(course, student, save, keeps_the_id):
    halves = [new_code_cell(half) for half in ANSWER.split("\n\n\n")]
    halves[keeps_the_id].id = "stub"
    student.cells[5:6] = halves
    found = [text.removeprefix(IMPORT) for text in course.update(student, SECOND, save)]
    assert found == second_with(stub=ANSWER.split("\n\n\n"))


@pytest.mark.parametrize("twin_id", ["other", "stub"])
def test_duplicated_cells(course, student, save, twin_id):
    add(student, "stub", new_code_cell(ANSWER, id=twin_id))
    add(student, "title", new_markdown_cell("# Entropy", id="mine"))
    expected = second_with(title=["# Entropy"] * 2, stub=[IMPORT + STUB, ANSWER])
    assert course.update(student, SECOND, save) == expected


def test_an_edit_stays_alone_unless_the_lesson_changed_that_cell_too(course, student):
    cell_of(student, "try").source = "k = 3"
    cell_of(student, "imports").source = "import this"
    cell_of(student, "gone").source = "Mine now."
    expected = second_with(
        imports=[SECOND["imports"], NOTE, "import this"], **{"try": ["k = 3", NOTE, "Mine now."]}
    )
    assert course.update(student, SECOND) == expected


def test_an_edit_survives_the_loss_of_its_id(course, student):
    cell_of(student, "try").source = "k = 3"
    assert "k = 3" in course.update(student, SECOND, as_another_editor)


def test_an_edit_that_matches_an_earlier_edition_is_still_an_edit(course, student):
    course.update(student, THIRD)
    cell_of(student := read(course.path), "try").source = FIRST["try"]
    assert FIRST["try"] in course.update(student, THIRD | {"end": "Goodbye."})


def test_attachments_outputs_and_the_kernel_are_kept(course, student):
    picture = {"sketch.png": {"image/png": "aGVsbG8="}}
    cell_of(student, "title").attachments = picture
    add(student, "end", new_code_cell("mine()", id="mine"))
    student.metadata.kernelspec = {"name": "mine", "display_name": "Mine"}
    course.update(student, SECOND)
    updated = read(course.path)
    assert cell_of(updated, "title").attachments == picture
    assert cell_of(updated, "mine").outputs[0].text == "ran"
    assert updated.metadata.kernelspec.name == "mine"


def test_a_current_copy_is_not_touched(course, student, save):
    course.update(student, SECOND)
    student = read(course.path)
    cell_of(student, "stub").source = ANSWER
    student.cells[-1] = new_markdown_cell("My own end.")
    course.path.write_bytes(save(student))
    before = files(course.folder)
    copy_lessons(course.folder)
    assert files(course.folder) == before


def test_a_newer_copy_is_not_touched(course, student):
    older = (course.shipped / NAME).read_bytes()
    course.update(student, SECOND)
    (course.shipped / NAME).write_bytes(older)
    before = files(course.folder)
    copy_lessons(course.folder)
    assert files(course.folder) == before


OWN_NOTEBOOK = nbformat.writes(
    new_notebook(cells=[new_markdown_cell("# Entropy", id="mine")])
).encode()


@pytest.mark.parametrize(
    "content", [b"", b"my work", b"\xff\xfe\xfd", b"[]", b"{}", b'{"cells": [1]}', OWN_NOTEBOOK]
)
def test_a_file_that_is_no_lesson_is_not_touched(course, content, capsys):
    course.path.write_bytes(content)
    course.release(SECOND)
    before = files(course.folder)
    copy_lessons(course.folder)
    assert files(course.folder) == before
    assert ("not a valid notebook" in capsys.readouterr().out) == (content != OWN_NOTEBOOK)


@pytest.mark.parametrize("writes_that_succeed", [0, 1])
def test_an_interruption_loses_nothing(course, student, monkeypatch, writes_that_succeed):
    cell_of(student, "stub").source = ANSWER
    left = [None] * writes_that_succeed

    def fsync(_):
        if not left:
            raise KeyboardInterrupt
        left.pop()

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", fsync)
        course.update(student, SECOND)
    assert sources(read(course.path)) == sources(student)
    assert course.update(student, SECOND) == second_with(stub=[IMPORT + ANSWER])
    assert len(files(course.folder)) == 3  # the lesson, the old file and the glossary


def test_no_update_without_a_kept_file(course, student, capsys):
    (course.folder / "before_update").touch()
    assert course.update(student, SECOND) == list(FIRST.values())
    assert f"Left {NAME} as it is" in capsys.readouterr().out


def test_the_glossary_is_updated_until_the_student_writes_in_it(course):
    glossary = course.folder / "glossary.md"
    (course.shipped / "glossary.md").write_text("增益 is gain.\n", "utf-8")
    copy_lessons(course.folder)
    assert (text := glossary.read_text("utf-8")).startswith("增益 is gain.\n")
    (course.shipped / "glossary.md").write_text("A third edition.\n")
    for mine in ("Mine. " + text, text + "Mine.", "Mine."):
        glossary.write_text(mine, "utf-8")
        copy_lessons(course.folder)
        assert glossary.read_text("utf-8") == mine


def test_a_new_folder_gets_every_lesson_and_the_real_glossary(tmp_path):
    copy_lessons(tmp_path)
    assert all((tmp_path / path.name).read_bytes() == path.read_bytes() for path in NOTEBOOKS)
    glossary = (Path(__file__).parents[1] / "docs" / "glossary.md").read_text("utf-8")
    assert (tmp_path / "glossary.md").read_text("utf-8").startswith(glossary)
