"""Runs one program after another in one interpreter, each as if it were the first."""

import atexit
import builtins
import contextlib
import gc
import json
import linecache
import os
import shutil
import sys
import traceback
import types
from collections.abc import Iterator

INPUT = "/judge/input"
PROGRAM = "/judge/main.py"
FOLDER = "/home/program"
SHOWN_FRAMES = 6

# A program may close its streams.
_OUTPUT, _ERRORS = os.dup(1), os.dup(2)
os.remove("/dev/stdin")
os.symlink(INPUT, "/dev/stdin")
# The collection after each run then looks only at what that run has made.
gc.freeze()


def run(is_watched: bool) -> str:
    """Returns the program's crash as JSON, which is null if there was none."""
    crash = None
    with _fresh_interpreter(), _fresh_streams(is_watched):
        program = types.ModuleType("__main__")
        program.__file__ = PROGRAM
        sys.modules["__main__"] = program
        try:
            with open(PROGRAM, encoding="utf-8") as file:
                code = compile(file.read(), PROGRAM, "exec", dont_inherit=True)
            exec(code, vars(program))  # noqa: S102
        except SystemExit as ending:
            crash = _describe(ending) if ending.code else None
        except BaseException as error:  # noqa: BLE001
            crash = _describe(error)
        atexit._run_exitfuncs()
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        # This closes, and so flushes, the files that the program has left open.
        vars(program).clear()
    return json.dumps(crash)


@contextlib.contextmanager
def _fresh_interpreter() -> Iterator[None]:
    os.chdir("/")
    shutil.rmtree(FOLDER, ignore_errors=True)
    os.mkdir(FOLDER)
    os.chdir(FOLDER)
    linecache.clearcache()
    sys.argv = ["main.py"]
    sys.setrecursionlimit(1000)
    sys.set_int_max_str_digits(4300)
    gc.enable()
    # These hold on to the streams of the run that imported them.
    for name in ("fileinput", "logging"):
        sys.modules.pop(name, None)
    if random := sys.modules.get("random"):
        random.seed()
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.Context())
    own_main = sys.modules["__main__"]
    saved = [(vars(module), vars(module).copy()) for module in (builtins, sys)]
    try:
        yield
    finally:
        for attributes, before in saved:
            attributes.update(before)
            for added in attributes.keys() - before.keys():
                del attributes[added]
        sys.modules["__main__"] = own_main
        gc.collect()


@contextlib.contextmanager
def _fresh_streams(is_watched: bool) -> Iterator[None]:
    """The input is a real file, as under `python main.py < input`, since fast readers ask for its size."""
    os.dup2(_OUTPUT, 1)
    os.dup2(_ERRORS, 2)
    descriptor = os.open(INPUT, os.O_RDONLY)
    if descriptor != 0:
        os.dup2(descriptor, 0)
        os.close(descriptor)
    by_line = 1
    # A program that has closed one of these has flushed it too.
    with (
        contextlib.suppress(OSError, ValueError),
        open(0, encoding="utf-8", errors="surrogateescape", closefd=False) as stdin,
        open(1, "w", by_line if is_watched else -1, "utf-8", "surrogateescape", closefd=False) as stdout,
        open(2, "w", by_line, "utf-8", "backslashreplace", closefd=False) as stderr,
    ):
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        vars(sys).update(streams | {f"__{name}__": stream for name, stream in streams.items()})
        yield


def _describe(error: BaseException) -> dict[str, object]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__, -100) if frame.filename == PROGRAM]
    line = frames[-1].lineno if frames else None
    if isinstance(error, SyntaxError) and error.filename == PROGRAM:
        line = error.lineno
    # With its traceback, Python can suggest the name that was meant.
    cause = list(traceback.TracebackException.from_exception(error, limit=0).format_exception_only())
    return {
        "name": type(error).__name__,
        "message": cause[-1].strip()[:500],
        "line": line,
        "traceback": "".join(traceback.format_list(frames[-SHOWN_FRAMES:]) + cause).replace(PROGRAM, "main.py")[:4000],
    }
