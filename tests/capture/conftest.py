import pytest

from tests.capture.x_server import Screen


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """Themes and profiles are kept beside the settings file."""
    monkeypatch.setenv("SOLVITAIRE_SETTINGS", str(tmp_path / "settings" / "settings.json"))
    monkeypatch.setenv("SOLVITAIRE_TRACE", str(tmp_path / "trace"))
    monkeypatch.delenv("SOLVITAIRE_BROKER", raising=False)


@pytest.fixture
def screen(tmp_path):
    with Screen(tmp_path) as screen:
        yield screen
