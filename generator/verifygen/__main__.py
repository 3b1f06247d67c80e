import atexit
import gc


def run() -> None:
    # A short run is mostly imports. Searching those for garbage, then and at exit, takes a tenth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from verifygen.cli import main
    from verifygen.runtime.host import HOST
    from verifygen.streams import wait_for_slow_readers

    HOST.prepare_process()
    wait_for_slow_readers()
    main(prog_name="verifygen")


if __name__ == "__main__":
    run()
