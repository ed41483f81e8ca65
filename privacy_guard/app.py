"""The tray app's wiring, start and stop."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from privacy_guard import paths
from privacy_guard.browser.reviewer import UploadReviewer
from privacy_guard.browser.server import BrowserServer
from privacy_guard.checking.status import State, Status
from privacy_guard.desktop.instance import Instance
from privacy_guard.folders.keeper import FolderKeeper
from privacy_guard.folders.settling import Timing
from privacy_guard.guard import Guard
from privacy_guard.gui.activity.activity_window import Activity
from privacy_guard.gui.connect.connect_window import ConnectWindow
from privacy_guard.gui.review.folder_news import FolderNews
from privacy_guard.gui.review.review_dialog import Review
from privacy_guard.gui.settings.settings_window import SettingsWindow
from privacy_guard.gui.status.status_window import StatusWindow, live_facts
from privacy_guard.gui.tray.launches import Launches, application
from privacy_guard.gui.tray.menu import Menu, Overview
from privacy_guard.gui.tray.pause import HOUR, Pause
from privacy_guard.gui.tray.problems import Problems
from privacy_guard.gui.tray.starter import Starter
from privacy_guard.gui.tray.tray_icon import Tray
from privacy_guard.gui.warning.feedback import Feedback
from privacy_guard.gui.warning.presenter import Presenter
from privacy_guard.gui.welcome.welcome_dialog import Welcome
from privacy_guard.gui.widgets.look import APP_NAME
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import bring_up, confirm
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.gui.window.batches import Batches
from privacy_guard.gui.window.main_window import Window
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.pairings import Pairings
from privacy_guard.store.profile import Profile

# At login the tray may come up after we do.
_TRAY_WAIT_MS = 15_000
# How often stored files are read again while one is at fault.
_REREAD_MS = 5000
_RESET = (
    "The settings that could be read stay as they are, and you will have to choose the others "
    "again. The old file is kept beside the new one."
)


class App(QObject):
    quit_wanted = Signal()

    def __init__(self, models_dir: Path, timing: Timing | None = None) -> None:
        super().__init__()
        self._main = main = MainThread()
        self.news = FolderNews(main)
        self.problems = Problems()
        self.pause = Pause()
        self.profile = profile = Profile(paths.data_dir(), self.news.troubled)
        self.preferences = preferences = Preferences(profile)

        profile.corrections.set_aside_if_damaged()
        self.guard = guard = Guard(profile=profile, models=models_dir, on_status=self._on_status)
        self.starter = Starter(guard, models_dir)
        self.presenter = Presenter(guard, main, preferences)
        self.reviewer = UploadReviewer(guard, self.presenter.ask)
        self.server = BrowserServer(self.reviewer, Pairings(), self._on_browsers_changed)
        ledger = Ledger(profile.folder / "seen.sqlite", self.news.troubled)
        self.keeper = FolderKeeper(guard, ledger, self.news, timing or Timing())
        self.batches = Batches(guard, main)

        self.menu = Menu()
        self.tray = Tray(self.menu)
        self.window = Window(self.batches, self.menu)
        self.review = Review(
            self.keeper, self.presenter.previewer(), Feedback(preferences), self.presenter.drafts()
        )
        self.activity = Activity(preferences, self.keeper)
        self.settings_window = SettingsWindow(preferences)
        self.connect_window = ConnectWindow(self.server)
        self.status_window = StatusWindow(
            main, lambda: live_facts(guard, self.starter, self.server, self.pause)
        )
        self._expiry = QTimer(self, interval=HOUR * 1000)
        self._rereading = QTimer(self, interval=_REREAD_MS)
        self._wire_state()
        self._wire_commands()

    def _wire_state(self) -> None:
        news, window = self.news, self.window
        news.opened.connect(self.review.add)
        news.ended.connect(self.review.remove)
        news.notice.connect(self._on_folder_notice)
        news.problem.connect(self.problems.add)
        news.problem.connect(self.review.refresh)
        news.reachability.connect(self.problems.set_unreachable)
        self.problems.appeared.connect(self._on_problem)
        self.problems.changed.connect(self._show_overview)
        self.review.results.changed.connect(self._show_overview)
        self.starter.changed.connect(self._apply_state)
        self.pause.changed.connect(self._apply_state)
        self.preferences.changed.connect(self._apply_settings)
        self.preferences.folders_changed.connect(self._watch)
        self._expiry.timeout.connect(self.profile.history.expire)
        self._rereading.timeout.connect(self._read_again)
        self.batches.finished.connect(lambda batch: self.presenter.warn(batch, window))

    def _wire_commands(self) -> None:
        menu, window = self.menu, self.window
        for action, shown in (
            (menu.open_window, window),
            (menu.clipboard, window),
            (menu.review, self.review),
            (menu.recent, self.activity),
            (menu.status, self.status_window),
            (menu.settings, self.settings_window),
        ):
            action.triggered.connect(lambda _, shown=shown: bring_up(shown))
        menu.browser.triggered.connect(self.connect_window.bring_up)
        menu.clipboard.triggered.connect(window.paste_in_focus)
        menu.pause_hour.triggered.connect(lambda: self.pause.start(HOUR))
        menu.pause.triggered.connect(lambda: self.pause.start())
        menu.resume.triggered.connect(self.pause.end)
        menu.quit.triggered.connect(self.quit_wanted)
        window.details_wanted.connect(partial(self.presenter.explain, parent=window))
        window.banner.button.clicked.connect(self.starter.act)
        window.problems.button.clicked.connect(self._answer_problems)
        window.closed.connect(self._on_window_closed)

    def start(self, background: bool = False) -> None:
        self.starter.start()
        self._apply_state()
        self._watch([])
        self._expiry.start()
        self.tray.show()
        if background and not self.starter.readiness.action:
            QTimer.singleShot(_TRAY_WAIT_MS, self, self._show_window_if_no_tray)
        else:
            self.window.show()
        self.server.start()
        self._show_faults()
        # If a browser is paired and can't reach the app, say so at once.
        if self.server.problem and (self.server.browsers or self.server.listening):
            self.connect_window.bring_up()

    def greet(self) -> Welcome | None:
        if self.preferences.settings.welcomed:
            return None
        welcome = Welcome(self.preferences, self.window)
        welcome.browser.clicked.connect(self.menu.browser.trigger)
        welcome.show()
        return welcome

    def open(self, files: Sequence[Path]) -> None:
        bring_up(self.window)
        if files:
            self.batches.check_paths(files)

    def stop(self) -> None:
        # The server stops first, so that a page keeps its photo and offers to try again.
        self.server.stop()
        self._rereading.stop()
        self.keeper.stop()
        self.presenter.close_all()
        self.starter.stop()
        self.guard.close()
        self._main.close()
        windows = (self.review, self.activity, self.settings_window, self.connect_window)
        for shown in (self.tray, self.window, self.status_window, *windows):
            shown.hide()

    def _watch(self, check_existing: list[Path]) -> None:
        self.keeper.watch(self.profile.settings.folders, check_existing)

    def _apply_settings(self) -> None:
        self.keeper.reconsider()
        self.profile.history.expire()
        self.guard.apply_settings()
        if self.profile.settings.folders != self.keeper.folders:
            self._watch([])
        self._show_faults()

    def _show_faults(self) -> None:
        faults = [*self.profile.faults, *filter(None, [self.server.fault])]
        self.problems.set_faults(faults, self.profile.settings_file.can_be_reset)
        self._rereading.start() if faults else self._rereading.stop()

    def _read_again(self) -> None:
        self.preferences.reload()
        self.server.read_pairings_again()
        self._show_faults()

    def _answer_problems(self) -> None:
        if self.problems.errors:
            self.problems.dismiss()
        else:
            confirm(self.window, _RESET, "Reset", "Cancel", self.preferences.reset)

    def _apply_state(self) -> None:
        state, paused = self.starter.readiness.state, self.pause.is_on
        self.reviewer.paused = paused
        self.keeper.set_active(state is not State.FAILED and not paused)
        self.server.set_state("paused" if paused else state.value)
        self._show_overview()

    def _show_overview(self) -> None:
        pause = self.pause.text if self.pause.is_on else ""
        waiting = len(self.review.results.files)
        readiness, problems = self.starter.readiness, self.problems
        overview = Overview(readiness, pause, waiting, bool(problems), problems.is_guard_off)
        for view in (self.menu, self.tray, self.window):
            view.show_overview(overview)
        self.window.problems.show_readiness(self.problems.as_readiness())
        self.status_window.refresh()

    def _on_folder_notice(self, text: str, waits: bool) -> None:
        advice = "Click to review." if waits else "Videos can't be checked."
        if not self.tray.notify(text, advice):
            if waits:
                self.review.show_quietly()
            else:
                self.batches.noted.emit(f"{text}.")

    def _on_problem(self) -> None:
        if not self.window.isActiveWindow():
            self.tray.notify("Something needs your attention", f"Open {APP_NAME} to see what.")

    def _on_browsers_changed(self) -> None:
        self._main.post(self._show_faults)
        self._main.post(self.connect_window.refresh)
        self._main.post(self.status_window.refresh)

    def _on_status(self, status: Status) -> None:
        self._main.post(lambda: self.starter.show_status(status))

    def _show_window_if_no_tray(self) -> None:
        if not self.tray.isSystemTrayAvailable():
            self.window.show()

    def _on_window_closed(self) -> None:
        # Asked at each close, since a tray may appear or go at any time.
        if not self.tray.isSystemTrayAvailable():
            self.quit_wanted.emit()


def run(instance: Instance, files: Sequence[Path], background: bool) -> int:
    qt = application()
    app = App(paths.models_dir())
    app.quit_wanted.connect(qt.exit)
    launches = Launches(instance)
    launches.opened.connect(app.open)
    launches.quit_wanted.connect(qt.exit)
    launches.listen_to_system(qt)
    try:
        app.start(background)
        if not background:
            # Once the window has its place, so that the welcome is centred on it.
            QTimer.singleShot(300, app.greet)
        if files:
            launches.add(list(files))
        return qt.exec()
    finally:
        app.stop()
