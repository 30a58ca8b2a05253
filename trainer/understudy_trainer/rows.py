"""Turns the dataset's conversations into tokens, with labels on the owner's turns only."""

import json
from pathlib import Path
from typing import TypedDict

from tokenizers import Tokenizer

from .chat_format import ChatFormat

NO_LOSS = -100
# Memory grows with the longest row.
LONGEST_ROW = 2048


class Row(TypedDict):
    input_ids: list[int]
    labels: list[int]


def read_rows(file: Path, chat: ChatFormat, encoder: Tokenizer) -> list[Row]:
    with file.open(encoding="utf-8") as lines:
        conversations = ([message["content"] for message in json.loads(line)["messages"]] for line in lines)
        return [row for system, *turns in conversations for row in encode(system, turns, chat, encoder)]


def encode(system: str, turns: list[str], chat: ChatFormat, encoder: Tokenizer) -> list[Row]:
    """Labels each of the owner's turns and its end, without which a model never learns to stop.

    `turns` alternate, from the friend's to the owner's. Too many for one row are halved, and a lone exchange that is
    still too long is left out.
    """
    spans = []
    for place in range(1, len(turns), 2):
        start = len(chat.prompt(system, turns[:place]))
        spans.append(range(start, start + len(chat.before_owner + turns[place] + chat.end_of_turn)))
    # With the next turn's opening, since white space at the very end is split into other tokens.
    encoding = encoder.encode(chat.prompt(system, turns))
    tokens = [(token, at) for token, (at, _) in zip(encoding.ids, encoding.offsets, strict=True) if at < spans[-1].stop]
    if len(tokens) <= LONGEST_ROW:
        labels = [token if any(at in span for span in spans) else NO_LOSS for token, at in tokens]
        return [{"input_ids": [token for token, _ in tokens], "labels": labels}]
    half = len(turns) // 4 * 2
    return [row for part in (turns[:half], turns[half:]) if half for row in encode(system, part, chat, encoder)]


def count_tokens(rows: list[Row]) -> int:
    return sum(len(row["input_ids"]) for row in rows)


def count_labels(rows: list[Row]) -> int:
    return sum(label != NO_LOSS for row in rows for label in row["labels"])
