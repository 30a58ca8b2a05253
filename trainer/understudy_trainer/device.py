"""Where training runs, and how that hardware is best used."""

from dataclasses import dataclass

import torch

from .errors import UserError


@dataclass(frozen=True)
class Device:
    name: str
    bfloat16: bool
    rows_at_once: int

    @property
    def dtype(self) -> torch.dtype:
        return torch.bfloat16 if self.bfloat16 else torch.float32


def pick_device(wanted: str | None) -> Device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    name = wanted or next(name for name, found in present.items() if found)
    if not present[name]:
        raise UserError(f"PyTorch finds no {name} device here. Leave out --device to use the best one that it finds.")
    if name == "cuda":
        return Device(name, torch.cuda.is_bf16_supported(including_emulation=False), rows_at_once=4)
    # One row at a time needs no padding and the least memory, and is about as fast off a graphics card.
    # A processor without bfloat16 instructions emulates them, far more slowly than it runs float32.
    return Device(name, name == "mps" or bool(torch.cpu.get_capabilities().get("avx512_bf16")), rows_at_once=1)
