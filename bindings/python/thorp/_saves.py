"""Unpacks a compressed save that is already in memory."""
from __future__ import annotations

import ctypes

from . import raw
from ._calls import deferring_interrupt, guarded, raising_failures
from ._errors import must

_ZSTD_FRAME = b"\x28\xb5\x2f\xfd"


def unpack(save: bytes) -> bytes:
    if not save.startswith(_ZSTD_FRAME):
        return save
    # The engine frees what it is given, so the blocks come from an allocator of ours.
    blocks: dict[int, ctypes.Array[ctypes.c_char]] = {}

    def resize(_: object, address: int | None, size: int) -> int | None:
        block = ctypes.create_string_buffer(size)
        if address:
            former = blocks.pop(address)
            ctypes.memmove(block, former, min(size, len(former)))
        if not size:
            return None
        blocks[ctypes.addressof(block)] = block
        return ctypes.addressof(block)

    start = resize(None, None, len(save) + 1) or 0
    ctypes.memmove(start, save, len(save))
    content = raw.Bytes(start, len(save), raw.Allocator(raw.AllocatorResize(guarded(resize, None))))
    with deferring_interrupt(), raising_failures():
        must(raw.save_decompress, content)
    return ctypes.string_at(content.data, content.size)
