"""Writes a base model with SmolLM2's tokenizer and a few random weights, which trains in seconds.

Usage: python tiny_base.py FOLDER
"""

import sys

from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM, set_seed

SMALL_BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"

if __name__ == "__main__":
    set_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(SMALL_BASE)
    config = LlamaConfig(
        vocab_size=len(tokenizer), hidden_size=64, intermediate_size=128, num_hidden_layers=2, num_attention_heads=2
    )
    LlamaForCausalLM(config).save_pretrained(sys.argv[1])
    tokenizer.save_pretrained(sys.argv[1])
