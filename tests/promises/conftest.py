from tests.gui.conftest import app, dialog_of, start_app, wait  # noqa: F401
