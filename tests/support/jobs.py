"""Work for the worker processes, which must be able to import it."""

import time


def wait_for_file(path):
    deadline = time.monotonic() + 30
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
