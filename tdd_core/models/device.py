"""Where a model runs, and in which arithmetic."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

Item = TypeVar("Item")
Done = TypeVar("Done")


def best_device() -> torch.device:
    """CUDA or Apple's MPS where present, and otherwise the CPU."""
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def has_fast_int8(device: torch.device) -> bool:
    """Whether 8-bit matrix products beat float32 here: on x86 processors from AVX2 on."""
    if device.type != "cpu" or not torch.backends.mkldnn.is_available():
        return False
    return bool(torch.cpu.get_capabilities().get("avx2"))


def int8_weight_limit() -> int:
    """Without VNNI, pairs of products are summed in 16 bits, where 2 * 255 * 127 overflows."""
    features = torch.cpu.get_capabilities()
    return 127 if features.get("avx512_vnni") or features.get("avx_vnni") else 63


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed torch for a block, and give the caller's random state back afterwards."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        yield


def side_by_side(
    work: Callable[[Item], Done], items: Sequence[Item], most: int = 8
) -> Iterator[Done]:
    """`map` with the cores shared out among items, which beats sharing out each small operation."""
    cores = torch.get_num_threads()
    workers = max(1, min(cores, most, len(items)))
    pool = ThreadPoolExecutor(
        workers, initializer=torch.set_num_threads, initargs=(cores // workers,)
    )
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)
