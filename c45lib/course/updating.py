"""Merging a student's copy of a lesson with its new edition.

tests/refresh_notebooks.py stamps each lesson's metadata with its `edition`, the `label` of each
of its `cells`, and the labels that `earlier` editions had. A cell that fits none is the student's.
"""

import re
from hashlib import sha256
from uuid import uuid4

from nbformat import NotebookNode, v4

NOTE = "*You edited the next cell in an earlier edition. Delete it if you no longer need it.*"


def digest(text: str) -> str:
    """A short name for `text`, whatever an editor does to the ends of its lines."""
    return sha256(re.sub(r"[ \t\r]+\n", "\n", text.strip()).encode()).hexdigest()[:10]


def content(cell: NotebookNode) -> str:
    return digest(f"{cell.cell_type} {cell.get('attachments') or ''} {cell.source}")


def label(cell: NotebookNode) -> str:
    return f"{content(cell)} {cell.id}"


def exercise(cell: NotebookNode) -> str | None:
    call = re.search(r"""\bcheck\(\s*["']([\d.]+)""", cell.source)
    return call[1] if call and cell.cell_type == "code" else None


def is_outdated(copy: NotebookNode, lesson: NotebookNode) -> bool:
    ours, theirs = lesson.metadata.c45lib, copy.metadata.get("c45lib")
    now, before = ({entry.split()[0] for entry in ours[key]} for key in ("cells", "earlier"))
    held = set(map(content, copy.cells))
    if len(held & (now | before)) < 2:  # some other notebook, under the lesson's name
        return False
    if theirs is None:  # from version 0.1, or saved by an editor that drops metadata
        return not held & (now - before)
    return theirs.edition <= ours.edition and theirs.cells != ours.cells


def restore_ids(copy: NotebookNode, lesson: NotebookNode, shipped: list[str]) -> None:
    """Editors drop, change and repeat ids. Know a cell by its content, or else by its exercise."""
    taken = set()
    for cell in copy.cells:
        if "id" not in cell or cell.id in taken:
            cell.id = uuid4().hex
        taken.add(cell.id)
    ids = dict(entry.split() for entry in shipped)
    stubs = {exercise(cell): cell.id for cell in lesson.cells if exercise(cell)}
    for cell in copy.cells:
        found = ids.get(content(cell)) or stubs.get(exercise(cell))
        if found and found not in taken:
            cell.id = found
            taken.add(found)


def merge(copy: NotebookNode, lesson: NotebookNode) -> NotebookNode:
    """The lesson, with each of the student's cells in place of its original, or after it."""
    stamp = copy.metadata.get("c45lib")
    shipped = stamp.cells if stamp else lesson.metadata.c45lib.earlier
    restore_ids(copy, lesson, shipped)
    places = {cell.id: [cell] for cell in lesson.cells}
    place = top = list[NotebookNode]()
    for cell in copy.cells:
        place = places.get(cell.id, place)
        originals = [entry for entry in shipped if entry.split()[1] == cell.id]
        if label(cell) in originals + lesson.metadata.c45lib.cells:
            continue
        if cell.id in places and exercise(place[0]) and cell.cell_type == "code":
            imports = re.findall(r"(?m)^(?:from \S+ )?import [^(\n]+$", place[0].source)
            cell.source = "\n".join([*(x for x in imports if x not in cell.source), cell.source])
            place[0] = cell
        elif cell.id in places and originals == [label(place[0])]:  # only the student changed it
            place[0] = cell
        elif cell.id in places or originals:
            place += [v4.new_markdown_cell(NOTE), NotebookNode(cell, id=uuid4().hex)]
        else:
            place.append(cell)
    metadata = lesson.metadata | copy.metadata | {"c45lib": lesson.metadata.c45lib}
    return NotebookNode(lesson, cells=sum(places.values(), top), metadata=NotebookNode(metadata))
