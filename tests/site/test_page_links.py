"""`rewrite` passes over most tags quickly. It must still find all that a close reading would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.dom import links

NAMES = ["href", "SRC", "id", "Id", "name", "class", "data-href", "data-script", "srcset", "title"]
VALUES = ["a", "/a/b.c#d", "#e", "//f.org/", "https://f.org/", "a&amp;b", "é%20", "", "a b", "id=g"]
attributes = st.builds(
    str.format,
    st.sampled_from([' {}="{}"', ' {}="{}"', ' {}="{}"', " {}='{}'", '\n{} = "{}"']),
    st.sampled_from(NAMES),
    st.sampled_from(VALUES),
)
tags = st.builds(
    lambda name, listed, end: f"<{name}{''.join(listed)}{end}",
    st.sampled_from(["a", "IMG", "h2", "my-tag"]),
    st.lists(attributes, max_size=3),
    st.sampled_from([">", "/>", " >"]),
)


@pytest.mark.slow
@settings(max_examples=500)
@given(st.lists(tags, max_size=3))
def test_a_page_is_read_as_each_of_its_tags_is(starts):
    noted = []
    page = links.rewrite("x".join(starts), "../{}&".format, lambda *note: noted.append(note))
    assert page == "x".join(links.join(links.cut(start), "../{}&".format) for start in starts)
    assert noted == [note for start in starts for note in links.notes(start)]
