"""What the commands share. Results go to standard output, and all else to standard error."""

import ctypes
import sys

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from privacy_guard import HAS_CONSOLE
from privacy_guard.cli.streams import take_output_failure
from privacy_guard.errors import ToolError
from privacy_guard.wording import printable

EXIT_WARNING = 1
EXIT_TROUBLE = 2

messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(message: object) -> None:
    messages.print(printable(str(message)))


def require_output() -> None:
    if failure := take_output_failure():
        raise output_fault(failure)


def output_fault(failure: OSError) -> ToolError:
    return ToolError(f"Stopped, since the results can't be written: {failure.strerror}.")


def complain(error: Exception) -> None:
    """Started from the Start menu, the app would otherwise fail without a word."""
    say(error)
    if sys.platform == "win32" and not HAS_CONSOLE:
        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, printable(str(error)), "Privacy Guard", error_icon)


def counting_bar(wanted: bool = True) -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=messages,
        transient=True,
        disable=not (wanted and messages.is_terminal),
        # On a terminal, results are printed above the bar. Into a pipe, they go untouched.
        redirect_stdout=sys.stdout.isatty(),
    )
