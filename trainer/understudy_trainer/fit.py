"""The LoRA run itself."""

import math
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from datasets import Dataset
from peft import LoraConfig
from transformers import PreTrainedTokenizerBase, PrinterCallback, TrainerState, set_seed
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from .checkpoints import Checkpoints
from .device import Device
from .loss import loss_on, summed_loss
from .progress import Progress, in_words
from .rows import Row, count_labels, count_tokens
from .weights import load_model

SEED = 7
# Above this many weights, activations are computed twice rather than kept.
LARGE_MODEL = 500_000_000
ROWS_TRAINED_A_ROW_CHECKED = 3.5
TOKENS_TIMED = 384
# For the strength and for the bits of a weight.
CHECKS_AFTERWARDS = 9
# One call of the finished model takes about as long as training on this many.
TOKENS_A_TRIAL_CALL = 200
STEPS_AN_EPOCH = 100
# Narrow models need larger steps: this is 0.0003 for a model 2,048 wide.
LEARNING_RATE_TIMES_WIDTH = 0.6144


@dataclass(frozen=True)
class Recipe:
    epochs: float
    learning_rate: float
    rows_a_step: int = 1
    rank: int = 16

    def steps(self, rows: int) -> int:
        return math.ceil(self.epochs * math.ceil(rows / self.rows_a_step))

    def steps_between_checks(self, rows: int, validation_rows: int) -> int:
        """Four checks a run or two an epoch, unless a short run would then spend much of its time on them."""
        often = self.steps(rows) / max(4, 2 * self.epochs)
        return math.ceil(max(often, ROWS_TRAINED_A_ROW_CHECKED * validation_rows / self.rows_a_step))


def recipe_for(rows: int, width: int, epochs: float, learning_rate: float | None) -> Recipe:
    """A small archive needs every step that it can get, and a large one is faster and steadier in batches."""
    rows_a_step = next(size for size in (8, 4, 2, 1) if size == 1 or rows / size >= STEPS_AN_EPOCH)
    return Recipe(epochs, learning_rate or LEARNING_RATE_TIMES_WIDTH / width, rows_a_step)


class ReplyTrainer(SFTTrainer):
    labels_a_validation_row: float

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        loss = summed_loss(model, inputs["input_ids"], inputs["labels"], attention_mask=inputs["attention_mask"])
        # Evaluation averages over rows; this divisor makes that the loss a token, whatever the batch size.
        return loss / (num_items_in_batch if model.training else self.labels_a_validation_row * len(inputs["labels"]))


def fit(
    base: Path,
    tokenizer: PreTrainedTokenizerBase,
    train: list[Row],
    valid: list[Row],
    recipe: Recipe,
    device: Device,
    checkpoints: Checkpoints,
    trial_calls: int = 0,
) -> TrainerState:
    """Trains to the last step, from the newest checkpoint if there is one."""
    steps = recipe.steps(len(train))
    done = checkpoints.resume_step()
    if done == steps:
        print("This run has already finished.")
        return read_state(checkpoints, steps)
    if done:
        print(f"Going on from step {done}.")

    set_seed(SEED)
    model = load_model(base, device.dtype)
    rows_at_once = min(device.rows_at_once, recipe.rows_a_step)
    steps_between_checks = recipe.steps_between_checks(len(train), len(valid))
    progress = Progress(checkpoints)
    trainer = ReplyTrainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=Dataset.from_list(train),
        eval_dataset=Dataset.from_list(valid),
        peft_config=LoraConfig(
            task_type="CAUSAL_LM", r=recipe.rank, lora_alpha=2 * recipe.rank, target_modules="all-linear"
        ),
        callbacks=[progress],
        args=SFTConfig(
            output_dir=str(checkpoints.folder),
            dataset_kwargs={"skip_prepare_dataset": True},
            max_steps=steps,
            learning_rate=recipe.learning_rate,
            warmup_steps=steps // 20,
            per_device_train_batch_size=rows_at_once,
            per_device_eval_batch_size=rows_at_once,
            gradient_accumulation_steps=recipe.rows_a_step // rows_at_once,
            activation_checkpointing=model.num_parameters() > LARGE_MODEL,
            use_cpu=device.name == "cpu",
            bf16=device.bfloat16,
            dataloader_pin_memory=False,
            eval_on_start=not done,
            eval_strategy="steps",
            eval_steps=steps_between_checks,
            save_steps=steps_between_checks,
            metric_for_best_model="eval_loss",
            # The best, the one being written, and the last whole one.
            save_total_limit=3,
            logging_steps=1,
            disable_tqdm=True,
            report_to="none",
            seed=SEED,
        ),
    )
    trainer.labels_a_validation_row = count_labels(valid) / len(valid)
    trainer.remove_callback(PrinterCallback)
    tokens = count_tokens(train) * recipe.epochs * (steps - done) / steps
    tokens += (
        count_tokens(valid) * ((steps - done) / steps_between_checks + CHECKS_AFTERWARDS) / ROWS_TRAINED_A_ROW_CHECKED
    )
    tokens += trial_calls * TOKENS_A_TRIAL_CALL
    print(f"It will take {in_words(tokens * seconds_a_token(trainer.model, train))}. Ctrl-C saves and stops.")
    trainer.train(resume_from_checkpoint=str(checkpoints.at(done)) if done else None)
    if progress.stop_asked:
        raise KeyboardInterrupt
    return read_state(checkpoints, steps)


def seconds_a_token(model: Any, rows: list[Row]) -> float:
    """Of a pass forward and back that changes nothing. The first is slower, and is not counted."""
    ids = max((row["input_ids"] for row in rows), key=len)[:TOKENS_TIMED]
    model.train()
    for length in (16, len(ids)):
        began = time.monotonic()
        loss = loss_on(model, {"input_ids": ids[:length], "labels": ids[:length]})
        loss.backward()  # type: ignore[no-untyped-call]
        # A graphics card is waited for only when a result is read.
        loss.item()
    model.zero_grad()
    return (time.monotonic() - began) / len(ids)


def read_state(checkpoints: Checkpoints, step: int) -> TrainerState:
    state: TrainerState = TrainerState.load_from_json(str(checkpoints.at(step) / "trainer_state.json"))
    return state


def validation_losses(state: TrainerState) -> dict[int, float]:
    """By step, where step 0 is the base model."""
    return {int(entry["step"]): entry["eval_loss"] for entry in state.log_history if "eval_loss" in entry}


def steps_to_try(losses: dict[int, float]) -> list[int]:
    """The best so far as it stands, and the last, which may be better once it is scaled down."""
    trained = [step for step in losses if step > 0]
    return sorted({min(trained, key=losses.__getitem__), max(trained)})
