"""Turns the dataset's conversations into tokens, with labels on the owner's reply only."""

import json
from pathlib import Path
from typing import TypedDict

from tokenizers import Tokenizer

from .chat_format import ChatFormat

NO_LOSS = -100
# Memory grows with the longest row.
LONGEST_ROW = 1024


class Row(TypedDict):
    input_ids: list[int]
    labels: list[int]


def read_rows(file: Path, chat: ChatFormat, encoder: Tokenizer) -> list[Row]:
    with file.open(encoding="utf-8") as lines:
        conversations = ([message["content"] for message in json.loads(line)["messages"]] for line in lines)
        return [row for turns in conversations if (row := encode(turns, chat, encoder))]


def encode(turns: list[str], chat: ChatFormat, encoder: Tokenizer) -> Row | None:
    """Labels the last turn and its end-of-turn token, without which a model never learns to stop.

    The owner's earlier turns have rows of their own, and learning them again here would have the model memorise
    them. A row that is too long loses its oldest exchanges, and is left out if that is not enough.
    """
    system, *history, reply = turns
    # Apart, because a server never joins the prompt's last token to the reply's first.
    answer = encoder.encode(reply + chat.end_of_turn, add_special_tokens=False).ids
    for oldest in range(0, len(history), 2):
        prompt = encoder.encode(chat.prompt(system, history[oldest:])).ids
        if len(prompt) + len(answer) <= LONGEST_ROW:
            return {"input_ids": prompt + answer, "labels": [NO_LOSS] * len(prompt) + answer}
    return None


def count_labels(rows: list[Row]) -> int:
    return sum(label != NO_LOSS for row in rows for label in row["labels"])
