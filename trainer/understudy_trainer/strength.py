"""How much of what was learned is kept.

A small archive is soon learned by heart. Scaling the adapter down afterwards predicts unseen replies better than
stopping early or learning more slowly does.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from peft import PeftModel
from peft.tuners.lora import LoraLayer

from .device import Device
from .errors import UserError
from .loss import mean_loss
from .rows import Row
from .weights import load_model

STRENGTHS = (1.0, 0.75, 0.5)


@dataclass(frozen=True)
class Adapter:
    folder: Path
    strength: float

    def onto(self, model: Any) -> Any:
        adapted = PeftModel.from_pretrained(model, self.folder, torch_device="cpu")
        for layer in adapted.modules():
            if isinstance(layer, LoraLayer):
                layer.scale_layer(self.strength)
        return adapted


def best_adapter(base: Path, folders: list[Path], valid: list[Row], device: Device) -> tuple[Adapter, float, float]:
    """With its loss on `valid`, and the base's."""
    model = load_model(base, device.dtype).to(device.name)
    untuned = mean_loss(model, valid)
    best, least = None, untuned
    for adapter in (Adapter(folder, strength) for folder in folders for strength in STRENGTHS):
        adapted = adapter.onto(model)
        loss = mean_loss(adapted, valid)
        model = adapted.unload()
        if loss < least:
            best, least = adapter, loss
    if not best:
        raise UserError(
            "Training never did better than the base model on the validation replies, so no model was written. "
            "Import more messages, or try a lower --learning-rate."
        )
    return best, least, untuned
