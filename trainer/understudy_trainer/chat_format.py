"""How a conversation becomes text and tokens. Training, the Modelfile and the GGUF file all take it from here."""

import json
import re
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from jinja2 import TemplateError
from tokenizers import Regex, Tokenizer, pre_tokenizers
from transformers import PreTrainedTokenizerBase

from .errors import UserError

# Ollama's importer knows a few ways of splitting words by their exact pattern, and gives every other tokenizer
# a default that breaks up " :)" and "it's". Of the known ones, this (Qwen2's) is nearest to GPT-2's and SmolLM's.
SPLIT_THAT_OLLAMA_KNOWS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


@dataclass(frozen=True)
class ChatFormat:
    """The fixed text around the turns. `after_owner` begins with `end_of_turn`."""

    opening: str
    after_system: str
    after_friend: str
    after_owner: str
    end_of_turn: str
    stops: tuple[str, ...]

    def prompt(self, system: str, turns: list[str]) -> str:
        """`turns` alternate, and begin and end with the friend."""
        endings = cycle([self.after_friend, self.after_owner])
        return self.opening + system + self.after_system + "".join(turn + next(endings) for turn in turns)

    def ollama_template(self) -> str:
        """The same as `prompt`, in Go's template language."""
        return (
            literal(self.opening)
            + "{{ .System }}"
            + literal(self.after_system)
            + '{{ range .Messages }}{{ if eq .Role "user" }}{{ .Content }}'
            + literal(self.after_friend)
            + '{{ else if eq .Role "assistant" }}{{ .Content }}'
            + literal(self.after_owner)
            + "{{ end }}{{ end }}"
        )

    def jinja_template(self) -> str:
        """The same again, for a GGUF file. A conversation may also have no system turn."""
        return (
            literal(self.opening)
            + "{% if messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}"
            + literal(self.after_system)
            + "{% for message in messages %}{% if message.role == 'user' %}{{ message.content }}"
            + literal(self.after_friend)
            + "{% elif message.role == 'assistant' %}{{ message.content }}"
            + literal(self.after_owner)
            + "{% endif %}{% endfor %}"
        )


def literal(text: str) -> str:
    """Go's templates and Jinja's quote a string alike."""
    return "{{ " + json.dumps(text, ensure_ascii=False) + " }}"


def read_chat_format(tokenizer: PreTrainedTokenizerBase) -> ChatFormat:
    """Finds the fixed text by rendering a conversation of markers through the base's own template."""
    advice = "Choose an instruction-tuned --base with no thinking mode; its name usually ends in -Instruct."
    if not tokenizer.chat_template:
        raise UserError(f"The base model has no chat template. {advice}")
    unusable = UserError(f"The base model's chat template is not a plain run of turns after a system prompt. {advice}")

    roles = ["system", "user", "assistant", "user"]
    markers = [{"role": role, "content": f"@@{index}@@"} for index, role in enumerate(roles)]
    try:
        text = str(tokenizer.apply_chat_template(markers, tokenize=False, add_generation_prompt=True))
    except TemplateError as error:
        raise unusable from error
    match = re.fullmatch("(.*)@@0@@(.*)@@1@@(.*)@@2@@(.*)@@3@@(.*)", text, re.S)
    if not match or match[3] != match[5]:
        raise unusable
    opening, after_system, after_friend, after_owner, _ = match.groups()

    special = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    stops = sorted((token for token in special if token in after_owner), key=after_owner.index)
    if not stops or not after_owner.startswith(stops[0]):
        raise unusable
    # Where the tokenizer adds a first token itself, so does the server, and it must not come twice.
    if tokenizer.bos_token and tokenizer.encode("")[:1] == [tokenizer.bos_token_id]:
        opening = opening.removeprefix(str(tokenizer.bos_token))
    return ChatFormat(opening, after_system, after_friend, after_owner, stops[0], tuple(stops))


def read_encoder(base: Path) -> Tokenizer:
    """The base's tokenizer, splitting words as it will once Ollama has imported it."""
    encoder: Tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    encoder.no_truncation()
    encoder.no_padding()
    splitting = json.loads(encoder.to_str())["pre_tokenizer"] or {}
    if any(step.get("use_regex") for step in splitting.get("pretokenizers", [splitting])):
        encoder.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(SPLIT_THAT_OLLAMA_KNOWS), behavior="isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
    return encoder
