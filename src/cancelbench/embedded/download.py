"""Fetches a checkpoint from the Hugging Face hub, into the hub's own cache."""

from pathlib import Path

from huggingface_hub import hf_hub_download, snapshot_download
from huggingface_hub.errors import HFValidationError

from cancelbench.embedded import DEFAULT_MODEL
from cancelbench.embedded.llama import read_shape
from cancelbench.errors import InputError

REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
}


def download(repo: str) -> Path:
    revision = REVISIONS.get(repo)
    try:
        # The configuration comes first, so that an unsupported model is refused before its weights are fetched.
        read_shape(Path(hf_hub_download(repo, "config.json", revision=revision)))
        wanted = ["config.json", "tokenizer.json", "model*.safetensors"]
        return Path(snapshot_download(repo, revision=revision, allow_patterns=wanted))
    except InputError:
        raise
    except Exception as error:  # the hub's client lets through the errors of whichever transport it uses
        raise InputError(_explain(repo, error)) from error


def _explain(repo: str, error: Exception) -> str:
    status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
    if isinstance(error, HFValidationError) or status in (401, 403, 404):
        return (
            f"'{repo}' is neither a folder nor a model that the Hugging Face hub will serve. Check the name "
            f"(the default is {DEFAULT_MODEL}), and set HF_TOKEN if the model is private or gated."
        )
    if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError | TimeoutError):
        return f"Cannot store the download of {repo}: {error.strerror}. Free some space, or set HF_HOME elsewhere."
    return (
        f"Cannot download {repo} from the Hugging Face hub ({type(error).__name__}). Check the network and that "
        "HF_HUB_OFFLINE is unset, then run this again; or copy the model here and name it as embedded/FOLDER."
    )
