"""The long-lived threads in which Django runs."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

QUICK_SECONDS = 0.02

Args = TypeVarTuple("Args")
Result = TypeVar("Result")


class Lane:
    """Runs one call at a time, until that one proves slow.

    Two quick ones at once would only pass the GIL back and forth. A thread starts when it is first
    needed, and keeps its database connection.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._turn = asyncio.Lock()

    async def run(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        loop = asyncio.get_running_loop()
        async with self._turn:
            result = loop.run_in_executor(self._threads, function, *args)
            await asyncio.wait([result], timeout=QUICK_SECONDS)
        return await result
