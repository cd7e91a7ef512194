"""A Llama checkpoint on disk: its shape, its weights and its tokenizer."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, the type that most checkpoints use)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from cancelbench.embedded import DEFAULT_MODEL
from cancelbench.embedded.vocabulary import Vocabulary
from cancelbench.errors import InputError

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    heads: int
    kv_heads: int
    vocabulary: int
    context: int
    rope_base: float
    epsilon: float
    tied: bool


def read_shape(path: Path) -> Shape:
    """Reads a `config.json`, and refuses what the conversion would get wrong."""
    try:
        config = json.loads(path.read_bytes())
        if feature := _unsupported(config):
            raise InputError(
                f"{path} describes a model with {feature}, and the embedded provider converts only plain Llama models. "
                f"Use {DEFAULT_MODEL}, or serve this one with vLLM or Ollama."
            )
        return Shape(
            layers=int(config["num_hidden_layers"]),
            width=int(config["hidden_size"]),
            heads=int(config["num_attention_heads"]),
            kv_heads=int(config.get("num_key_value_heads") or config["num_attention_heads"]),
            vocabulary=int(config["vocab_size"]),
            context=int(config.get("max_position_embeddings", 2048)),
            rope_base=float(_rope(config).get("rope_theta") or config.get("rope_theta", 10000)),
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            tied=bool(config.get("tie_word_embeddings", False)),
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError, ZeroDivisionError) as error:
        raise InputError(f"{path} is not a readable model configuration ({error!r}). Fetch it again.") from error


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    return config.get("rope_scaling") or config.get("rope_parameters") or {}


def _unsupported(config: dict[str, Any]) -> str | None:
    if config.get("model_type") != "llama":
        return f"the architecture '{config.get('model_type')}'"
    rope = _rope(config)
    head = config["hidden_size"] // config["num_attention_heads"]
    features = {
        "scaled rotary positions": rope.get("rope_type", rope.get("type", "default")) != "default",
        "biases": config.get("attention_bias") or config.get("mlp_bias"),
        "an activation other than SiLU": config.get("hidden_act", "silu") != "silu",
        "quantized weights": config.get("quantization_config"),
        "a head size of its own": config.get("head_dim") not in (None, head),
    }
    return next((feature for feature, present in features.items() if present), None)


class Checkpoint:
    """A folder in the Hugging Face layout. Weights are read one at a time, as float32."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shape = read_shape(folder / "config.json")
        self.vocabulary = Vocabulary(folder / "tokenizer.json")
        self._files: dict[str, Path] = {}
        for path in sorted(folder.glob("*.safetensors")):
            try:
                with safe_open(path, framework="numpy") as file:
                    self._files.update(dict.fromkeys(file.keys(), path))
            except (SafetensorError, OSError) as error:
                raise InputError(f"{path} is damaged ({error}). Delete it and fetch it again.") from error

    def weight(self, name: str) -> Floats:
        key = f"{name}.weight"
        if key not in self._files:
            raise InputError(f"No .safetensors file in {self.folder} holds {key}. Fetch all of the model's weights.")
        with safe_open(self._files[key], framework="numpy") as file:
            return np.asarray(file.get_tensor(key), dtype=np.float32)

    def layer(self, index: int, name: str) -> Floats:
        return self.weight(f"model.layers.{index}.{name}")

    def output(self) -> Floats:
        return self.weight("model.embed_tokens" if self.shape.tied else "lm_head")
