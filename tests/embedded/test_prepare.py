import errno
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from cancelbench.embedded import convert
from cancelbench.embedded.check import measure
from cancelbench.embedded.llama import Checkpoint
from cancelbench.embedded.prepare import prepare
from cancelbench.errors import InputError


def folders(cache: Path) -> list[Path]:
    return [path for path in cache.iterdir() if path.is_dir()]


def configure(folder: Path, **changes: object) -> None:
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


@pytest.mark.parametrize("tied", [False, True])
def test_the_conversion_predicts_what_float32_does(tiny: Path, tied: bool) -> None:
    configure(tiny, tie_word_embeddings=tied)
    assert measure(Checkpoint(tiny), prepare(str(tiny))).divergence < 0.02


def test_a_model_is_converted_once_however_many_ask(tiny: Path, cache: Path, capsys: pytest.CaptureFixture) -> None:
    with ThreadPoolExecutor(3) as pool:
        found = {*pool.map(prepare, [str(tiny)] * 3), prepare(f"embedded/{tiny}")}
    printed = capsys.readouterr()
    assert list(found) == folders(cache)
    assert (printed.out, printed.err.count("Converting")) == ("", 1)


def test_an_edited_folder_is_converted_again(tiny: Path) -> None:
    before = prepare(str(tiny))
    configure(tiny, rope_theta=9000)
    assert (prepare(str(tiny)) / "model.bin").read_bytes() != (before / "model.bin").read_bytes()


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "checksums.json"])
@pytest.mark.parametrize("damage", ["truncated", "flipped", "deleted"])
def test_a_damaged_copy_is_converted_again(tiny: Path, name: str, damage: str, capsys: pytest.CaptureFixture) -> None:
    path = prepare(str(tiny)) / name
    sound = path.read_bytes()
    half = len(sound) // 2
    path.unlink()
    if damage != "deleted":
        path.write_bytes(sound[:half] + (bytes([sound[half] ^ 1]) + sound[half + 1 :] if damage == "flipped" else b""))
    assert (prepare(str(tiny)) / name).read_bytes() == sound
    assert "is damaged" in capsys.readouterr().err


def test_misplaced_weights_are_caught(tiny: Path, cache: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    fill = convert._fill

    def swap_gate_and_up(layer, source, index) -> None:
        fill(layer, source, index)
        ffn = layer.ffn
        ffn.linear_0.weight, ffn.linear_0_noact.weight = ffn.linear_0_noact.weight, ffn.linear_0.weight

    monkeypatch.setattr(convert, "_fill", swap_gate_and_up)
    with pytest.raises(InputError, match="predictions differ from the original's"):
        prepare(str(tiny))
    assert folders(cache) == []


def test_weights_that_do_not_survive_int8_are_caught(tiny: Path) -> None:
    """Outlier activations leave float32 as it was, and round every other activation to zero in int8."""
    path = tiny / "model-0.safetensors"
    weights = load_file(path)
    weights["model.norm.weight"][0] *= 2**14
    weights["lm_head.weight"][:, 0] /= 2**14
    save_file(weights, path)
    with pytest.raises(InputError, match="predictions differ from the original's"):
        prepare(str(tiny))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_weights_that_are_not_numbers_are_caught(tiny: Path) -> None:
    path = tiny / "model-1.safetensors"
    weights = load_file(path)
    weights["model.layers.1.mlp.up_proj.weight"][3, 3] = np.nan
    save_file(weights, path)
    with pytest.raises(InputError, match="is not used"):
        prepare(str(tiny))


def test_a_faithful_copy_of_noise_is_caught(noise: Path) -> None:
    with pytest.raises(InputError, match="perplexity on plain English"):
        prepare(str(noise))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model_type": "gpt2"}, "the architecture 'gpt2'.*Use embedded/"),
        ({"rope_scaling": {"rope_type": "llama3"}}, "scaled rotary positions"),
        ({"attention_bias": True}, "biases"),
        ({"hidden_size": None}, "not a readable model configuration"),
        ({"num_hidden_layers": 3}, "holds model.layers.2"),
        ({"vocab_size": 300}, "do not fit its configuration"),
        ({"num_attention_heads": 8}, "do not fit its configuration"),
    ],
)
def test_an_unsupported_model_is_refused(tiny: Path, changes: dict[str, object], message: str) -> None:
    configure(tiny, **changes)
    with pytest.raises(InputError, match=message):
        prepare(str(tiny))


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model-1.safetensors"])
def test_a_truncated_source_file_is_named(tiny: Path, name: str) -> None:
    (tiny / name).write_bytes((tiny / name).read_bytes()[:-20])
    with pytest.raises(InputError, match=f"{name} is .*etch it again"):
        prepare(str(tiny))


def test_a_full_disk_leaves_nothing_behind(tiny: Path, cache: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def full(*_: object) -> None:
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("shutil.copyfile", full)
    with pytest.raises(InputError, match=r"No space left on device.*CANCELBENCH_CACHE"):
        prepare(str(tiny))
    assert folders(cache) == []


def prepare_in_a_process(name: str, **environment: str) -> str:
    """The hub's client reads its settings once, on import."""
    code = f"from cancelbench.embedded.prepare import prepare; print(prepare({name!r}))"
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    return (done.stdout or done.stderr).splitlines()[-1]


def test_offline_says_so_until_the_model_is_cached(smollm: str, tmp_path: Path) -> None:
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    assert prepare_in_a_process(smollm, **offline) == str(prepare(smollm))
    message = prepare_in_a_process(smollm, **offline, CANCELBENCH_CACHE=str(tmp_path))
    assert message.startswith("cancelbench.errors.InputError: Cannot download")
    assert "Check the network" in message


def test_an_unknown_repository_is_named(cache: Path, tmp_path: Path) -> None:
    class EmptyHub(BaseHTTPRequestHandler):
        def do_HEAD(self) -> None:
            self.send_response(404)
            self.send_header("X-Error-Code", "RepoNotFound")
            self.end_headers()

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        message = prepare_in_a_process("nobody/nothing", HF_ENDPOINT=address, HF_HUB_CACHE=str(tmp_path / "hub"))
        hub.shutdown()
    assert message.startswith("cancelbench.errors.InputError: 'nobody/nothing' is neither a folder nor a model")
