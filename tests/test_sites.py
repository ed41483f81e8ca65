import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.sites import site_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" HTTPS://www.Example.org/photos?a=b ", "example.org"),
        ("example.org.", "example.org"),
        ("localhost:8080/x", "localhost:8080"),
        ("bücher.example", "xn--bcher-kva.example"),
        ("http://[::1]:81", "[::1]:81"),
    ],
)
def test_sites_as_people_type_them(typed, name):
    assert site_name(typed) == name


@pytest.mark.parametrize("typed", ["", "two words", "*.example.org", "a..b", "a:port"])
def test_what_is_no_site_is_refused(typed):
    with pytest.raises(ValueError, match="not the address of a site"):
        site_name(typed)


@given(st.text("aw.:/[]1ü@ ", max_size=12))
def test_a_stored_name_reads_back_as_itself(typed):
    try:
        name = site_name(typed)
    except ValueError:
        return
    assert site_name(name) == name
