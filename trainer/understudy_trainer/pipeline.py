"""From the dataset to the finished model."""

import json
import random
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import transformers
from transformers import AutoConfig, AutoTokenizer

from .chat_format import read_chat_format, read_encoder
from .checkpoints import Checkpoints, fingerprint
from .device import pick_device
from .errors import UserError
from .export import export_model
from .fit import SEED, Recipe, best_step, fit, validation_losses
from .rows import count_labels, read_rows

MOST_VALIDATION_ROWS = 100
# Narrow models need larger steps: this is 0.0003 for a model 2,048 wide.
LEARNING_RATE_TIMES_WIDTH = 0.6144


def run(base: Path, options: Namespace) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device = pick_device(options.device)
    tokenizer = AutoTokenizer.from_pretrained(base, trust_remote_code=False)
    chat, encoder = read_chat_format(tokenizer), read_encoder(base)
    if options.epochs == 0:
        export_model(base, None, chat, encoder, options.manner, options.out / "model")
        (options.out / "report.json").write_text(json.dumps({"base": options.base, "steps": 0}))
        return

    train = read_rows(options.data / "train.jsonl", chat, encoder)
    valid = read_rows(options.data / "valid.jsonl", chat, encoder)
    valid = random.Random(SEED).sample(valid, min(len(valid), MOST_VALIDATION_ROWS))
    if not train or not valid:
        raise UserError("There are too few conversations to train on some and hold others out. Import more messages.")

    width = AutoConfig.from_pretrained(base, trust_remote_code=False).get_text_config().hidden_size
    recipe = Recipe(options.epochs, options.learning_rate or LEARNING_RATE_TIMES_WIDTH / width)
    tokens = sum(len(row["input_ids"]) for row in train)
    print(
        f"Training on {device.name} in {'bfloat16' if device.bfloat16 else 'float32'}: "
        f"{len(train):,} rows of {tokens:,} tokens, {count_labels(train):,} of them yours. "
        "Ctrl-C saves and stops after the current step."
    )
    run_id = fingerprint(base, train, valid, asdict(recipe), device.rows_at_once)
    checkpoints = Checkpoints(options.out / "checkpoints", run_id)
    state = fit(base, tokenizer, train, valid, recipe, device, checkpoints)
    losses = validation_losses(state)
    best = best_step(losses)

    print(f"Merging step {best}, which had the lowest validation loss: {losses[best]:.3f}, down from {losses[0]:.3f}.")
    export_model(base, checkpoints.at(best), chat, encoder, options.manner, options.out / "model")
    report = {
        "base": options.base,
        "device": device.name,
        **asdict(recipe),
        "rows": len(train),
        "tokens": tokens,
        "steps": state.max_steps,
        "best_step": best,
        "validation_rows": len(valid),
        "validation_loss": losses,
    }
    (options.out / "report.json").write_text(json.dumps(report, indent=2))
