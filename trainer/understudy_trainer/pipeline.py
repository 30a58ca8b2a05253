"""From the dataset to the finished model."""

import json
import random
import shutil
from argparse import Namespace
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, PreTrainedTokenizerBase

from .chat_format import ChatFormat, read_chat_format
from .checkpoints import Checkpoints, fingerprint
from .device import Device, pick_device
from .encoder import read_encoder
from .errors import UserError
from .export import export_weights, modelfile
from .fit import SEED, fit, recipe_for, steps_to_try, validation_losses
from .quantise import MOST_COST, Kind, cost_of_four_bits
from .rows import Row, count_labels, count_tokens, read_rows
from .strength import Adapter, best_adapter
from .weights import load_model
from .write_gguf import why_no_gguf, write_gguf

MOST_VALIDATION_ROWS = 16


@dataclass(frozen=True)
class Base:
    folder: Path
    config: Any
    tokenizer: PreTrainedTokenizerBase
    chat: ChatFormat
    encoder: Tokenizer

    def manner(self, is_tuned: bool) -> dict[str, str]:
        """How the service is to prompt it: see src/models/gguf/manner.ts."""
        untuned = "base" if self.chat.is_log else "prompted"
        return {"style": "conversation" if is_tuned else untuned, "format": "log" if self.chat.is_log else "chat"}

    def write_gguf(self, weights: Path, path: Path, is_tuned: bool, bits: Kind = Kind.Q8_0) -> None:
        write_gguf(load_model(weights, torch.float16), self.chat, self.encoder, self.manner(is_tuned), bits, path)


def open_base(folder: Path) -> Base:
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    return Base(folder, config, tokenizer, read_chat_format(tokenizer), read_encoder(folder, config))


def run(folder: Path, options: Namespace) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device, base = pick_device(options.device), open_base(folder)
    adapter, valid, report = train(base, device, options) if options.epochs > 0 else (None, [], {"steps": 0})

    # The last model stays until the new one is whole.
    model, draft = options.out / "model", options.out / "model.partial"
    shutil.rmtree(draft, ignore_errors=True)
    export_weights(folder, adapter, base.encoder, draft)
    if reason := why_no_gguf(base.config, base.encoder):
        print(f"No GGUF file is written for this base, since {reason}. Ollama can still serve it.")
    else:
        bits = choose_bits(draft, valid, device)
        base.write_gguf(draft, draft / "model.gguf", bool(adapter), bits)
        report["quantisation"] = bits.name
        if options.untuned:
            base.write_gguf(folder, options.untuned, is_tuned=False)
    source = "." if reason else "./model.gguf"
    (draft / "Modelfile").write_text(modelfile(base.chat, source), encoding="utf-8", newline="\n")
    shutil.rmtree(model, ignore_errors=True)
    draft.rename(model)
    report = {"base": options.base, **base.manner(bool(adapter)), **report}
    (options.out / "report.json").write_text(json.dumps(report, indent=2))


def train(base: Base, device: Device, options: Namespace) -> tuple[Adapter, list[Row], dict[str, Any]]:
    """Gives the best adapter, the rows that it was chosen on, and the run's figures."""
    rows, valid = (read_rows(options.data / name, base.chat, base.encoder) for name in ("train.jsonl", "valid.jsonl"))
    valid = random.Random(SEED).sample(valid, min(len(valid), MOST_VALIDATION_ROWS))
    if not rows or not valid:
        raise UserError("There are too few conversations to train on some and hold others out. Import more messages.")

    recipe = recipe_for(len(rows), base.config.get_text_config().hidden_size, options.epochs, options.learning_rate)
    print(
        f"Training on {device.name} in {'bfloat16' if device.bfloat16 else 'float32'}: "
        f"{len(rows):,} rows of {count_tokens(rows):,} tokens, {count_labels(rows):,} of them yours."
    )
    run_id = fingerprint(base.folder, rows, valid, asdict(recipe), device.rows_at_once)
    checkpoints = Checkpoints(options.out / "checkpoints", run_id)
    state = fit(base.folder, base.tokenizer, rows, valid, recipe, device, checkpoints, options.trial_calls)
    losses = validation_losses(state)
    steps = {checkpoints.at(step): step for step in steps_to_try(losses)}
    adapter, loss, untuned = best_adapter(base.folder, list(steps), valid, device)
    print(
        f"Merging step {steps[adapter.folder]} at {adapter.strength:.0%} of its strength, "
        f"which had the lowest validation loss: {loss:.3f}, down from {untuned:.3f}."
    )
    report = {
        "device": device.name,
        **asdict(recipe),
        "rows": len(rows),
        "tokens": count_tokens(rows),
        "learned_tokens": count_labels(rows),
        "steps": state.max_steps,
        "best_step": steps[adapter.folder],
        "strength": adapter.strength,
        "validation_rows": len(valid),
        "validation_loss": losses,
    }
    return adapter, valid, report


def choose_bits(weights: Path, valid: list[Row], device: Device) -> Kind:
    """With no replies to measure the cost on, it takes the safe side."""
    if not valid:
        return Kind.Q8_0
    cost = cost_of_four_bits(weights, valid, device)
    is_cheap = cost < MOST_COST
    print(f"At 4 bits the validation loss changes by {cost:+.1%}, so the GGUF file has {4 if is_cheap else 8} bits.")
    return Kind.Q4_0 if is_cheap else Kind.Q8_0
