"""Against a stand-in for the Hub on loopback, in a process of its own, as huggingface_hub reads HF_ENDPOINT once."""

import base64
import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from export.scripted import contents

TOKEN = "made-up-token-for-loopback"
_EACH = """
import json, sys
from click.testing import CliRunner
from cancelbench.cli import main
done = [CliRunner().invoke(main, words, env={"HF_TOKEN": token}) for token, words in json.loads(sys.argv[1])]
print(json.dumps([[each.exit_code, each.stderr] for each in done]))
"""


class Hub(BaseHTTPRequestHandler):
    def _answer(self, status, body):
        raw = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(raw)))
        self.end_headers()
        self.wfile.write(raw)

    def do_GET(self):
        name = "/".join(self.path.split("/")[3:5])
        if (repo := self.server.repos.get(name)) is None:
            return self._answer(404, {})
        siblings = [{"rfilename": file} for file in repo["files"]]
        return self._answer(200, {"id": name, "private": repo["private"], "siblings": siblings})

    def do_POST(self):
        body, repos = self.rfile.read(int(self.headers["Content-Length"])), self.server.repos
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self._answer(401, {"error": "no"})
        if self.path == "/api/repos/create":
            asked = json.loads(body)
            name = f"{asked['organization']}/{asked['name']}"
            status = 409 if name in repos else 200
            repos.setdefault(name, {"private": asked["visibility"] == "private", "files": {}})
            return self._answer(status, {"url": f"{self.server.url}/datasets/{name}"})
        if "/preupload/" in self.path:
            files = [file | {"uploadMode": "regular", "shouldIgnore": False} for file in json.loads(body)["files"]]
            return self._answer(200, {"files": files})
        if "/commit/" in self.path:
            name = "/".join(self.path.split("/")[3:5])
            files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
            repos[name]["files"] |= {file["path"]: base64.b64decode(file["content"]) for file in files}
            return self._answer(200, {"commitUrl": f"{self.server.url}/datasets/{name}/commit/1", "commitOid": "1"})
        return self._answer(200, {})

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.repos = {
            "me/open": {"private": False, "files": {}},
            "me/other": {"private": True, "files": {"README.md": b"mine"}},
        }
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_uploads(run, hub, tmp_path, bare_env):
    cases = [
        (TOKEN, ["--out", "local"], 0, "Wrote local"),
        (TOKEN, ["--upload", "me/new"], 0, f"Uploaded to {hub.url}/datasets/me/new (private)"),
        (TOKEN, ["--upload", "me/new", "--public"], 0, "(private)"),
        (TOKEN, ["--upload", "me/shown", "--public"], 0, "(public)"),
        (TOKEN, ["--upload", "me/open"], 2, "exists and is public"),
        (TOKEN, ["--upload", "me/other"], 2, "is not an earlier export"),
        (TOKEN, ["--upload", "a/b/c"], 2, "OWNER/NAME"),
        ("wrong", ["--upload", "me/refused"], 2, "the token was refused. Check that HF_TOKEN"),
        (None, ["--upload", "me/none", "--out", "unwritten"], 2, "Set HF_TOKEN"),
    ]
    calls = json.dumps([(token, ["export", str(run), *words]) for token, words, *_ in cases])
    env = bare_env | {"HF_ENDPOINT": hub.url}
    done = subprocess.run([sys.executable, "-c", _EACH, calls], env=env, cwd=tmp_path, capture_output=True, check=True)
    for (_, words, code, message), (found, stderr) in zip(cases, json.loads(done.stdout), strict=True):
        assert found == code and message in stderr, (words, stderr)
    files = contents(tmp_path / "local")
    assert hub.repos == {
        "me/open": {"private": False, "files": {}},
        "me/other": {"private": True, "files": {"README.md": b"mine"}},
        "me/new": {"private": True, "files": files},
        "me/shown": {"private": False, "files": files},
    }
    assert not (tmp_path / "unwritten").exists()
