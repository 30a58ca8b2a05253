from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from huggingface_hub import constants

from understudy_trainer.base import find_base
from understudy_trainer.errors import UserError


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub on loopback that refuses everything with `hub.refusal`, and an empty cache."""

    class Refuser(BaseHTTPRequestHandler):
        def do_GET(self):
            status, code = server.refusal
            self.send_response(status)
            self.send_header("X-Error-Code", code)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Refuser)
    Thread(target=server.serve_forever).start()
    monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    yield server
    server.shutdown()


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        ((404, "RepoNotFound"), "Check the spelling"),
        ((403, "GatedRepo"), "is gated"),
        ((403, ""), "Could not download"),
    ],
)
def test_a_failed_download_is_explained(hub, refusal, words):
    hub.refusal = refusal
    with pytest.raises(UserError, match=words):
        find_base("someone/some-model")


def test_a_mistyped_folder_is_explained(tmp_path):
    with pytest.raises(UserError, match="neither a folder nor a model"):
        find_base(str(tmp_path / "missing"))


def test_a_folder_with_no_model_is_explained(tmp_path):
    (tmp_path / "model.gguf").touch()
    with pytest.raises(UserError, match="not a GGUF file"):
        find_base(str(tmp_path))
