"""Exports a model of a few large random weights, and prints a prompt with its three likeliest next tokens.

Usage: python tiny_gguf.py ARCHITECTURE FOLDER
"""

import json
import sys
from pathlib import Path

import torch
from tiny_base import SMALL_BASE
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, set_seed

from understudy_trainer.pipeline import open_base

kind, folder = sys.argv[1], Path(sys.argv[2])
set_seed(0)
tokenizer = AutoTokenizer.from_pretrained(SMALL_BASE)
sizes = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 4, "num_key_value_heads": 2}
config = AutoConfig.for_model(
    kind, vocab_size=len(tokenizer), num_hidden_layers=4, initializer_range=0.1, pad_token_id=0, **sizes
)
model = AutoModelForCausalLM.from_config(config)
model.save_pretrained(folder / "base")
tokenizer.save_pretrained(folder / "base")
base = open_base(folder / "base")
base.write_gguf(base.folder, folder / "model.gguf", is_tuned=False)

tokens = base.encoder.encode("The quick brown fox went to the market and bought a").ids
chances, likeliest = model(torch.tensor([tokens])).logits[0, -1].softmax(0).topk(3)
print(json.dumps({"tokens": tokens, "chances": dict(zip(likeliest.tolist(), chances.tolist(), strict=True))}))
