import os
import tempfile
from pathlib import Path

import pytest

from torquewrench.models.config import Config
from torquewrench.sim import Sandbox

# The last is Latin-1 on a UTF-8 system, which only Linux allows.
NAMES = ["tmp Zoë", "Zoë 田中", *([] if os.name == "nt" else [os.fsdecode(b"Zo\xeb")])]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_bodies_load_whatever_the_temporary_folder_is_called(name, tmp_path, monkeypatch):
    folder = tmp_path / name
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    before = Path.cwd()
    Sandbox(Config()).close()
    assert Path.cwd() == before
    assert not list(folder.iterdir())
