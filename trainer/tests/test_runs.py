import pytest
import torch
from peft import LoraConfig, get_peft_model
from transformers import LlamaConfig, LlamaForCausalLM

from understudy_trainer.checkpoints import Checkpoints, fingerprint
from understudy_trainer.device import Device
from understudy_trainer.errors import UserError, explain
from understudy_trainer.fit import Recipe, fit, recipe_for, steps_to_try, validation_losses
from understudy_trainer.loss import loss_on
from understudy_trainer.pipeline import choose_bits
from understudy_trainer.quantise import Kind
from understudy_trainer.rows import count_labels, encode
from understudy_trainer.strength import best_adapter


def save(checkpoints, step, whole=True):
    checkpoints.at(step).mkdir()
    if whole:
        checkpoints.mark_whole(step)


def test_a_checkpoint_cut_short_is_passed_over(tmp_path):
    checkpoints = Checkpoints(tmp_path, "run")
    save(checkpoints, 9)
    save(checkpoints, 10)
    save(checkpoints, 11, whole=False)
    assert checkpoints.resume_step() == 10
    assert not checkpoints.at(11).exists()


def test_other_weights_under_the_same_name_are_another_run(tmp_path):
    (tmp_path / "model.safetensors").write_text("one")
    before = fingerprint(tmp_path, "rows")
    assert fingerprint(tmp_path, "rows") == before
    assert fingerprint(tmp_path, "other rows") != before
    (tmp_path / "model.safetensors").write_text("two")
    assert fingerprint(tmp_path, "rows") != before


def test_the_best_step_is_tried_beside_the_last():
    assert steps_to_try({0: 4.0, 10: 3.1, 20: 3.0, 30: 3.4}) == [20, 30]


def test_an_adapter_that_overshoots_is_scaled_down_and_one_that_only_harms_gives_no_model(tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=16, initializer_range=0.2, **sizes))
    model.save_pretrained(tmp_path / "base")

    def rows(*tokens):
        return [{"input_ids": [1, token], "labels": [1, token]} for token in tokens]

    model = get_peft_model(model, LoraConfig(target_modules="all-linear"))
    optimiser = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(4):
        optimiser.zero_grad()
        loss_on(model, rows(2)[0]).backward()
        optimiser.step()
    model.save_pretrained(tmp_path / "adapter")

    def strength_for(*tokens):
        device = Device("cpu", bfloat16=False, rows_at_once=1)
        return best_adapter(tmp_path / "base", [tmp_path / "adapter"], rows(*tokens), device)[0].strength

    assert strength_for(2) == 1
    assert strength_for(2, *range(3, 8)) < 1
    with pytest.raises(UserError, match="never did better"):
        strength_for(*range(3, 16))


@pytest.mark.parametrize("rows_at_once", [1, 4])
def test_validation_loss_is_the_models_own_loss_a_token(tmp_path, tokenizer, chat, encoder, rows_at_once):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), initializer_range=0.5, **sizes))
    model.save_pretrained(tmp_path / "base")
    rows = [encode("Be Wren.", ["hi " * (7 - n), "la " * n + "!"], chat, encoder)[0] for n in range(6)]
    sums = [
        model(**{name: torch.tensor([ids]) for name, ids in row.items()}).loss.item() * count_labels([row])
        for row in rows
    ]

    device = Device("cpu", bfloat16=False, rows_at_once=rows_at_once)
    state = fit(tmp_path / "base", tokenizer, rows, rows, Recipe(1, 0.001, 4), device, Checkpoints(tmp_path, "run"))
    assert validation_losses(state)[0] == pytest.approx(sum(sums) / count_labels(rows), rel=1e-4)


@pytest.mark.parametrize(("rows", "rows_a_step"), [(13, 1), (250, 2), (100_000, 8)])
def test_a_small_archive_gets_a_step_for_every_row(rows, rows_a_step):
    assert recipe_for(rows, 960, 2, None).rows_a_step == rows_a_step


@pytest.mark.parametrize(("spread", "kind"), [(0.001, Kind.Q4_0), (0.5, Kind.Q8_0)])
def test_four_bits_are_chosen_only_where_they_cost_little(tmp_path, spread, kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=256, initializer_range=spread, eos_token_id=None, **sizes))
    model.save_pretrained(tmp_path)
    # Its own likeliest words, which any rounding can only make less likely.
    ids = model.generate(torch.tensor([[5]]), max_new_tokens=60, do_sample=False)[0].tolist()
    assert choose_bits(tmp_path, [{"input_ids": ids, "labels": ids}], Device("cpu", False, 1)) == kind


def test_a_real_failure_to_allocate_is_explained():
    with pytest.raises(RuntimeError) as failure:
        torch.empty(2**60, dtype=torch.uint8)
    assert "choose a smaller model" in explain(failure.value)


@pytest.mark.parametrize("words", ["CUDA out of memory. Tried to allocate", "MPS backend out of memory (MPS allocated"])
def test_a_full_graphics_card_is_explained(words):
    assert "choose a smaller model" in explain(RuntimeError(words))
