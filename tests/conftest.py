import os


def pytest_xdist_auto_num_workers():
    """More than there are cores, since many tests spend their time waiting for a timeout or a signal."""
    return (os.cpu_count() or 1) + 2
