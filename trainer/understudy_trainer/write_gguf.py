"""Writes a model as one GGUF file, which Understudy runs in its own process, and Ollama serves."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from transformers import PreTrainedModel

from .chat_format import ChatFormat
from .quantise import Kind, kind_for

ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "smollm3": gguf.MODEL_ARCH.SMOLLM3,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "qwen3": gguf.MODEL_ARCH.QWEN3,
}
# llama.cpp rotates neighbouring numbers of these models' heads, where Transformers pairs their two halves.
INTERLEAVED = {"llama", "smollm3"}
# llama.cpp knows each way of splitting words by a name.
QWEN_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
SPLITS: dict[tuple[str, ...], str] = {
    (QWEN_SPLIT,): "qwen2",
    (QWEN_SPLIT.replace(r"|\p{N}|", r"|\p{N}{1,3}|"),): "llama-bpe",
    ("Digits", "ByteLevel"): "smollm",
    ("ByteLevel",): "gpt-2",
}


def why_no_gguf(config: Any, encoder: Tokenizer) -> str | None:
    if config.model_type not in ARCHITECTURES:
        return f"its architecture, {config.model_type}, is not one of {', '.join(ARCHITECTURES)}"
    if config.rope_parameters.get("rope_type", "default") != "default":
        return "it scales its positions"
    return None if split_of(json.loads(encoder.to_str())) else "its tokenizer is of another kind"


def write_gguf(
    model: PreTrainedModel, chat: ChatFormat, encoder: Tokenizer, manner: dict[str, str], bits: Kind, path: Path
) -> None:
    config: Any = model.config
    architecture = ARCHITECTURES[config.model_type]
    writer = gguf.GGUFWriter(path, gguf.MODEL_ARCH_NAMES[architecture])
    # First, where the service finds it without reading the rest.
    writer.add_string("understudy.manner", json.dumps(manner))
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{bits.name}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    add_shape(writer, config)
    add_tokenizer(writer, config, chat, encoder)

    names = gguf.get_tensor_name_map(architecture, config.num_hidden_layers)
    heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    # An output matrix that is tied to the embeddings is not listed, and llama.cpp then ties it too.
    for name, parameter in model.named_parameters():
        values = parameter.detach().float().numpy()
        count = heads.get(name.split(".")[-2])
        if count and config.model_type in INTERLEAVED:
            values = interleave(values, count)
        known_as = names.get_name(name, try_suffixes=(".weight", ".bias"))
        assert known_as, f"GGUF has no name for {name}"
        if kind := kind_for(name, values.shape, bits):
            writer.add_tensor(known_as, gguf.quantize(values, kind), raw_dtype=kind)
        else:
            writer.add_tensor(known_as, values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def interleave(values: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    return values.reshape(heads, 2, -1, *values.shape[1:]).swapaxes(1, 2).reshape(values.shape)


def add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    head = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(head)
    writer.add_value_length(head)
    writer.add_rope_dimension_count(head)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)


def add_tokenizer(writer: gguf.GGUFWriter, config: Any, chat: ChatFormat, encoder: Tokenizer) -> None:
    description = json.loads(encoder.to_str())
    ids = range(config.vocab_size)
    kinds = {index: gguf.TokenType.UNUSED for index in ids if encoder.id_to_token(index) is None}
    for token in description["added_tokens"]:
        kinds[token["id"]] = gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(str(split_of(description)))
    writer.add_token_list([encoder.id_to_token(index) or f"[unused {index}]" for index in ids])
    writer.add_token_types([kinds.get(index, gguf.TokenType.NORMAL) for index in ids])
    writer.add_token_merges([" ".join(pair) for pair in description["model"]["merges"]])
    end = encoder.get_vocab()[chat.eos]
    writer.add_eos_token_id(end)
    first = encoder.encode("").ids[:1]
    writer.add_add_bos_token(bool(first))
    writer.add_bos_token_id(first[0] if first else end)
    writer.add_chat_template(("{{ bos_token }}" if first else "") + chat.jinja_template())


def split_of(description: dict[str, Any]) -> str | None:
    splitting = description["pre_tokenizer"] or {"type": "none"}
    steps = [step for step in splitting.get("pretokenizers", [splitting]) if step.get("use_regex", True)]
    names = tuple(step["pattern"].get("Regex") if step["type"] == "Split" else step["type"] for step in steps)
    return SPLITS.get(names) if description["model"]["type"] == "BPE" else None
