"""The command line. `understudy train` checks the options and sets the environment before it starts this."""

import signal
import sys
from argparse import ArgumentParser
from pathlib import Path

from filelock import FileLock, Timeout

from .base import find_base
from .errors import explain

# These tell `understudy train` that the ending has been explained.
FAILED = 3
STOPPED = 130


def main() -> int:
    parser = ArgumentParser(prog="understudy_trainer")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--base", required=True)
    parser.add_argument("--epochs", type=float, required=True)
    parser.add_argument("--untuned", type=Path, help="where to write the base as a GGUF file too, to compare with")
    parser.add_argument("--trial-calls", type=int, default=0, help="of the model afterwards, for the time foretold")
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--device", choices=["cuda", "mps", "cpu"])
    options = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with FileLock(options.out / "lock", blocking=False):
            base = find_base(options.base)
            # Imported here because it takes seconds, during which Ctrl-C or a lack of memory can strike.
            from .pipeline import run

            run(base, options)
    except Timeout:
        print(f"understudy: Another run is using {options.out}. Wait for it, or choose another --out.", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("\nStopped. Run the same command to go on.", file=sys.stderr)
        return STOPPED
    except Exception as error:
        print(f"understudy: {explain(error)}", file=sys.stderr)
        return FAILED
    return 0


sys.exit(main())
