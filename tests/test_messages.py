"""Codes and their wording stay in step."""

import ast
import pickle
import string
from pathlib import Path

import pytest

import privacy_guard
from privacy_guard.errors import GuardError, SetupNeededError, ToolError
from privacy_guard.messages import Message
from privacy_guard.messages.details import DETAILS
from privacy_guard.messages.faults import FAULTS

PACKAGE = Path(privacy_guard.__file__).parent
FILES = [path for path in PACKAGE.rglob("*.py") if path.parent.name != "messages"]
NODES = [node for path in FILES for node in ast.walk(ast.parse(path.read_bytes()))]
MAKERS = {"Message", "GuardError", "UnreadableError", "SetupNeededError"}
WORDS = DETAILS | FAULTS


def test_each_code_is_worded_and_gets_its_arguments():
    calls = [n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MAKERS]
    assert len(calls) > 80
    for call in calls:
        code = call.args[0]
        assert not isinstance(code, ast.JoinedStr), ast.unparse(call)
        if isinstance(code, ast.Constant):
            fields = {field for _, field, *_ in string.Formatter().parse(WORDS[code.value])}
            assert {keyword.arg for keyword in call.keywords} == fields - {None}, code.value


def test_no_wording_is_left_over_or_given_twice():
    named = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert set(WORDS) <= named
    assert not DETAILS.keys() & FAULTS.keys()


def test_no_two_modules_share_a_name():
    """A command's module is named after its command, and so is left out."""
    names = [p.stem for p in FILES if p.stem != "__init__" and p.parent.name != "cli"]
    assert {name for name in names if names.count(name) > 1} == set()


@pytest.mark.parametrize(
    "error",
    [
        SetupNeededError("model_damaged", model="SigLIP 2"),
        GuardError("copy_not_saved", folder=Path("{x}\nb"), cause=OSError(28, "No space")),
        ToolError("It failed.", "Try again."),
    ],
)
def test_errors_and_messages_pass_between_processes(error):
    back = pickle.loads(pickle.dumps(error))
    assert (type(back), str(back), vars(back)) == (type(error), str(error), vars(error))
    assert back.message.arguments == error.message.arguments
    assert str(error) == f"{error.title} {error.remedy}"


def test_an_argument_is_never_read_as_a_template():
    message = Message("near_town", town="{town}\n{0}")
    assert (message, message.remedy) == ("near {town}\n{0}", "")
