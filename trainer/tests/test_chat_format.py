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


def test_a_base_with_no_template_is_a_log(tokenizer):
    tokenizer.chat_template = None
    prompt = read_chat_format(tokenizer).prompt("Be Wren.", ["hi", "heya\nyou ok", "yes"])
    assert prompt == "Be Wren.\n\nFriend: hi\n\nMe: heya\nyou ok\n\nFriend: yes\n\nMe:"


def test_a_model_that_can_think_is_told_not_to(tokenizer):
    thought = "<think>{% if enable_thinking is false %}\n\n</think>\n\n{% endif %}"
    tokenizer.chat_template = TURNS + "<|im_start|>assistant: " + thought
    assert read_chat_format(tokenizer).after_friend.startswith("<|im_end|><|im_start|>assistant: <think>")
    assert "</think>" in read_chat_format(tokenizer).after_friend


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (TURNS + "<|im_start|>assistant: <think>", "cannot stop thinking"),
        ("{{ raise_exception('System role not supported') }}", "after a system prompt"),
        ("{% for m in messages %}{{ m.role }}: {{ m.content }} {% endfor %}assistant: ", "plain run of turns"),
    ],
)
def test_a_template_that_cannot_be_served_as_trained_is_refused(tokenizer, template, words):
    tokenizer.chat_template = template
    with pytest.raises(UserError, match=words):
        read_chat_format(tokenizer)
