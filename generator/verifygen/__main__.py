import atexit
import gc


def run() -> None:
    # A short run is mostly imports. Searching those for garbage, then and at exit, takes a tenth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from verifygen.cli import main
    from verifygen.runtime.host import HOST

    HOST.prepare_process()
    main(prog_name="verifygen")


if __name__ == "__main__":
    run()
