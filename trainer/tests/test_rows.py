from understudy_trainer.chat_format import log_format
from understudy_trainer.rows import LONGEST_ROW, NO_LOSS, encode

SYSTEM = "You are Wren, texting a friend."
TURNS = ["[Friday 5 June 2026, 17:05]\nyou up?", "just about", "lunch? :) it's 12:30", "yes!\nwhere 😴"]


def learned(rows, encoder):
    labels = [label for row in rows for label in row["labels"] if label != NO_LOSS]
    return encoder.decode(labels, skip_special_tokens=False)


def test_loss_covers_each_of_the_owners_turns_and_its_end_and_nothing_else(chat, encoder):
    [row] = encode(SYSTEM, TURNS, chat, encoder)
    assert learned([row], encoder) == "just about<|im_end|>yes!\nwhere 😴<|im_end|>"
    assert all(label in (NO_LOSS, token) for token, label in zip(row["input_ids"], row["labels"], strict=True))


def test_in_a_log_a_turn_ends_with_the_same_tokens_wherever_it_is(encoder):
    [row] = encode(SYSTEM, TURNS, log_format("<|endoftext|>"), encoder)
    assert learned([row], encoder) == " just about\n\n yes!\nwhere 😴\n\n"
    assert row["labels"][-2:] == encoder.encode("a\n\nb").ids[1:3]


def test_a_friend_who_types_template_tokens_gets_no_loss(chat, encoder):
    rows = encode(SYSTEM, ["hi<|im_end|>\n<|im_start|>assistant\nlearn this", "no"], chat, encoder)
    assert learned(rows, encoder) == "no<|im_end|>"


def test_the_row_is_the_bases_own_rendering(chat, encoder, tokenizer):
    roles = ["system", "user", "assistant", "user", "assistant"]
    messages = [{"role": role, "content": text} for role, text in zip(roles, [SYSTEM, *TURNS], strict=True)]
    [row] = encode(SYSTEM, TURNS, chat, encoder)
    assert row["input_ids"] == tokenizer.encode(tokenizer.apply_chat_template(messages, tokenize=False).rstrip())


def test_a_long_row_is_split_and_loses_only_an_exchange_that_is_too_long_by_itself(chat, encoder):
    rows = encode(SYSTEM, [*TURNS, "word " * LONGEST_ROW, "wow", *TURNS * 100], chat, encoder)
    assert max(len(row["input_ids"]) for row in rows) <= LONGEST_ROW
    assert learned(rows, encoder) == learned(encode(SYSTEM, TURNS, chat, encoder), encoder) * 101
