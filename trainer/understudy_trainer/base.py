"""The model that training starts from."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError

from .errors import UserError, first_line

# Data only: no code and no pickle is downloaded.
WANTED_FILES = ["*.json", "*.jinja", "model*.safetensors", "tokenizer.model"]


def find_base(name: str) -> Path:
    """The folder of a base model, downloaded first if `name` is a Hugging Face name."""
    folder = Path(name) if Path(name).is_dir() else download(name)
    for needed in ("config.json", "tokenizer.json", "*.safetensors"):
        if not any(folder.glob(needed)):
            raise UserError(
                f"{name} has no {needed}. --base needs a whole model in Hugging Face's safetensors format, "
                "not a GGUF file or an adapter. If a download was cut short, run the same command again."
            )
    return folder


def download(name: str) -> Path:
    try:
        return Path(snapshot_download(name, allow_patterns=WANTED_FILES, ignore_patterns=["*/*"]))
    except GatedRepoError as error:
        raise UserError(
            f"{name} is gated. Accept its licence on its Hugging Face page and set HF_TOKEN, or choose another --base."
        ) from error
    except (RepositoryNotFoundError, HFValidationError) as error:
        raise UserError(
            f"{name} is neither a folder nor a model on Hugging Face. Check the spelling of --base (owner/model), "
            "and set HF_TOKEN if the model is private."
        ) from error
    except Exception as error:
        raise UserError(
            f"Could not download {name}. Check the connection and the free disk space and run the same command "
            f"again, or give --base a folder that holds the model. The cause: {first_line(error.__cause__ or error)}"
        ) from error
