"""Chromium's tabs, each with storage of its own. A new one costs as much as a short test does."""

from unittest.mock import Mock

# What these do to a tab can't be wiped, so it is not used again.
LASTING = {
    "page": ("add_init_script", "close", "emulate_media", "on", "route", "set_viewport_size"),
    "context": ("add_init_script", "grant_permissions", "new_page", "on", "route", "set_offline"),
    "clock": ("install", "set_fixed_time", "set_system_time"),
}
# The page may save nothing as it closes. Its address changes, or the next visit could be a reload.
WIPE = """() => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    Storage.prototype.setItem = () => {};
    history.replaceState(null, "", "?wiped");
}"""


class Tab:
    """Its `faults` are the console's errors, and the requests for anything not under `base`."""

    def __init__(self, browser, options):
        self.options, self.base, self.faults = options, "", []
        self.page = page = browser.new_context(**options).new_page()
        page.on("console", lambda note: note.type == "error" and self.faults.append(note.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", self._check)
        self.spies = []
        for kind, owner in {"page": page, "context": page.context, "clock": page.clock}.items():
            for name in LASTING[kind]:
                self.spies.append(spy := Mock(wraps=getattr(owner, name)))
                setattr(owner, name, spy)

    def _check(self, request):
        if not request.url.startswith((self.base, "data:", "blob:")):
            self.faults.append(request.url)


class Tabs:
    """It keeps one spare tab for each set of options, which are those of `browser.new_context`."""

    def __init__(self, browser):
        self._browser, self._spare = browser, {}

    def take(self, base, **options):
        tab = self._spare.pop(repr(options), None) or Tab(self._browser, options)
        tab.base, tab.faults = base, []
        tab.page.set_default_timeout(15_000)
        return tab

    def give_back(self, tab, has_passed):
        """A test that failed may have left a key held down, or a script hanging."""
        is_changed = any(spy.called for spy in tab.spies) or not tab.page.url.startswith(tab.base)
        if has_passed and not is_changed and self._spare.setdefault(repr(tab.options), tab) is tab:
            tab.page.mouse.move(0, 0)
            tab.page.evaluate(WIPE)
        else:
            tab.page.context.close()
