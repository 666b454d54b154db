"""Share work among the cores. Each other process has a cache, and hands back what it adds to it."""

import gc
import os
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.cache.store import Store

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from ctypes import c_bool

T = TypeVar("T")
R = TypeVar("R")

LARGEST_BATCH = 10
MOST_WORKERS = 32


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Maker(ABC, Generic[T, R]):
    """Makes a result for each item, and remembers it. A worker is sent the `settings`."""

    result: ClassVar[type]
    least: ClassVar[int]
    """A worker earns its start-up only with about this many items to make."""
    doing: ClassVar[tuple[str, str]]
    """What a progress bar calls the work, and one item."""

    def __init__(self, cache: Cache, settings: Any = None) -> None:
        self.cache, self.settings = cache, settings

    @abstractmethod
    def key(self, item: T) -> str: ...

    @abstractmethod
    def compute(self, item: T) -> R: ...

    def is_quick(self, item: T) -> bool:
        """Quick items go last, so that no core is left waiting for a slow one."""
        return False

    def make(self, item: T) -> R:
        made: R = self.cache.memo(self.key(item), self.result, lambda: self.compute(item))
        return made

    def prepare(self, item: T) -> None:
        self.make(item)
        gc.collect(0)  # What it left, such as a post's tree, is ten times as slow to free later.


class Workers:
    """None starts until there is enough to do. Close it after use."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self._pool: ProcessPoolExecutor | None = None
        self._closing: c_bool | None = None
        self._helpers = 0
        self._batch = 1

    def make_all(self, maker: Maker[T, R], items: list[T]) -> list[R]:
        """Each item's result. Those that the cache lacks are made now, on every core if many."""
        known: list[R | None] = [self.cache.get(maker.key(item), maker.result) for item in items]
        missing = [index for index, result in enumerate(known) if result is None]
        is_shared = self.is_worthwhile(len(missing), maker.least)
        with progress(len(missing), *maker.doing) as advance:
            if is_shared:  # This only fills the cache.
                queue = sorted((items[index] for index in missing), key=maker.is_quick)
                for _ in self.share(Maker.prepare, queue, maker, maker.settings):
                    advance(1)
            for index in missing:
                known[index] = maker.make(items[index])
                advance(not is_shared)
        return [result for result in known if result is not None]

    def is_worthwhile(self, count: int, least: int) -> bool:
        """Whether to share so many items, if a worker earns its start-up with `least` of them."""
        if not self._pool:
            self._helpers = min(cores(), count // least, MOST_WORKERS) - 1
        # Among few items, one batch of slow ones could keep every other core waiting.
        self._batch = max(1, min(count // 100, LARGEST_BATCH))
        return self._helpers > 0 and count >= 2 * least

    def share(
        self, do: Callable[[Any, T], R], items: list[T], tool: object, *settings: object
    ) -> Iterator[R]:
        """Each `do(tool, item)`, in any order. A worker makes its own tool, from the `settings`.

        Any that a worker fails to give are left out, for the caller to do again and report.
        """
        from concurrent.futures import BrokenExecutor

        batches = deque(items[n : n + self._batch] for n in range(0, len(items), self._batch))
        sent: deque[Future[tuple[list[R], dict[str, bytes]]]] = deque()

        def take() -> list[T]:
            with suppress(IndexError):
                return batches.popleft()
            return []

        def send(last: "Future[Any] | None" = None) -> None:
            """The pool calls this as a batch ends, so a slow item here keeps no worker waiting."""
            if not (last and (last.cancelled() or last.exception())) and (batch := take()):
                with suppress(RuntimeError):  # the pool is closing
                    sent.append(future := pool.submit(_work, do, batch, type(tool), settings))
                    future.add_done_callback(send)

        def collect() -> list[R]:
            results, added = sent.popleft().result()
            self.cache.added.update(added)
            return results

        with suppress(BrokenExecutor, OSError, NotImplementedError), _prompt_threads():
            pool = self._pool = self._pool or self._new_pool()
            for _ in range(2 * self._helpers):
                send()
            while batch := take():
                yield from (do(tool, item) for item in batch)
                while sent and sent[0].done():
                    yield from collect()
            while sent:
                yield from collect()

    def _new_pool(self) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor
        from ctypes import c_bool
        from multiprocessing import RawValue

        # Unlike an Event, this has no lock that a killed worker could leave held.
        self._closing, cache = RawValue(c_bool), self.cache
        shared = (cache.files, cache.store.folder, cache.store.fresh, cache.salt, self._closing)
        return ProcessPoolExecutor(self._helpers, None, _start, shared)

    def close(self) -> None:
        """After a failure, each worker finishes the item in hand and drops the rest."""
        if self._closing is not None:
            self._closing.value = True  # the pool can't cancel the batches that it has queued
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


@contextmanager
def _prompt_threads() -> Iterator[None]:
    """A worker stands idle until one of the pool's threads here has its turn to read the result."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def progress(total: int, doing: str, unit: str) -> Iterator[Callable[[int], object]]:
    if total < 2 or not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would be forked
    with tqdm(total=total, desc=doing, unit=unit, delay=0.5, leave=False) as bar:
        yield bar.update


_cache: Cache
_closing: "c_bool"
_tools: dict[type, Any] = {}


def _start(files: Files, folder: Path | None, fresh: bool, salt: str, closing: "c_bool") -> None:
    import multiprocessing
    import signal
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _cache, _closing
    threading.Thread(target=leave_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    sys.set_int_max_str_digits(0)
    _cache, _closing = Cache(files, Store(folder, fresh), salt), closing


def _work(do: Callable[..., R], batch: list[Any], kind: type, settings: Any) -> tuple[list[R], Any]:
    """The results, and what was added to the cache."""
    _cache.added = {}
    tool = _tools[kind] = _tools.get(kind) or kind(_cache, *settings)
    return [do(tool, item) for item in takewhile(lambda _: not _closing.value, batch)], _cache.added
