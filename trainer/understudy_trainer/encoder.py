"""The tokenizer, as whatever serves the model will apply it."""

import json
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, pre_tokenizers

from .write_gguf import QWEN_SPLIT, why_no_gguf


def read_encoder(base: Path, config: Any) -> Tokenizer:
    encoder: Tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    encoder.no_truncation()
    encoder.no_padding()
    splitting = json.loads(encoder.to_str())["pre_tokenizer"] or {}
    # With no GGUF file, Ollama imports the weights. It knows a few ways of splitting words by their exact pattern,
    # and gives every other a default that breaks up " :)" and "it's". Qwen's is the nearest known one to GPT-2's.
    if why_no_gguf(config, encoder) and any(
        one.get("use_regex") for one in splitting.get("pretokenizers", [splitting])
    ):
        encoder.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(QWEN_SPLIT), behavior="isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
    return encoder
