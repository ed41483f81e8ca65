"""The same cases through the API, the command line, the socket, an outbox and the window."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

from privacy_guard import Cover, Guard, GuardError
from privacy_guard.store.settings import Folder
from privacy_guard.store.settings_file import SettingsFile
from tests.command import json_lines, run
from tests.samples import (
    HARMLESS,
    LOCATED,
    LOCATED_DNG,
    PRIVATE,
    PRIVATE_LOCATED,
    QUICK,
    names,
    uncopyable,
)
from tests.server.peers import Client

ORIGINAL, STRIPPED, ASKS = "the original", "the copy", "asks"
STAYS, UNKNOWN = "location could not be removed", "may hold a location"


@dataclass
class Case:
    content: bytes
    verdict: str
    located: bool
    leaves: str
    """What a site or a destination gets, or else the words of the question."""
    has_copy: bool = True
    to_a_site: str = ""
    """Where trust or a pause makes that differ."""
    trusted: bool = False
    paused: bool = False


CUT = LOCATED[:9000]
CASES = {
    "harmless": Case(HARMLESS, "public", False, ORIGINAL),
    "private": Case(PRIVATE, "private", False, ASKS),
    "located": Case(LOCATED, "public", True, STRIPPED),
    "cut short and located": Case(CUT, "unchecked", True, STAYS, False),
    "failed copy": Case(uncopyable(), "public", True, STAYS, False, trusted=True),
    "trusted site": Case(PRIVATE_LOCATED, "private", True, ASKS, True, STRIPPED, trusted=True),
    "trusted site, located RAW": Case(LOCATED_DNG, "unchecked", True, STAYS, False, trusted=True),
    "trusted site, cut in its metadata": Case(
        CUT[:90], "unchecked", False, UNKNOWN, False, trusted=True
    ),
    "paused": Case(LOCATED, "public", True, STRIPPED, True, ORIGINAL, paused=True),
}


def plain(report):
    fields = report if isinstance(report, dict) else json.loads(json.dumps(report.as_json()))
    return {name: value for name, value in fields.items() if name != "path"}


def question_in(text):
    return next((words for words in (STAYS, UNKNOWN) if words in text), ASKS)


def digest(data):
    """Pytest takes minutes to show how two pictures differ."""
    return data and hashlib.sha256(data).hexdigest()


def by_api(file):
    """The report, and the copies with nothing, what warns and everything covered."""

    def copy(**options):
        try:
            return digest(guard.safe_copy(file, **options).data)
        except GuardError:
            return None

    with Guard() as guard:
        report = guard.check(file)
        looks_private = report.verdict == "private"
        warnings = [Cover(f.box, f.frame) for f in report.findings if f.warn and f.box]
        unasked = copy(redact=True) if looks_private else copy(covers=warnings)
        return plain(report), copy(), unasked, copy(redact=True)


def by_command(file):
    def copy(name, *options):
        cleaned = run("clean", file, "-o", target := file.with_name(name), *options)
        assert cleaned.returncode == (0 if target.exists() else 2)
        return digest(target.read_bytes()) if target.exists() else None

    checked = run("check", "--json", file)
    [report] = json_lines(checked)
    assert checked.returncode == (2 if report["error"] else int(report["warn"]))
    return plain(report), copy("bare.jpg"), copy("redacted.jpg", "--redact")


def by_window(app, wait, file):
    app.open([file])
    wait(lambda: app.batches.results.files and app.batches.results.files[0].report)
    [listed] = app.batches.results.files
    assert bool(app.presenter.dialogs) == listed.report.warn
    app.presenter.close_all()
    app.window.details_wanted.emit(listed)
    [dialog] = app.presenter.dialogs
    drafts = dialog.panel.drafts

    def copy():
        wait(lambda: drafts.get(listed).result)
        return digest(made.data) if (made := drafts.copy_of(listed)) else None

    drafts.prepare(listed)
    unasked, edited = copy(), None
    if not listed.report.error:
        editor = drafts.edit(listed, dialog)
        wait(lambda: editor.searched)
        editor.accept()
        edited = copy()
    app.presenter.close_all()
    return plain(listed.report), unasked, edited


def by_socket(app, wait, content):
    def browser():
        client.check(1, content)
        while (message := client.receive())["type"] in ("state", "asking"):
            pass
        [decision] = message["photos"]
        return decision["share"] and (client.receive() if "replacement" in decision else content)

    client = Client(app.server.pairing_code()).authenticate()
    with client.socket, ThreadPoolExecutor() as pool:
        answer = pool.submit(browser)
        wait(lambda: answer.done() or app.presenter.dialogs)
        if answer.done():
            return digest(answer.result())
        question = question_in(app.presenter.dialogs[0].caveats.text())
        app.presenter.close_all()
        assert answer.result() is False
        return question


def by_outbox(app, wait, qtbot, content, folder, destination):
    reports = []
    tell = app.news.checked
    app.news.checked = lambda file, checked: (reports.append(checked.report), tell(file, checked))
    app.preferences.set_folders([Folder(path=folder, destination=destination)])
    (folder / "a.jpg").write_bytes(content)
    if app.pause.is_on:
        qtbot.wait(int(1000 * QUICK.patience))
        assert (reports, names(destination)) == ([], [])
        app.pause.end()
    wait(lambda: reports and (app.review.results.files or not names(folder)))
    if names(destination):
        return plain(reports[0]), digest((destination / "a.jpg").read_bytes())
    return plain(reports[0]), question_in(app.review.place.text())


@pytest.mark.parametrize("name", CASES)
def test_every_way_in_agrees(name, start_app, wait, qtbot, home, tmp_path, folder, destination):
    case = CASES[name]
    SettingsFile(home).change(remove_location=True, trusted_sites=["example.org"] * case.trusted)
    (file := Path(tmp_path, "a.jpg")).write_bytes(case.content)
    app = start_app()
    if case.paused:
        app.pause.start()

    report, copy, unasked, redacted = by_api(file)
    has_location = "location" in [finding["kind"] for finding in report["findings"]]
    assert (report["verdict"], has_location, bool(copy)) == (
        case.verdict,
        case.located,
        case.has_copy,
    )
    assert report["warn"] == (case.located or case.verdict != "public")
    assert by_command(file) == (report, copy, redacted)
    assert by_window(app, wait, file) == (report, unasked, redacted)

    def expected(leaves):
        return {ORIGINAL: digest(case.content), STRIPPED: copy}.get(leaves, leaves)

    assert by_socket(app, wait, case.content) == expected(case.to_a_site or case.leaves)
    sent = by_outbox(app, wait, qtbot, case.content, folder, destination)
    assert sent == (report, expected(case.leaves))
