"""Saved states of a run, which only the very same run may go on from."""

import hashlib
import json
import shutil
from pathlib import Path

WHOLE = "whole"


def fingerprint(base: Path, *facts: object) -> str:
    """Changes with any of the base's files and any of `facts`: the rows and the recipe."""
    digest = hashlib.sha256(json.dumps(facts).encode())
    for file in sorted([*base.glob("*.json"), *base.glob("*.safetensors")]):
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


class Checkpoints:
    def __init__(self, folder: Path, run: str) -> None:
        self.folder = folder
        self.run = run

    def at(self, step: int) -> Path:
        return self.folder / f"checkpoint-{step}"

    def mark_whole(self, step: int) -> None:
        """Written last, so that a checkpoint cut short by a kill is never trusted."""
        (self.at(step) / WHOLE).write_text(self.run)

    def resume_step(self) -> int:
        """The newest step that this run can go on from, or 0. Every unusable checkpoint is removed."""
        steps = [0]
        stale = False
        for checkpoint in self.folder.glob("checkpoint-*"):
            run = (checkpoint / WHOLE).read_text() if (checkpoint / WHOLE).exists() else ""
            if run == self.run:
                steps.append(int(checkpoint.name.removeprefix("checkpoint-")))
            else:
                stale = stale or bool(run)
                shutil.rmtree(checkpoint)
        if stale:
            print("The messages, the base or the options have changed since the last run, so training starts afresh.")
        return max(steps)
