"""Writes Whisper base in the layout that sherpa-onnx reads, for tests on machines that can fetch only safetensors.

Usage: python export_whisper.py FOLDER
"""

import sys
from base64 import b64encode
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch.nn.functional import gelu, scaled_dot_product_attention
from transformers import AutoTokenizer, WhisperForConditionalGeneration
from transformers.convert_slow_tokenizer import bytes_to_unicode

NAME = "openai/whisper-base"
folder = Path(sys.argv[1])
whisper = WhisperForConditionalGeneration.from_pretrained(NAME).eval()
tokenizer, config = AutoTokenizer.from_pretrained(NAME), whisper.config
CONTEXT = config.max_target_positions


def attention(block, states, keys, values, allowed=None):
    def by_head(tensor):
        return tensor.unflatten(-1, (block.num_heads, block.head_dim)).transpose(1, 2)

    mixed = scaled_dot_product_attention(by_head(block.q_proj(states)), by_head(keys), by_head(values), allowed)
    return block.out_proj(mixed.transpose(1, 2).flatten(2))


def with_feed_forward(layer, states):
    return states + layer.fc2(gelu(layer.fc1(layer.final_layer_norm(states))))


class Encoder(torch.nn.Module):
    """Takes a spectrogram of any length, and gives the keys and values that each decoder layer attends to."""

    def __init__(self):
        super().__init__()
        self.model = whisper.model

    def forward(self, mel):
        encoder = self.model.encoder
        states = gelu(encoder.conv2(gelu(encoder.conv1(mel)))).transpose(1, 2)
        states = states + encoder.embed_positions.weight[: states.size(1)]
        for layer in encoder.layers:
            block, normed = layer.self_attn, layer.self_attn_layer_norm(states)
            states = states + attention(block, normed, block.k_proj(normed), block.v_proj(normed))
            states = with_feed_forward(layer, states)
        states = encoder.layer_norm(states)
        blocks = [layer.encoder_attn for layer in self.model.decoder.layers]
        return torch.stack([one.k_proj(states) for one in blocks]), torch.stack([one.v_proj(states) for one in blocks])


class Decoder(torch.nn.Module):
    """Its cache always has the full length, and `offset` says how much of that is filled."""

    def __init__(self):
        super().__init__()
        self.whisper = whisper

    def forward(self, tokens, keys, values, heard_keys, heard_values, offset):
        decoder = self.whisper.model.decoder
        places = torch.arange(tokens.size(1)) + offset
        states = decoder.embed_tokens(tokens) + decoder.embed_positions.weight.index_select(0, places)
        allowed = torch.arange(CONTEXT) <= places.unsqueeze(1)
        new_keys, new_values = [], []
        for depth, layer in enumerate(decoder.layers):
            block, normed = layer.self_attn, layer.self_attn_layer_norm(states)
            slots = places.view(1, -1, 1).expand_as(normed)
            new_keys.append(keys[depth].scatter(1, slots, block.k_proj(normed)))
            new_values.append(values[depth].scatter(1, slots, block.v_proj(normed)))
            states = states + attention(block, normed, new_keys[-1], new_values[-1], allowed)
            normed = layer.encoder_attn_layer_norm(states)
            states = states + attention(layer.encoder_attn, normed, heard_keys[depth], heard_values[depth])
            states = with_feed_forward(layer, states)
        return self.whisper.proj_out(decoder.layer_norm(states)), torch.stack(new_keys), torch.stack(new_values)


def metadata():
    def id_of(name):
        return tokenizer.convert_tokens_to_ids(f"<|{name}|>")

    languages = [token.strip("<|>") for token in whisper.generation_config.lang_to_id]
    special = {"sot": "startoftranscript", "eot": "endoftext", "no_speech": "nocaptions"}
    special |= {"no_timestamps": "notimestamps", "transcribe": "transcribe", "translate": "translate"}
    return {
        **{key: id_of(name) for key, name in special.items()},
        "model_type": "whisper-base",
        "is_multilingual": 1,
        "blank_id": tokenizer.encode(" ", add_special_tokens=False)[0],
        "n_mels": config.num_mel_bins,
        "n_vocab": config.vocab_size,
        "n_text_ctx": CONTEXT,
        "n_text_layer": config.decoder_layers,
        "n_text_state": config.d_model,
        "sot_sequence": ",".join(str(id_of(name)) for name in ("startoftranscript", "en", "transcribe")),
        "all_language_codes": ",".join(languages),
        "all_language_tokens": ",".join(str(id_of(code)) for code in languages),
    }


def write(part, module, inputs, outputs, lengths):
    whole, small = folder / f"base-{part}.onnx", folder / f"base-{part}.int8.onnx"
    names = {"input_names": list(inputs), "output_names": outputs, "dynamic_axes": lengths}
    torch.onnx.export(module.eval(), tuple(inputs.values()), whole, dynamo=False, opset_version=17, **names)
    quantize_dynamic(whole, small, op_types_to_quantize=["MatMul"], weight_type=QuantType.QInt8)
    whole.unlink()
    graph = onnx.load(small)
    onnx.helper.set_model_props(graph, {key: str(value) for key, value in metadata().items()})
    onnx.save(graph, small)


def cache(names, length):
    return {name: torch.zeros(config.decoder_layers, 1, length, config.d_model) for name in names}


folder.mkdir(parents=True, exist_ok=True)
heard = ["n_layer_cross_k", "n_layer_cross_v"]
write("encoder", Encoder(), {"mel": torch.zeros(1, config.num_mel_bins, 200)}, heard, {"mel": {2: "frames"}})
write(
    "decoder",
    Decoder(),
    {
        "tokens": torch.ones(1, 4, dtype=torch.long),
        **cache(["in_n_layer_self_k_cache", "in_n_layer_self_v_cache"], CONTEXT),
        **cache(heard, 100),
        "offset": torch.zeros(1, dtype=torch.long),
    },
    ["logits", "out_n_layer_self_k_cache", "out_n_layer_self_v_cache"],
    {"tokens": {1: "tokens"}} | {name: {2: "frames"} for name in heard},
)
byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
words = tokenizer.convert_ids_to_tokens(list(range(tokenizer.eos_token_id)))
lines = (f"{b64encode(bytes(map(byte_of.get, word))).decode()} {index}\n" for index, word in enumerate(words))
(folder / "base-tokens.txt").write_text("".join(lines))
