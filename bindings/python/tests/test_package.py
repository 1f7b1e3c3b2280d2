"""The examples, and the program."""

import doctest
import inspect
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import widelane

REPOSITORY = Path(__file__).parents[3]
PROGRAM = [sys.executable, "-m", "widelane"]
MODULES = [
    widelane,
    *(
        module
        for name, module in inspect.getmembers(widelane, inspect.ismodule)
        if name in widelane.__all__
    ),
]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_each_module_has_an_example_that_runs(module):
    example = doctest.DocTestParser().get_doctest(module.__doc__, {}, module.__name__, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
    assert all(getattr(module, name).__doc__ for name in module.__all__)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_guides_examples_run(page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (REPOSITORY / page).read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=tmp_path, check=True)


def test_the_program_does_its_job(tmp_path):
    def run(line, data=None):
        return subprocess.run(
            PROGRAM + line.split(), input=data, cwd=tmp_path, capture_output=True, check=False
        )

    sealed = run("encrypt --new-key key", b"no line ending").stdout
    identity = widelane.age.Identity.from_bytes((tmp_path / "key").read_bytes())
    assert run("decrypt -i key", sealed).stdout == b"no line ending"
    assert widelane.age.decrypt(identity, sealed) == b"no line ending"
    assert run("decrypt -i key", sealed[:-1]).returncode == 1
    assert run("nonsense").returncode == 2
    assert run("--version").stdout.split() == [b"widelane", widelane.__version__.encode()]
    backends = json.loads(run("cpu --json").stdout)["backends"]
    assert backends.items() >= widelane.cpu.backends().items()


def test_ctrl_c_stops_the_program_and_leaves_no_file(tmp_path):
    recipient = str(widelane.age.Identity.generate().recipient())
    with subprocess.Popen(
        [*PROGRAM, "encrypt", "-r", recipient, "-o", "out"],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
    ) as program:
        program.stdin.write(bytes(3 << 20))
        program.send_signal(signal.SIGINT)
        assert program.wait() == -signal.SIGINT
    assert list(tmp_path.iterdir()) == []
