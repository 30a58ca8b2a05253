"""Follows a run: shows how it goes, saves it often, and stops it tidily on Ctrl-C."""

import signal
import sys
import time
from datetime import timedelta
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from .checkpoints import Checkpoints

SECONDS_BETWEEN_SAVES = 120
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Progress(TrainerCallback):
    def __init__(self, checkpoints: Checkpoints) -> None:
        self.checkpoints = checkpoints
        self.stop_asked = False
        self.first_step = 0
        self.started_at = self.saved_at = time.monotonic()
        self.losses: list[float] = []

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.first_step = state.global_step
        self.started_at = self.saved_at = time.monotonic()
        # One Ctrl-C can arrive several times, since each parent process passes it on.
        for number in STOP_SIGNALS:
            signal.signal(number, self.ask_to_stop)

    def on_train_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN if self.stop_asked else signal.default_int_handler)

    def ask_to_stop(self, *_: object) -> None:
        self.stop_asked = True

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        last = state.global_step == state.max_steps
        control.should_evaluate |= last
        control.should_save |= last or self.stop_asked or time.monotonic() - self.saved_at > SECONDS_BETWEEN_SAVES
        control.should_training_stop |= self.stop_asked

    def on_save(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.checkpoints.mark_whole(state.global_step)
        self.saved_at = time.monotonic()

    def on_log(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **event: Any) -> None:
        step, logs = state.global_step, event["logs"]
        if "eval_loss" in logs:
            if step == 0:
                self.started_at = time.monotonic()
            show(f"Validation loss {f'at step {step}' if step else 'before training'}: {logs['eval_loss']:.3f}\n")
        elif "loss" in logs:
            self.losses = [*self.losses[-9:], logs["loss"]]
            pace = (time.monotonic() - self.started_at) / (step - self.first_step)
            left = timedelta(seconds=round(pace * (state.max_steps - step)))
            show(f"Step {step} of {state.max_steps}, loss {sum(self.losses) / len(self.losses):.3f}, {left} left")


def show(line: str) -> None:
    """On a terminal, a line with no newline is written over by the next."""
    if sys.stdout.isatty():
        print(f"\r\033[K{line}", end="", flush=True)
    else:
        print(line.rstrip(), flush=True)


def in_words(seconds: float) -> str:
    minutes = round(seconds / 60)
    if minutes < 2:
        return "a minute or so"
    return f"about {minutes} minutes" if minutes < 120 else f"about {round(minutes / 60)} hours"
