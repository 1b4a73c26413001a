import numpy as np

from solvitaire.capture import trace


def test_the_oldest_traces_go_at_the_cap_and_other_files_stay(tmp_path):
    (tmp_path / "console.log").write_bytes(bytes(200_000))
    traces = trace.Trace(tmp_path, print, cap=100_000)
    noise = np.random.default_rng(1).integers(0, 255, (100, 100, 3), np.uint8)
    kept = [traces.keep(trace.FAULTS, "odd", noise) for _ in range(10)]
    assert [path.exists() for path in kept] == [False] * 8 + [True] * 2
    assert sum(path.stat().st_size for path in tmp_path.glob("capture-*")) <= 100_000
    assert (tmp_path / "console.log").exists()
    assert traces.keep(trace.MOVES, "usual") is None


def test_a_folder_that_cannot_be_written_is_reported_once(tmp_path):
    (tmp_path / "file").touch()
    told = []
    traces = trace.Trace(tmp_path / "file" / "trace", told.append)
    assert [traces.keep(trace.FAULTS, "odd") for _ in range(2)] == [None, None]
    assert len(told) == 1
