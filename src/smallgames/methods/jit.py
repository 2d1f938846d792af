"""The one way to compile a kernel.

Numba's own cache watches only a function's own file, raises where nothing is writable, and lets two kinds
of processor overwrite each other. This decorator caches in a user folder that is named by the processor and
by all the source that a kernel can call, or not at all.
"""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import numba
from llvmlite import binding
from numba.core.codegen import get_host_cpu_features
from platformdirs import user_cache_path

from smallgames.methods.digests import code, digest

F = TypeVar("F", bound=Callable[..., object])


def _processor() -> str:
    """Name the processor that Numba compiles for."""
    name = numba.config.CPU_NAME or binding.get_host_cpu_name()
    features = get_host_cpu_features() if numba.config.CPU_FEATURES is None else numba.config.CPU_FEATURES
    return digest(binding.get_process_triple(), name, features)


@cache
def _cache_folder(*sources: str) -> Path | None:
    try:
        folder = user_cache_path("smallgames") / "kernels" / _processor() / code(*sources)
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _folder_for(module: str) -> Path | None:
    match module.split("."):
        case ["smallgames", "games", game, *_]:
            return _cache_folder("methods", f"games/{game}")
        case ["smallgames", "methods", *_]:
            return _cache_folder("methods")
        case _:
            return None


def kernel(function: F) -> F:
    """Compile on first call. It may use only what is in `methods/` and in its own game's folder."""
    folder = _folder_for(function.__module__)
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast(F, numba.njit(cache=folder is not None, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = before


def inline(function: F) -> F:
    """Mark a small piece of a kernel, to be compiled into each caller."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))
