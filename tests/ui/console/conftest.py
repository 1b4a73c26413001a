import pytest


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLVITAIRE_SETTINGS", str(tmp_path / "settings.json"))
    monkeypatch.setenv("SOLVITAIRE_TRACE", str(tmp_path / "trace"))
