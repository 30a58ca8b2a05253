"""Prints how many tokens the trainer makes of the prompt for each row's last turn, for comparing with a server's count.

Usage: python prompt_tokens.py BASE ROWS.jsonl
"""

import sys
from pathlib import Path

from understudy_trainer.base import find_base
from understudy_trainer.pipeline import open_base
from understudy_trainer.rows import NO_LOSS, read_rows

base = open_base(find_base(sys.argv[1]))
rows = read_rows(Path(sys.argv[2]), base.chat, base.encoder)
print([max(at for at, label in enumerate(row["labels"]) if label == NO_LOSS) + 1 for row in rows])
