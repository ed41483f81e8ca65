"""Talk to the person on standard error, which leaves standard output to a command's results."""

import sys


def say(message: object, end: str = "\n") -> None:
    print(message, end=end, file=sys.stderr, flush=True)


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(question: str) -> str | None:
    """None if nobody is there to answer."""
    if not is_attended():
        return None
    say(question, end=" ")
    answer = sys.stdin.readline()
    return answer.strip() if answer else None


def confirm(question: str, usual: bool) -> bool:
    """Enter gives the usual answer. With nobody there, it is no."""
    answers = {"": usual, "y": True, "yes": True, "n": False, "no": False}
    while (answer := ask(f"{question} {'[Y/n]' if usual else '[y/N]'}")) is not None:
        if answer.lower() in answers:
            return answers[answer.lower()]
    return False
