"""How a conversation becomes text. Training, the Modelfile and the GGUF file all take it from here."""

import json
import re
from dataclasses import dataclass
from itertools import cycle

from jinja2 import TemplateError
from transformers import PreTrainedTokenizerBase

from .errors import UserError

EMPTY_THOUGHT = r"(?:<think>\s*</think>\s*)?"


@dataclass(frozen=True)
class ChatFormat:
    """The fixed text around the turns. `after_owner` begins with `end_of_turn`. The token `eos` ends writing."""

    opening: str
    after_system: str
    after_friend: str
    after_owner: str
    end_of_turn: str
    stops: tuple[str, ...]
    eos: str
    before_owner: str = ""

    @property
    def is_log(self) -> bool:
        return self.end_of_turn != self.eos

    def prompt(self, system: str, turns: list[str]) -> str:
        """`turns` alternate, and begin with the friend."""
        around = cycle([("", self.after_friend), (self.before_owner, self.after_owner)])
        said = (before + turn + after for turn, (before, after) in zip(turns, around, strict=False))
        return self.opening + system + self.after_system + "".join(said)

    def ollama_template(self) -> str:
        """The same as `prompt`, in Go's template language."""
        return (
            literal(self.opening)
            + "{{ .System }}"
            + literal(self.after_system)
            + '{{ range .Messages }}{{ if eq .Role "user" }}{{ .Content }}'
            + literal(self.after_friend)
            + '{{ else if eq .Role "assistant" }}'
            + literal(self.before_owner)
            + "{{ .Content }}"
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
            + "{% elif message.role == 'assistant' %}"
            + literal(self.before_owner)
            + "{{ message.content }}"
            + literal(self.after_owner)
            + "{% endif %}{% endfor %}"
        )


def log_format(eos: str) -> ChatFormat:
    """For a base model, which has no template. The service writes the same: see src/reply/conversation.ts."""
    return ChatFormat("", "\n\nFriend: ", "\n\nMe:", "\n\nFriend: ", "\n\n", ("Friend:",), eos, before_owner=" ")


def literal(text: str) -> str:
    """Go's templates and Jinja's quote a string alike."""
    return "{{ " + json.dumps(text, ensure_ascii=False) + " }}"


def read_chat_format(tokenizer: PreTrainedTokenizerBase) -> ChatFormat:
    """Finds the fixed text by rendering a conversation of markers through the base's own template."""
    if not tokenizer.chat_template:
        return log_format(str(tokenizer.eos_token))
    unusable = UserError(
        "The base model's chat template is not a plain run of turns after a system prompt, or it cannot stop "
        "thinking. Choose another --base."
    )

    roles = ["system", "user", "assistant", "user"]
    markers = [{"role": role, "content": f"@@{index}@@"} for index, role in enumerate(roles)]
    try:
        text = tokenizer.apply_chat_template(markers, tokenize=False, add_generation_prompt=True, enable_thinking=False)
    except TemplateError as error:
        raise unusable from error
    match = re.fullmatch("(.*)@@0@@(.*)@@1@@(.*)@@2@@(.*)@@3@@(.*)", str(text), re.S)
    # Qwen3 shows that it does not think only before the last reply. Here it does before each.
    if not match or not re.fullmatch(re.escape(match[3]) + EMPTY_THOUGHT, match[5]):
        raise unusable
    opening, after_system, _, after_owner, after_friend = match.groups()

    special = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    stops = sorted((token for token in special if token in after_owner), key=after_owner.index)
    if not stops or not after_owner.startswith(stops[0]):
        raise unusable
    # Where the tokenizer adds a first token itself, so does the server, and it must not come twice.
    if tokenizer.bos_token and tokenizer.encode("")[:1] == [tokenizer.bos_token_id]:
        opening = opening.removeprefix(str(tokenizer.bos_token))
    return ChatFormat(opening, after_system, after_friend, after_owner, stops[0], tuple(stops), stops[0])
