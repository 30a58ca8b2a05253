"""Writes a model as a folder that `ollama create` imports, with a GGUF file of it inside."""

import shutil
from pathlib import Path

import torch
from peft import PeftModel
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM

from .chat_format import ChatFormat
from .write_gguf import why_no_gguf, write_gguf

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


def export_model(
    base: Path, adapter: Path | None, chat: ChatFormat, encoder: Tokenizer, manner: str, folder: Path
) -> None:
    """Merges the adapter into the base. The last model in `folder` stays until the new one is whole."""
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    # Ollama stores float16, and bfloat16 would round away part of what was learned.
    model = AutoModelForCausalLM.from_pretrained(
        base, dtype=torch.float16, use_safetensors=True, trust_remote_code=False
    )
    if adapter:
        model = PeftModel.from_pretrained(model, adapter, torch_device="cpu").merge_and_unload()
    model.save_pretrained(draft)
    for name in FILES_KEPT_AS_THEY_ARE:
        if (base / name).exists():
            shutil.copyfile(base / name, draft / name)
    encoder.save(str(draft / "tokenizer.json"))
    (draft / "Modelfile").write_text(modelfile(chat), encoding="utf-8", newline="\n")
    if reason := why_no_gguf(model.config, encoder):
        print(f"No GGUF file is written for this base, since {reason}. Ollama can still serve it.")
    else:
        write_gguf(model, chat, encoder, manner, draft / "model.gguf")
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


def modelfile(chat: ChatFormat) -> str:
    lines = [
        "FROM .",
        f'TEMPLATE """{chat.ollama_template()}"""',
        *(f'PARAMETER stop "{stop}"' for stop in chat.stops),
        f"PARAMETER num_ctx {CONTEXT_TOKENS}",
        f"PARAMETER num_predict {REPLY_TOKENS}",
        # People do repeat themselves and each other, and the default penalty also falls on the end-of-turn token.
        "PARAMETER repeat_penalty 1",
    ]
    return "\n".join(lines) + "\n"
