"""Exports a model of a few large random weights, and prints a prompt with its three likeliest next tokens.

Usage: python tiny_gguf.py ARCHITECTURE FOLDER
"""

import json
import sys
from pathlib import Path

import torch
from tiny_base import SMALL_BASE
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, set_seed

from understudy_trainer.base import find_base
from understudy_trainer.chat_format import read_chat_format, read_encoder
from understudy_trainer.export import export_model

kind, folder = sys.argv[1], Path(sys.argv[2])
set_seed(0)
tokenizer = AutoTokenizer.from_pretrained(SMALL_BASE)
sizes = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 4, "num_key_value_heads": 2}
config = AutoConfig.for_model(
    kind, vocab_size=len(tokenizer), num_hidden_layers=4, initializer_range=0.1, pad_token_id=0, **sizes
)
model = AutoModelForCausalLM.from_config(config)
model.save_pretrained(folder / "base")
encoder = read_encoder(find_base(SMALL_BASE))
export_model(folder / "base", None, read_chat_format(tokenizer), encoder, "{}", folder / "model")

tokens = encoder.encode("The quick brown fox went to the market and bought a").ids
chances, likeliest = model(torch.tensor([tokens])).logits[0, -1].softmax(0).topk(3)
print(json.dumps({"tokens": tokens, "chances": dict(zip(likeliest.tolist(), chances.tolist(), strict=True))}))
