"""Failures, in words that name the fix."""

import errno
import re

# CUDA, MPS, the CPU allocator and a failed memory map, in that order. Only CUDA has an exception class for it.
OUT_OF_MEMORY = re.compile(r"out of memory|can't allocate memory|not enough memory|cannot allocate memory", re.I)


class UserError(Exception):
    """A mistake that the person at the terminal can put right."""


def explain(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError) or OUT_OF_MEMORY.search(str(error)):
        return (
            "Training ran out of memory. Close other programs and run the same command to go on, "
            "or choose a smaller model, such as --base HuggingFaceTB/SmolLM2-360M. "
            "If it was the graphics card's memory, --device cpu also works, slowly."
        )
    if getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error):
        return "The disk is full. Free some space and run the same command to go on."
    return f"Training failed ({type(error).__name__}): {first_line(error)}"


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
