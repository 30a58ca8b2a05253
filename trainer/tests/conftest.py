import pytest
from tiny_base import SMALL_BASE
from transformers import AutoConfig, AutoTokenizer

from understudy_trainer.base import find_base
from understudy_trainer.chat_format import read_chat_format
from understudy_trainer.encoder import read_encoder


@pytest.fixture(scope="session")
def base():
    return find_base(SMALL_BASE)


@pytest.fixture
def tokenizer(base):
    return AutoTokenizer.from_pretrained(base)


@pytest.fixture
def chat(tokenizer):
    return read_chat_format(tokenizer)


@pytest.fixture(scope="session")
def encoder(base):
    return read_encoder(base, AutoConfig.from_pretrained(base))
