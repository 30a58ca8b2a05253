"""The LoRA run itself."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from transformers import AutoModelForCausalLM, PreTrainedTokenizerBase, PrinterCallback, TrainerState, set_seed
from trl.trainer.sft_config import SFTConfig
from trl.trainer.sft_trainer import SFTTrainer

from .checkpoints import Checkpoints
from .device import Device
from .errors import UserError
from .progress import Progress
from .rows import NO_LOSS, Row, count_labels

SEED = 7
# Above this many weights, activations are computed twice rather than kept.
LARGE_MODEL = 500_000_000
ROWS_TRAINED_A_ROW_CHECKED = 3.5


@dataclass(frozen=True)
class Recipe:
    epochs: float
    learning_rate: float
    rank: int = 16
    rows_a_step: int = 8

    def steps(self, rows: int) -> int:
        return math.ceil(self.epochs * math.ceil(rows / self.rows_a_step))

    def steps_between_checks(self, rows: int, validation_rows: int) -> int:
        """Four checks a run or two an epoch, unless a short run would then spend much of its time on them."""
        often = self.steps(rows) / max(4, 2 * self.epochs)
        return math.ceil(max(often, ROWS_TRAINED_A_ROW_CHECKED * validation_rows / self.rows_a_step))


class ReplyTrainer(SFTTrainer):
    """Scores the vocabulary only where there is a label. Off CUDA, TRL does so for the whole prompt too."""

    labels_a_validation_row: float

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        targets = inputs["labels"][:, 1:]
        labelled = (targets != NO_LOSS).any(dim=0).nonzero().flatten()
        logits = model(
            input_ids=inputs["input_ids"],
            attention_mask=inputs["attention_mask"],
            logits_to_keep=labelled,
            use_cache=False,
        ).logits
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1).float(), targets[:, labelled].flatten(), ignore_index=NO_LOSS, reduction="sum"
        )
        # Evaluation averages over rows; this divisor makes that the loss a token, whatever the batch size.
        return loss / (num_items_in_batch if model.training else self.labels_a_validation_row * len(targets))


def fit(
    base: Path,
    tokenizer: PreTrainedTokenizerBase,
    train: list[Row],
    valid: list[Row],
    recipe: Recipe,
    device: Device,
    checkpoints: Checkpoints,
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
    dtype = torch.bfloat16 if device.bfloat16 else torch.float32
    model = AutoModelForCausalLM.from_pretrained(base, dtype=dtype, use_safetensors=True, trust_remote_code=False)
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
            per_device_train_batch_size=device.rows_at_once,
            per_device_eval_batch_size=device.rows_at_once,
            gradient_accumulation_steps=recipe.rows_a_step // device.rows_at_once,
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
    trainer.train(resume_from_checkpoint=str(checkpoints.at(done)) if done else None)
    if progress.stop_asked:
        raise KeyboardInterrupt
    return read_state(checkpoints, steps)


def read_state(checkpoints: Checkpoints, step: int) -> TrainerState:
    state: TrainerState = TrainerState.load_from_json(str(checkpoints.at(step) / "trainer_state.json"))
    return state


def validation_losses(state: TrainerState) -> dict[int, float]:
    """By step, where step 0 is the base model."""
    return {int(entry["step"]): entry["eval_loss"] for entry in state.log_history if "eval_loss" in entry}


def best_step(losses: dict[int, float]) -> int:
    step = min(losses, key=losses.__getitem__)
    if step == 0:
        raise UserError(
            "Training never did better than the base model on the validation replies, so no model was written. "
            "Import more messages, or try a lower --learning-rate."
        )
    return step
