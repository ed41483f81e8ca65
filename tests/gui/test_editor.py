import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from privacy_guard.checking.jobs import Checked
from privacy_guard.gui.editor.areas import Area, Areas, Origin, covers_of, moved, proposed, spanning
from privacy_guard.gui.editor.editor_dialog import Editor
from privacy_guard.media.source import Source
from privacy_guard.report import Box, Cover, Finding, FindingKind, Report, Verdict

CARD = Finding(FindingKind.CARD_NUMBER, True, "•••• 4242", Box(0.1, 0.1, 0.4, 0.2))
FACE = Finding(FindingKind.FACE, False, box=Box(0.6, 0.1, 0.8, 0.4))
NAME = Box(0.1, 0.7, 0.3, 0.8)


def checked(*findings, lines=()):
    report = Report("a", Verdict.PUBLIC, findings=findings)
    return Checked(Source("a", b""), report, lines=tuple(Cover(box, 0) for box in lines))


SEARCH = checked(CARD, FACE, lines=(CARD.box, NAME))


@pytest.fixture
def editor(qtbot):
    qtbot.addWidget(parent := QWidget())
    made = Editor("a.png", proposed(checked(CARD)), 0, parent)
    made.show()
    qtbot.waitUntil(made.isActiveWindow)
    photo = QImage(800, 600, QImage.Format.Format_RGB888)
    photo.fill(Qt.white)
    made.show_photo(photo)
    yield made


def spot(editor, x, y):
    frame = editor.canvas.frame
    return QPoint(round(frame.left() + x * frame.width()), round(frame.top() + y * frame.height()))


def drag(qtbot, editor, start, end):
    qtbot.mousePress(editor.canvas, Qt.LeftButton, pos=spot(editor, *start))
    qtbot.mouseMove(editor.canvas, spot(editor, *end))
    qtbot.mouseRelease(editor.canvas, Qt.LeftButton, pos=spot(editor, *end))


def covers(editor):
    return [pytest.approx(box, abs=0.005) for box, _ in covers_of(editor.areas.all)]


def test_findings_and_faces_start_covered_and_text_takes_one_click(qtbot, editor):
    editor.show_search(SEARCH)
    assert covers(editor) == [CARD.box, FACE.box]
    assert editor.list.count() == 3
    qtbot.mouseClick(editor.canvas, Qt.LeftButton, pos=spot(editor, 0.2, 0.75))
    editor.groups[Origin.FACE].click()
    assert covers(editor) == [CARD.box, NAME]
    shown = editor.canvas.grab().toImage()
    assert shown.pixelColor(spot(editor, 0.2, 0.75)).name() == "#000000"
    assert shown.pixelColor(spot(editor, 0.7, 0.25)).name() == "#ffffff"


def test_drawing_moving_and_resizing_by_mouse(qtbot, editor):
    drag(qtbot, editor, (0.7, 0.7), (0.5, 0.5))
    assert covers(editor)[1] == (0.5, 0.5, 0.7, 0.7)
    drag(qtbot, editor, (0.6, 0.6), (0.99, 0.7))
    assert covers(editor)[1] == (0.8, 0.6, 1, 0.8)
    drag(qtbot, editor, (0.8, 0.6), (0.4, 0.5))
    assert covers(editor)[1] == (0.4, 0.5, 1, 0.8)
    editor.undo.click()
    assert covers(editor)[1] == (0.8, 0.6, 1, 0.8)


def test_the_same_by_keyboard(qtbot, editor):
    def press(key, modifier=Qt.NoModifier):
        qtbot.keyClick(editor.focusWidget(), key, modifier)
        return tuple(box for box, _ in covers_of(editor.areas.all))

    qtbot.keyClick(editor.add, Qt.Key_Space)
    added = editor.areas.all[1].box
    shifted = press(Qt.Key_Right)[1]
    assert shifted.left > added.left
    assert shifted.area == pytest.approx(added.area)
    grown = press(Qt.Key_Down, Qt.ShiftModifier)[1]
    assert (grown.top, grown.bottom > shifted.bottom) == (shifted.top, True)
    assert press(Qt.Key_Delete) == (CARD.box,)
    press(Qt.Key_PageDown)
    assert press(Qt.Key_Delete) == ()
    assert press(Qt.Key_Space) == (CARD.box,)
    accepted = []
    editor.accepted.connect(lambda: accepted.append(True))
    press(Qt.Key_Return)
    assert accepted


def test_a_late_search_leaves_the_edits_alone(qtbot, editor):
    drag(qtbot, editor, (0.2, 0.15), (0.2, 0.55))
    editor.show_search(SEARCH)
    assert covers(editor) == [(0.1, 0.5, 0.4, 0.6), FACE.box]
    editor.undo.click()
    assert covers(editor) == [CARD.box, FACE.box]


def test_zooming_keeps_boxes_on_their_spot(qtbot, editor):
    before = editor.canvas.width()
    editor.closer.click()
    assert editor.canvas.width() > before
    drag(qtbot, editor, (0.5, 0.5), (0.6, 0.6))
    assert covers(editor)[1] == (0.5, 0.5, 0.6, 0.6)


@given(*[st.floats(-2, 2)] * 6)
def test_a_box_stays_in_the_picture_and_keeps_its_size(x1, y1, x2, y2, dx, dy):
    box = spanning(x1, y1, x2, y2)
    for each in (box, moved(box, dx, dy)):
        assert 0 <= each.left < each.right <= 1 + 1e-9
        assert 0 <= each.top < each.bottom <= 1 + 1e-9
        assert each.area == pytest.approx(box.area, abs=1e-9)


def test_a_proposed_cover_that_reaches_past_another_is_kept(qapp):
    wide, later = Box(0.1, 0.1, 0.5, 0.2), Box(0.15, 0.1, 0.55, 0.2)
    areas = Areas([Area(wide, Origin.FINDING)], 0)
    areas.offer([Area(box, Origin.FINDING) for box in (wide, later, wide.common(later))])
    assert [area.box for area in areas.all] == [wide, later]
