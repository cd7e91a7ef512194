"""Uploads a dataset to the Hugging Face Hub."""

from huggingface_hub import CommitOperationAdd, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from cancelbench.errors import InputError
from cancelbench.models.failures import redacted
from cancelbench.store.dataset import MANIFEST


class Upload:
    """Making one checks the name and the token, and sends nothing."""

    def __init__(self, repo: str, *, public: bool) -> None:
        try:
            validate_repo_id(repo)
        except HFValidationError:
            raise InputError(f"--upload takes a repository as OWNER/NAME, not '{repo}'.") from None
        token = get_token()
        if not token:
            raise InputError("uploading needs a Hugging Face token that can write. Set HF_TOKEN.")
        self._repo, self._public, self._hub = repo, public, HfApi(token=token)

    def send(self, files: dict[str, bytes]) -> tuple[str, bool]:
        """The dataset's address, and whether it is private. An existing repository keeps its visibility."""
        try:
            return self._send(files)
        except InputError:
            raise
        except Exception as error:
            refused = isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403)
            why = "the token was refused. Check that HF_TOKEN may write there" if refused else str(error)
            raise InputError(f"{self._repo} was not uploaded: {' '.join(redacted(why).split())[:400]}.") from None

    def _send(self, files: dict[str, bytes]) -> tuple[str, bool]:
        url = self._hub.create_repo(self._repo, repo_type="dataset", private=not self._public, exist_ok=True)
        found = self._hub.dataset_info(url.repo_id)
        if not found.private and not self._public:
            raise InputError(f"{url.repo_id} exists and is public. Add --public, or name another repository.")
        held = {file.rfilename for file in found.siblings or []} - {".gitattributes"}
        if held and MANIFEST not in held:
            raise InputError(f"{url.repo_id} holds files and is not an earlier export. Name another repository.")
        self._hub.create_commit(
            url.repo_id,
            [CommitOperationAdd(name, content) for name, content in files.items()],
            repo_type="dataset",
            commit_message="Export cancelbench results",
        )
        return str(url), bool(found.private)
