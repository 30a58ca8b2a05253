"""How many bits a weight of the GGUF file gets."""

from pathlib import Path

import gguf
import torch

from .device import Device
from .loss import mean_loss
from .rows import Row
from .weights import load_model

Kind = gguf.GGMLQuantizationType
MOST_COST = 0.02


def kind_for(name: str, shape: tuple[int, ...], kind: Kind) -> Kind | None:
    """None for a tensor that stays whole. The embeddings lose most at 4 bits, and are a small part of the work."""
    if len(shape) != 2 or shape[1] % gguf.GGML_QUANT_SIZES[kind][0]:
        return None
    return kind if ".layers." in name else Kind.Q8_0


@torch.no_grad()
def cost_of_four_bits(folder: Path, rows: list[Row], device: Device) -> float:
    """The share by which the loss on `rows` rises."""
    model = load_model(folder, device.dtype).to(device.name)
    whole = mean_loss(model, rows)
    for name, weights in model.named_parameters():
        if kind := kind_for(name, weights.shape, Kind.Q4_0):
            rounded = gguf.dequantize(gguf.quantize(weights.float().cpu().numpy(), kind), kind)
            weights.copy_(torch.from_numpy(rounded))
    return mean_loss(model, rows) / whole - 1
