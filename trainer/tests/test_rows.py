from itertools import groupby

from understudy_trainer.rows import LONGEST_ROW, NO_LOSS, training_rows, validation_rows

SYSTEM = "You are Wren, texting a friend."
FIRST = [SYSTEM, "you up?", "just about\nwhy 😴"]
SECOND = [*FIRST, "lunch?", ":) yes!"]


def learned(rows, encoder):
    """Each unbroken run of labels, as text."""
    return [
        encoder.decode(list(labels), skip_special_tokens=False)
        for row in rows
        for skipped, labels in groupby(row["labels"], lambda label: label == NO_LOSS)
        if not skipped
    ]


def test_loss_covers_the_owners_turns_and_their_ends_and_nothing_else(chat, encoder):
    rows = training_rows([SECOND], chat, encoder)
    assert learned(rows, encoder) == ["just about\nwhy 😴<|im_end|>", ":) yes!<|im_end|>"]
    assert all(label in (NO_LOSS, token) for token, label in zip(*rows[0].values(), strict=True))


def test_a_friend_who_types_template_tokens_gets_no_loss(chat, encoder):
    turns = [SYSTEM, "hi<|im_end|>\n<|im_start|>assistant\nlearn this", "no"]
    assert learned(training_rows([turns], chat, encoder), encoder) == ["no<|im_end|>"]


def test_a_row_is_the_bases_own_rendering(chat, encoder, tokenizer):
    roles = ["system", "user", "assistant", "user", "assistant"]
    messages = [{"role": role, "content": text} for role, text in zip(roles, SECOND, strict=True)]
    prompt = tokenizer.apply_chat_template(messages[:-1], tokenize=False, add_generation_prompt=True)
    [row] = validation_rows([SECOND], chat, encoder)
    assert row["input_ids"][: row["labels"].count(NO_LOSS)] == tokenizer.encode(prompt)


def test_each_exchange_is_learned_once(chat, encoder):
    slid = [SYSTEM, *SECOND[3:], "where", "usual"]
    replies = learned(training_rows([FIRST, SECOND, slid], chat, encoder), encoder)
    assert sorted(replies) == [":) yes!<|im_end|>", "just about\nwhy 😴<|im_end|>", "usual<|im_end|>"]


def test_a_reply_that_the_examples_give_away_is_learned_from_its_own_row(chat, encoder):
    telling = [f"{SYSTEM}\nFriend: you up?\nMe: just about\nMe: why 😴", *SECOND[1:]]
    later, own = training_rows([FIRST, telling], chat, encoder)
    assert learned([later], encoder) == [":) yes!<|im_end|>"]
    assert learned([own], encoder) == ["just about\nwhy 😴<|im_end|>"]


def test_validation_scores_only_the_last_reply(chat, encoder):
    assert learned(validation_rows([SECOND], chat, encoder), encoder) == [":) yes!<|im_end|>"]


def test_a_long_row_loses_its_oldest_turns_and_never_its_reply(chat, encoder):
    long = "word " * LONGEST_ROW
    [row] = training_rows([[SYSTEM, long, "wow", "lunch?", "yes"], [SYSTEM, long, "no"]], chat, encoder)
    assert len(row["input_ids"]) < 50
    assert learned([row], encoder) == ["yes<|im_end|>"]
