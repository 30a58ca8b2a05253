"""Writes a model as a folder of safetensors, with a Modelfile for `ollama create`."""

import shutil
from pathlib import Path

import torch
from tokenizers import Tokenizer

from .chat_format import ChatFormat
from .strength import Adapter
from .weights import load_model

# Room for the longest history that the service sends, its examples and notes, and the reply.
CONTEXT_TOKENS = 4096
REPLY_TOKENS = 300

# Transformers would save these in its newest layout, from which Ollama silently misses settings such as rope_theta.
FILES_KEPT_AS_THEY_ARE = [
    "config.json",
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "tokenizer.model",
    "chat_template.jinja",
]


def export_weights(base: Path, adapter: Adapter | None, encoder: Tokenizer, folder: Path) -> None:
    """Merges the adapter into the base."""
    # In bfloat16 the sum would round away part of what was learned.
    model = load_model(base, torch.float16)
    if adapter:
        model = adapter.onto(model).merge_and_unload()
    model.save_pretrained(folder)
    for name in FILES_KEPT_AS_THEY_ARE:
        if (base / name).exists():
            shutil.copyfile(base / name, folder / name)
    encoder.save(str(folder / "tokenizer.json"))


def modelfile(chat: ChatFormat, source: str) -> str:
    lines = [
        f"FROM {source}",
        f'TEMPLATE """{chat.ollama_template()}"""',
        *(f'PARAMETER stop "{stop}"' for stop in chat.stops),
        f"PARAMETER num_ctx {CONTEXT_TOKENS}",
        f"PARAMETER num_predict {REPLY_TOKENS}",
        # People do repeat themselves and each other, and the default penalty also falls on the end-of-turn token.
        "PARAMETER repeat_penalty 1",
    ]
    return "\n".join(lines) + "\n"
