"""Turns the dataset's conversations into tokens, with labels on the owner's turns only."""

import json
from pathlib import Path
from typing import TypedDict

from tokenizers import Tokenizer

from .chat_format import ChatFormat

NO_LOSS = -100
# Memory grows with the longest row.
LONGEST_ROW = 1024

# The system prompt, then the friend and the owner in turn, ending with the owner.
Conversation = list[str]


class Row(TypedDict):
    input_ids: list[int]
    labels: list[int]


def read_conversations(file: Path) -> list[Conversation]:
    with file.open(encoding="utf-8") as lines:
        return [[message["content"] for message in json.loads(line)["messages"]] for line in lines]


def training_rows(conversations: list[Conversation], chat: ChatFormat, encoder: Tokenizer) -> list[Row]:
    """Rows in which each exchange is learned once.

    The dataset has a row for each reply, so most replies come again as the history of later rows. Learning them
    every time would have the model memorise long conversations. Learning them there alone saves most of the work.
    """
    learned: set[tuple[str, str]] = set()
    rows = []
    for turns in sorted(conversations, key=len, reverse=True):
        last = len(turns) - 1
        if (turns[last - 1], turns[last]) in learned:
            continue
        turns = fit_to_length(turns, chat, encoder)
        last = len(turns) - 1
        # The examples in the system prompt were chosen for the last reply, and may give an earlier one away.
        fresh = [
            index
            for index in range(2, len(turns), 2)
            if (turns[index - 1], turns[index]) not in learned and (index == last or not quoted(turns, index))
        ]
        if fresh:
            learned.update((turns[index - 1], turns[index]) for index in fresh)
            rows.append(encode(turns, fresh, chat, encoder))
    return rows


def validation_rows(conversations: list[Conversation], chat: ChatFormat, encoder: Tokenizer) -> list[Row]:
    """Only the last reply counts, after the very prompt that the service would send for it."""
    fitted = (fit_to_length(turns, chat, encoder) for turns in conversations)
    return [encode(turns, [len(turns) - 1], chat, encoder) for turns in fitted if turns]


def quoted(turns: Conversation, index: int) -> bool:
    return all(f" {bubble}\n" in f"{turns[0]}\n" for bubble in turns[index].split("\n"))


def fit_to_length(turns: Conversation, chat: ChatFormat, encoder: Tokenizer) -> Conversation:
    """Drops the oldest exchanges until the row fits. Nothing is left if the last one alone is too long."""
    while len(turns) > 1 and len(encode(turns, [], chat, encoder)["input_ids"]) > LONGEST_ROW:
        turns = [turns[0], *turns[3:]]
    return turns if len(turns) > 1 else []


def encode(turns: Conversation, to_learn: list[int], chat: ChatFormat, encoder: Tokenizer) -> Row:
    """Labels the turns at `to_learn`, each with its end-of-turn token: without that, a model never stops."""
    text = chat.opening + turns[0] + chat.after_system
    spans = []
    for index in range(1, len(turns), 2):
        text += turns[index] + chat.after_friend
        if index + 1 in to_learn:
            spans.append(range(len(text), len(text + turns[index + 1] + chat.end_of_turn)))
        text += turns[index + 1] + (chat.after_owner if index + 2 < len(turns) else chat.end_of_turn)

    tokens = encoder.encode(text)
    labels = [
        token if any(end - 1 in span for span in spans) else NO_LOSS
        for token, (_, end) in zip(tokens.ids, tokens.offsets, strict=True)
    ]
    return {"input_ids": tokens.ids, "labels": labels}


def count_labels(rows: list[Row]) -> int:
    return sum(label != NO_LOSS for row in rows for label in row["labels"])
