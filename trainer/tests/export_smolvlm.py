"""Writes SmolVLM 256M in the layout that Transformers.js reads, for tests on machines that can fetch only safetensors.

Usage: python export_smolvlm.py FOLDER
"""

import shutil
import sys
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForImageTextToText, DynamicCache

folder = Path(sys.argv[1])
source = Path(snapshot_download("HuggingFaceTB/SmolVLM-256M-Instruct", allow_patterns=["*.json", "*.safetensors"]))
vlm = AutoModelForImageTextToText.from_pretrained(source, dtype=torch.float32, attn_implementation="eager").eval()
text = vlm.config.text_config
CACHE = [f"{depth}.{kind}" for depth in range(text.num_hidden_layers) for kind in ("key", "value")]


class Eyes(torch.nn.Module):
    """For one whole square tile, whose patches need no mask and keep their order."""

    def __init__(self):
        super().__init__()
        self.vision, self.connector = vlm.model.vision_model, vlm.model.connector

    def forward(self, pixel_values):
        embeddings = self.vision.embeddings
        patches = embeddings.patch_embedding(pixel_values.flatten(0, 1)).flatten(2).transpose(1, 2)
        states = self.vision.encoder(patches + embeddings.position_embedding.weight).last_hidden_state
        return self.connector(self.vision.post_layernorm(states))


class Decoder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.text_model, self.head = vlm.model.text_model, vlm.lm_head

    def forward(self, inputs_embeds, attention_mask, position_ids, *past):
        cache = DynamicCache()
        for depth, (keys, values) in enumerate(zip(past[::2], past[1::2], strict=True)):
            cache.update(keys, values, depth)
        # Made here, since the library's own mask would be traced for these lengths alone.
        is_ahead = torch.arange(attention_mask.size(1)) > position_ids.unsqueeze(-1)
        mask = torch.where(is_ahead, torch.finfo(torch.float32).min, 0.0).unsqueeze(1)
        states = self.text_model(
            inputs_embeds=inputs_embeds, attention_mask=mask, position_ids=position_ids, past_key_values=cache
        ).last_hidden_state
        return self.head(states), *(tensor for layer in cache.layers for tensor in (layer.keys, layer.values))


@torch.no_grad()
def write(part, module, inputs, outputs, lengths):
    whole = folder / "onnx" / f"{part}.onnx"
    names = {"input_names": list(inputs), "output_names": outputs, "dynamic_axes": lengths}
    torch.onnx.export(module.eval(), tuple(inputs.values()), whole, dynamo=False, opset_version=17, **names)
    if part != "vision_encoder":
        kinds = {"op_types_to_quantize": ["MatMul", "Gather"], "weight_type": QuantType.QInt8}
        quantize_dynamic(whole, whole.with_stem(f"{part}_quantized"), per_channel=True, reduce_range=True, **kinds)
        whole.unlink()


(folder / "onnx").mkdir(parents=True, exist_ok=True)
side = vlm.config.vision_config.image_size
write("vision_encoder", Eyes(), {"pixel_values": torch.zeros(1, 1, 3, side, side)}, ["image_features"], {})
ids = torch.ones(1, 3, dtype=torch.long)
write("embed_tokens", vlm.get_input_embeddings(), {"input_ids": ids}, ["inputs_embeds"], {"input_ids": {1: "new"}})
past = {f"past_key_values.{name}": torch.zeros(1, text.num_key_value_heads, 4, text.head_dim) for name in CACHE}
new = {
    "inputs_embeds": torch.zeros(1, 3, text.hidden_size),
    "attention_mask": torch.ones(1, 7, dtype=torch.long),
    "position_ids": torch.arange(4, 7).unsqueeze(0),
}
lengths = {name: {1: f"{name}_length"} for name in new} | {name: {2: "past"} for name in past}
write("decoder_model_merged", Decoder(), new | past, ["logits", *(f"present.{name}" for name in CACHE)], lengths)
# Last, so that a folder with a config is whole.
for file in source.glob("*.json"):
    shutil.copyfile(file, folder / file.name)
