"""Opens a model's weights."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM


def load_model(folder: Path, dtype: torch.dtype) -> Any:
    """Data only: no code of the model's own is run, and no pickle is read."""
    return AutoModelForCausalLM.from_pretrained(folder, dtype=dtype, use_safetensors=True, trust_remote_code=False)
