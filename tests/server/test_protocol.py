import json
import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from privacy_guard.browser import protocol
from privacy_guard.store.pairings import pairing_id

quick = settings(max_examples=200, derandomize=True, database=None, deadline=None)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
photo = st.fixed_dictionaries({"name": st.text(), "size": st.integers() | anything})
nearly_requests = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["check", "cancel", "hello"]),
        "id": st.integers() | anything,
        "site": st.text() | anything,
        "photos": st.lists(photo, max_size=3) | anything,
    }
)


@quick
@given(st.binary() | st.text() | (anything | nearly_requests).map(json.dumps))
def test_a_frame_is_a_sound_request_or_is_refused(frame):
    try:
        request = protocol.parse(protocol.REQUEST, frame)
    except protocol.RefusedError as refusal:
        assert len(refusal.reason.encode()) <= 123, "too long for a close frame"
    else:
        assert type(request.id) is int
        assert all(type(p.size) is int and p.size >= 0 for p in getattr(request, "photos", ()))


@quick
@given(st.text(max_size=200), st.text(max_size=200))
def test_any_name_stays_as_it_is(name, site):
    message = {"type": "check", "id": 0, "site": site, "photos": [{"name": name, "size": 1}]}
    request = protocol.parse(protocol.REQUEST, json.dumps(message))
    assert (request.photos[0].name, request.site) == (name, site)


def test_the_documented_examples_are_right():
    page = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    frames = re.findall(r"^(?:→|←) (\{.*?\})$", page, re.MULTILINE | re.DOTALL)
    examples = {json.loads(frame)["type"]: frame for frame in frames}
    secret = bytes(range(20))
    assert protocol.pairing_code(27461, secret) in page

    hello = protocol.parse(protocol.HELLO, examples["hello"])
    challenge = json.loads(examples["challenge"])
    session = (27461, hello.nonce, challenge["nonce"])
    assert hello.pairing == pairing_id(secret)
    assert challenge["proof"] == protocol.proof(secret, "app", *session)
    answer = protocol.parse(protocol.PROOF, examples["proof"])
    assert answer.proof == protocol.proof(secret, "browser", *session)
    for kind in ["check", "cancel"]:
        assert protocol.parse(protocol.REQUEST, examples[kind]).type == kind
