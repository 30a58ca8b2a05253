"""The loss on the owner's tokens."""

from typing import Any

import torch

from .rows import NO_LOSS, Row, count_labels


def summed_loss(model: Any, input_ids: torch.Tensor, labels: torch.Tensor, **inputs: Any) -> torch.Tensor:
    """Scores the vocabulary only where there is a label. Off CUDA, TRL does so for the friend's turns too."""
    targets = labels[:, 1:]
    labelled = (targets != NO_LOSS).any(dim=0).nonzero().flatten()
    logits = model(input_ids=input_ids, logits_to_keep=labelled, use_cache=False, **inputs).logits
    return torch.nn.functional.cross_entropy(
        logits.flatten(0, 1).float(), targets[:, labelled].flatten(), ignore_index=NO_LOSS, reduction="sum"
    )


def loss_on(model: Any, row: Row) -> torch.Tensor:
    input_ids, labels = (torch.tensor([ids], device=model.device) for ids in (row["input_ids"], row["labels"]))
    return summed_loss(model, input_ids, labels)


@torch.no_grad()
def mean_loss(model: Any, rows: list[Row]) -> float:
    return sum(loss_on(model, row).item() for row in rows) / count_labels(rows)
