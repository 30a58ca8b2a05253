"""Prints how many tokens the trainer makes of each row's prompt, for comparing with a server's count.

Usage: python prompt_tokens.py BASE ROWS.jsonl
"""

import sys
from pathlib import Path

from transformers import AutoTokenizer

from understudy_trainer.base import find_base
from understudy_trainer.chat_format import read_chat_format, read_encoder
from understudy_trainer.rows import NO_LOSS, read_rows

base = find_base(sys.argv[1])
rows = read_rows(Path(sys.argv[2]), read_chat_format(AutoTokenizer.from_pretrained(base)), read_encoder(base))
print([row["labels"].count(NO_LOSS) for row in rows])
