"""Makes Python in a browser do what programs expect of CPython on a 64-bit computer."""

import builtins
import functools
import importlib.util
import os
import sys
import threading
import types
from typing import Any, NoReturn


def apply() -> None:
    _replace(builtins, input=_input)
    _replace(os, _exit=_exit)
    # Programs take it for infinity, and here it would be 2**31 - 1.
    _replace(sys, maxsize=2**63 - 1)
    _cache_without_the_browsers_stack()
    _run_threads_at_their_start()
    _accept_resource_limits()


def _replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        setattr(owner, name, value)


def _input(prompt: object = "", /) -> str:
    """A prompt is for a person at a keyboard, and is no part of the answer."""
    line: str = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _exit(status: int) -> NoReturn:
    raise SystemExit(status)


def _cache_without_the_browsers_stack() -> None:
    """The cache that is written in C fills the browser's stack at a depth of 400. The one in Python needs none of it."""
    spec = importlib.util.find_spec("functools")
    assert spec is not None and spec.loader is not None
    plain: Any = importlib.util.module_from_spec(spec)
    in_c = sys.modules["_functools"]
    sys.modules["_functools"] = types.ModuleType("_functools")
    spec.loader.exec_module(plain)
    sys.modules["_functools"] = in_c
    _replace(functools, _lru_cache_wrapper=plain._lru_cache_wrapper)

    # That cache takes a frame of its own for each call, which must not count against the program's limit.
    set_limit = sys.setrecursionlimit
    get_limit = sys.getrecursionlimit
    _replace(
        sys,
        setrecursionlimit=lambda limit: set_limit(min(2 * limit, 2**31 - 1)),
        getrecursionlimit=lambda: get_limit() // 2,
    )


def _run_threads_at_their_start() -> None:
    """No thread can start here. Contest programs start one only to get a deep stack, which they have without it."""

    def start(thread: threading.Thread) -> None:
        try:
            thread.run()
        except SystemExit:
            pass

    _replace(threading.Thread, start=start, join=lambda thread, timeout=None: None)
    _replace(threading, stack_size=lambda size=0: 0)


def _accept_resource_limits() -> None:
    """Contest programs raise their stack's limit with this module, which is missing here."""
    resource = types.ModuleType("resource")
    _replace(resource, RLIMIT_STACK=3, RLIMIT_AS=9, RLIM_INFINITY=-1)
    _replace(resource, setrlimit=lambda kind, limits: None, getrlimit=lambda kind: (-1, -1))
    sys.modules["resource"] = resource
