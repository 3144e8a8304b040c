"""What a call leaves in memory."""

import gc
import tracemalloc


def live(kind):
    gc.collect()
    return sum(type(thing) is kind for thing in gc.get_objects())


def bytes_kept_by(call):
    tracemalloc.start()
    try:
        call()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
