import pytest

from understudy_trainer.chat_format import read_chat_format
from understudy_trainer.errors import UserError

TURNS = "{% for m in messages %}<|im_start|>{{ m.role }}: {{ m.content }}<|im_end|>{% endfor %}"


def test_stops_begin_with_the_end_of_turn(chat):
    assert chat.stops == ("<|im_end|>", "<|im_start|>")


def test_a_first_token_that_the_tokenizer_adds_is_not_written_again(tokenizer):
    tokenizer.chat_template = "{{ bos_token }}" + TURNS + "<|im_start|>assistant: "
    assert read_chat_format(tokenizer).opening == "<|im_start|><|im_start|>system: "
    tokenizer.add_bos_token = True
    assert read_chat_format(tokenizer).opening == "<|im_start|>system: "


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (None, "no chat template"),
        (TURNS + "<|im_start|>assistant: <think>", "no thinking mode"),
        ("{{ raise_exception('System role not supported') }}", "after a system prompt"),
        ("{% for m in messages %}{{ m.role }}: {{ m.content }} {% endfor %}assistant: ", "plain run of turns"),
    ],
)
def test_a_template_that_cannot_be_served_as_trained_is_refused(tokenizer, template, words):
    tokenizer.chat_template = template
    with pytest.raises(UserError, match=words):
        read_chat_format(tokenizer)
