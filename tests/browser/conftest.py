"""Real Chromium on built sites, opened from disk and from a server under a sub-path."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser_tabs import Tabs
from filelock import FileLock
from playwright.sync_api import sync_playwright

from support import ROOT, cli, need, spawn

PHONE = {"width": 360, "height": 740}
# The first has no window to draw around a page, so it opens one in a third of the time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# No page lives long enough to repay optimising its scripts, or a process for graphics.
FRUGAL = ["--js-flags=--no-opt,--no-maglev", "--disable-gpu", "--in-process-gpu"]
VIOLATIONS = """axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
    violations.map(({id, nodes}) => [id, nodes[0].html.slice(0, 200)]))"""


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    need(path, "chromium on PATH", "install it, as with `sudo apt install chromium-headless-shell`")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FRUGAL)


@pytest.fixture(scope="session")
def node_file():
    """The path of a file in node_modules."""

    def find(name):
        path = ROOT / "node_modules" / name
        return need(path.exists() and path, name, "install Node.js and run `npm ci`")

    return find


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def hosting(tmp_path_factory):
    """A folder, and the URL of a server for it."""
    folder = tmp_path_factory.mktemp("www")
    handler = functools.partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def blog(tmp_path_factory, worker_id):
    """The blog's output folder, and what its build printed. One worker builds it for all."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    output, log = shared / "blog", shared / "blog.log"
    with FileLock(shared / "blog.lock"):
        if not log.exists():
            result = spawn("build", "--site", ROOT, "--output", output)
            assert result.returncode == 0, result.stderr.decode()
            log.write_bytes(result.stderr)
    return output, log.read_text("utf-8")


@pytest.fixture(scope="session")
def publish(request, hosting):
    """Build a site for "file" or "server", once. Gives the output folder and its URL."""
    folder, address = hosting

    @functools.cache
    def build(root, where):
        name = f"{abs(hash(root))}/{where}/"
        if (root, where) == (ROOT, "file"):
            output, _ = request.getfixturevalue("blog")
        else:
            output, flags = folder / name, [] if where == "file" else ["--base-url", address + name]
            result = cli("build", "--site", root, "--output", output, *flags)
            assert result.status == 0, result.err
        return output, f"{output.as_uri()}/" if where == "file" else address + name

    return build


@pytest.fixture(params=["file", pytest.param("server", marks=pytest.mark.slow)])
def where(request):
    return request.param


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(request, tabs, publish, where):
    """Open a page of the blog, or of the site at `root`, on a phone: `visit("posts/x/?a=1")`.

    Options go to Playwright's `new_context`. A console error or a request that leaves the site
    fails the test.
    """
    taken, failed = [], request.session.testsfailed

    def open_page(path, root=ROOT, **options):
        _, base = publish(root, where)
        taken.append(tab := tabs.take(base, **{"viewport": PHONE, **options}))
        folder, mark, query = path.partition("?")
        index = "index.html" if where == "file" and not folder.endswith(".html") else ""
        tab.page.goto(base + folder + index + mark + query)
        return tab.page

    yield open_page
    for tab in taken:
        tabs.give_back(tab, has_passed=request.session.testsfailed == failed)
    assert [fault for tab in taken for fault in tab.faults] == []


@pytest.fixture(scope="session")
def download():
    """Click a link or button. Gives the name and text of the file that is saved."""

    def save(control):
        with control.page.expect_download() as saved:
            control.click()
        return saved.value.suggested_filename, saved.value.path().read_bytes().decode()

    return save


@pytest.fixture
def audit(request, node_file):
    """Assert that a page, as it stands, doesn't scroll sideways and passes axe-core.

    axe is slow, so a quick test from disk leaves it to its slow twin, which uses a server.
    """
    marks = [*request.node.iter_markers()]
    has_one_place = any(mark.name == "parametrize" and mark.args[0] == "where" for mark in marks)
    is_slow = any(mark.name == "slow" for mark in marks)
    has_slow_twin = "where" in request.fixturenames and not (has_one_place or is_slow)

    def check(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        if has_slow_twin:
            return
        if not page.evaluate("'axe' in window"):
            page.evaluate(node_file("axe-core/axe.min.js").read_text("utf-8"))
        assert page.evaluate(VIOLATIONS) == []

    return check
