import os

import pytest
from hypothesis import HealthCheck, settings

from support import Site

# These use resource limits, signals and terminals.
collect_ignore = (
    [] if os.name == "posix" else ["test_limits.py", "site/test_publish.py", "cache/test_cache.py"]
)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")
