import os
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_user_data(tmp_path_factory):
    """The tests must not make, or use, the real seed of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("user-data")))
        patch.setenv("OPENBLAS_NUM_THREADS", os.environ.get("OPENBLAS_NUM_THREADS", "1"))
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_not_ignored():
    """A shell's background job ignores it, and so would every command that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
