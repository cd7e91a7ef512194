"""What Inspect loads through the `inspect_ai` entry point: the task, its scorers and the embedded provider."""

from inspect_ai.model import ModelAPI, modelapi

from cancelbench.running.task import cancellation as cancellation


@modelapi(name="embedded")
def embedded() -> type[ModelAPI]:
    # Imported here, because every Inspect command loads this module and few of them need CTranslate2.
    from cancelbench.embedded.provider import EmbeddedAPI

    return EmbeddedAPI
