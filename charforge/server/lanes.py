"""The long-lived threads in which Django runs."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, TypeVar, TypeVarTuple

# Long enough that a busy machine alone makes no call slow: more threads would slow it further.
QUICK_SECONDS = 0.05
# An executor waits for its threads at exit, so none may wait for ever.
_IDLE_SECONDS = 0.5

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
_Call = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


@dataclass
class _Turn:
    """One thread's time as the taker of calls."""

    ends: float = inf


class Lane:
    """One thread takes the calls in order. When a call proves slow, another thread takes over.

    Two quick calls at once would only pass the GIL back and forth. A thread starts when it is
    first needed, and keeps its database connection.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._calls = SimpleQueue[_Call]()
        self._turn = _Turn(ends=-inf)
        self._watching: asyncio.AbstractEventLoop | None = None

    async def run(self, function: Callable[[*Args], Result], *args: *Args) -> Result:
        loop = asyncio.get_running_loop()
        result: asyncio.Future[Result] = loop.create_future()
        self._calls.put((result, function, args))
        if self._watching is not loop:
            self._watch(loop)
        return await result

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        """Runs on the loop, for as long as a call waits."""
        self._watching = None if self._calls.empty() else loop
        if self._watching:
            if monotonic() > self._turn.ends:
                self._turn = _Turn()
                self._threads.submit(self._take_calls, self._turn)
            loop.call_later(QUICK_SECONDS / 2, self._watch, loop)

    def _take_calls(self, turn: _Turn) -> None:
        try:
            with suppress(Empty):
                while self._turn is turn:
                    _make(turn, *self._calls.get(timeout=_IDLE_SECONDS))
        finally:
            turn.ends = -inf


def _make(
    turn: _Turn, result: asyncio.Future[Any], function: Callable[..., Any], args: tuple[Any, ...]
) -> None:
    turn.ends = monotonic() + QUICK_SECONDS
    try:
        outcome = result.set_result, function(*args)
    except BaseException as error:
        outcome = result.set_exception, error
    turn.ends = inf
    result.get_loop().call_soon_threadsafe(_settle, result, *outcome)


def _settle(result: asyncio.Future[Any], settle: Callable[[Any], None], value: object) -> None:
    if not result.cancelled():
        settle(value)
