"""The exhibits that window a listing: dyck, lattice, stepping and nondecreasing."""

from math import comb
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from generator.puzzles import dyck, stepping

from support import cli, data

LISTINGS = {
    "dyck n=5": "words",
    "lattice rows=3 columns=4 cross=true diagonal=true": "paths",
    "stepping low=100 high=999": "numbers",
    "nondecreasing first=40": "numbers",
    "nondecreasing low=95 high=150": "numbers",
}
EDGES = [
    "dyck n=0",
    "dyck n=1 show=one",
    "dyck n=3 start=6",
    "dyck n=101 show=one",
    "dyck n=100 start=10^30 limit=2",
    "lattice rows=1",
    "lattice rows=1 columns=5 diagonal=true",
    "lattice rows=3 columns=2",
    "lattice rows=3 start=9",
    "lattice rows=60 cross=true diagonal=true start=10^30 limit=2",
    "lattice rows=30 show=table",
    "stepping low=0 high=0",
    "stepping low=13 high=20 show=one",
    "stepping low=1 high=10^100 start=10^20 limit=2",
    "stepping low=10^30 high=10^31 show=table",
    "nondecreasing first=1",
    "nondecreasing low=20 high=21",
    "nondecreasing low=5 first=10^100 show=one",
    "nondecreasing low=10^30 high=10^2000 limit=2",
    "nondecreasing first=5 start=9",
    "nondecreasing first=10^100 start=10^15 limit=2",
]


def output(request, form):
    result = cli("run", *request.split(), "--format", form)
    assert result.status == 0, result.err
    return result.out


def page(request):
    return BeautifulSoup(output(request, "html"), "html.parser")


@pytest.mark.parametrize(("asked", "field"), LISTINGS.items())
def test_start_and_limit_move_the_window(asked, field):
    whole = data(*asked.split())
    total = whole["count"]
    assert total == len(whole[field])
    for start in (1, 7, total - 1, total + 1):
        part = data(*asked.split(), f"start={start}", "limit=3")
        assert (part["count"], part[field]) == (total, whole[field][start - 1 : start + 2])
    assert output(f"{asked} start=2 limit=3", "text").endswith(f" 2 to 4 of {total}.\n")
    assert f" 2 to 4 of {total}" in page(f"{asked} start=2 limit=3").text
    assert len(page(asked).select(".sheet li")) == total


@pytest.mark.parametrize(
    ("asked", "command"),
    [
        ("dyck n=4", "dyck 4"),
        ("lattice rows=2 columns=4 diagonal=true", "lattice --diag 2 4"),
        ("lattice rows=5 show=table", "lattice --count 5"),
        ("stepping low=100 high=999", "stepping 100 999"),
        ("nondecreasing first=100", "nondecreasing 100"),
    ],
)
def test_text_is_what_the_command_prints(asked, command):
    assert output(asked, "text").rstrip("\n") == cli(*command.split()).out.rstrip("\n")


@pytest.mark.parametrize("asked", [*LISTINGS, *EDGES])
@pytest.mark.slow
def test_every_form_is_drawn(asked):
    assert page(asked).select_one(".series .caption").text.strip()
    assert ElementTree.fromstring(output(asked, "svg")).findtext("{*}title")
    assert output(asked, "text") and output(asked, "csv")


def test_can_jump_to_a_far_dyck_word():
    found = data("dyck", "n=100", "start=10^30", "limit=1")
    assert found["count"] == str(comb(200, 100) // 101)
    assert found["words"] == [dyck.nth(100, 10**30 - 1)]


def test_a_window_on_long_items_closes_early():
    found = data("dyck", "n=20000", "limit=20000")
    assert found["end"] == len(found["words"]) == 50


def test_a_big_grid_has_its_count_and_a_window_on_its_table():
    found = data("lattice", "rows=1000", "columns=1500", "cross=true")
    assert found["count"] == str(comb(999 + 1499, 999))
    assert len(found["table"]["counts"]) == 20
    table = data("lattice", "rows=99", "cross=true", "show=table", "start=11", "limit=2")["table"]
    assert table["rows"] == table["columns"] == [11, 12]
    assert table["counts"] == [[comb(r + c, r) for c in (10, 11)] for r in (10, 11)]


def test_the_table_lights_the_path():
    lit = page("lattice rows=4 start=5").select("td.on")
    assert [cell.text for cell in lit] == ["1", "1", "1", "2", "2", "5", "5"]


def test_the_stepping_table_counts_only_the_range():
    found = [str(n) for n in range(50, 4400) if stepping.is_stepping(n)]
    for row in data("stepping", "low=50", "high=4399")["table"]:
        firsts = [number[0] for number in found if len(number) == row["digits"]]
        assert row["counts"] == [firsts.count(digit) for digit in "123456789"]


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0, 99), (20, 21), (100, 999), (1230, 4567)])
def test_a_range_of_numbers_in_order(low, high):
    expected = [n for n in range(low, high + 1) if sorted(str(n)) == list(str(n))]
    found = data("nondecreasing", f"low={low}", f"high={high}")
    assert (found["count"], found["numbers"]) == (len(expected), expected)
    assert found["last"] == max(expected, default=None)


def test_the_last_number_in_order_is_described_at_any_size():
    assert data("nondecreasing", "first=1000")["last"] == 12999
    far = data("nondecreasing", "first=10^100", "limit=1")
    assert far["last"] is None
    assert comb(far["digits"] + 8, 9) < 10**100 <= comb(far["digits"] + 9, 9)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("dyck n=-1", "from 0 to 100,000"),
        ("dyck n=12 limit=20001", "20,000"),
        ("lattice rows=0", "from 1 to 20,000"),
        ("lattice rows=2000 start=2", "limit of 1,000,000 points"),
        ("lattice rows=2000 start=1500 show=table", "limit of 1,000,000 points"),
        ("stepping low=5 high=4", '"low" is above "high"'),
        ("nondecreasing low=5 high=4", '"low" is above "high"'),
        ("nondecreasing low=5", "give either"),
        ("nondecreasing first=5 high=9", "give either"),
        ("nondecreasing first=10^101", "limit of 10^100"),
        ("nondecreasing first=10^100 start=10^99", "limit of 20,000"),
    ],
)
def test_errors_on_parameters_past_a_limit(asked, message):
    result = cli("run", *asked.split())
    assert result.status in (1, 2) and message in result.err
