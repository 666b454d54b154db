"""What the four listing commands share: they stream, and they refuse in one line."""

import os
import subprocess

import pytest

from support import COMMAND, cli


@pytest.mark.parametrize(
    ("args", "opening"),
    [
        ("dyck 30", "0" * 30 + "1" * 30 + "\n"),
        ("dyck 2000", "0" * 2000 + "1" * 2000 + "\n"),
        ("lattice --pass --diag 40", "o" + "---o" * 39 + "\n"),
        ("lattice 5000", "o" + "---o" * 4999 + "\n"),
        ("lattice --count 5000", "1\t" * 4999 + "1\n"),
        (f"stepping 1 {10**100} --inline", "1, 2, 3"),
        (f"stepping {10**99} {10**100}", "10" * 50 + "\n"),
        ("nondecreasing", "0\n1\n"),
        (f"nondecreasing {10**30}", "0\n1\n"),
    ],
    ids=lambda value: value[:24],
)
def test_streams_until_the_pipe_closes(args, opening):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    with subprocess.Popen([*COMMAND, *args.split()], env=env, text=True, **pipes) as process:
        assert process.stdout.read(len(opening)) == opening
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("dyck -1", "from 0 to 1000000"),
        ("dyck four", "from 0 to 1000000"),
        ("dyck 1000000 --count", "from 0 to 100000"),
        ("dyck 3 --nth 6", "from 1 to 5"),
        ("lattice 0", "from 1 to 100000"),
        ("lattice 3 -2", "from 1 to 100000"),
        ("lattice 3 --nth 3", "from 1 to 2"),
        ("lattice 3 2 --nth 1", "no path"),
        ("lattice 5000 --nth 2", "from 1 to 1000000"),
        ("stepping 999 100", "from 0 to TO, which is 100"),
        ("stepping -5 100", "from 0 up"),
        ("stepping 1 9 --nth 10", "from 1 to 9"),
        ("stepping 13 20 --nth 1", "no number"),
        ("nondecreasing 1.5", "from 0 up"),
        ("nondecreasing 5 --nth 2", "not allowed with"),
        (f"nondecreasing --nth {10**51}", "from 1 to 10^50"),
    ],
)
def test_errors_on_a_bad_argument(args, message):
    status, out, err = cli(*args.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("name", ["dyck", "lattice", "stepping", "nondecreasing"])
def test_the_example_in_the_help_runs(name):
    example = cli(name, "--help").out.partition("example:")[2].split()
    result = cli(*example[1:])
    assert result.status == 0 and result.out
