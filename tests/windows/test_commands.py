"""The commands of the Windows build. FreeCell is the only game, so that no other has to be compiled."""

import codecs
import re
import signal
from dataclasses import replace

import httpx

from solvitaire import Variant, format_deal, shuffled
from tests.shell import PATIENCE, freecell, json_lines
from tests.stores import stored_rows
from tests.windows.wine import PYTHON

NAME = "♠ пасьянс é 纸牌"
CARDS = format_deal(replace(shuffled(Variant.FREECELL, 1), name=NAME))
SMALL = "--memory", "256M"


def test_solves_on_two_cores_into_a_folder_that_linux_reads(pc):
    (pc.work / f"{NAME}.cards").write_text(freecell(1, 2, 3, 11982))
    first, again = (pc.run("solvitaire", "solve", "*.cards", "--jobs", 2, *SMALL, "--json") for _ in "12")
    results = {"freecell-00001": "solved", "freecell-00002": "solved", "freecell-00003": "solved"}
    for done in (first, again):
        rows = json_lines(done.stdout)
        assert {row["name"]: row["result"] for row in rows} == results | {"freecell-11982": "unsolvable"}
    assert all(row["stored"] for row in rows)
    assert len(stored_rows(pc.work / "games")) == 4


def test_ctrl_c_stops_a_run_on_two_cores_and_keeps_its_results(pc):
    numbers = "--game", "freecell", "--numbers", "1-1000000"
    run = pc.start("solvitaire", "solve", *numbers, "--jobs", 2, *SMALL, "--json", "--out", "study.sqlite")
    run.expect('"solved"')
    run.signal_all(signal.SIGINT)
    assert run.status() == 1
    assert "Stopped; the remaining deals were not tried." in run.output
    assert "Traceback" not in run.output
    assert len(stored_rows(pc.work / "study.sqlite")) >= run.output.count('"solved"')


def test_a_name_survives_pipes_and_powershells_utf_16(pc):
    printed = pc.run("solvitaire", "convert", "-", stdin=CARDS.encode()).stdout
    assert printed.decode().splitlines() == CARDS.splitlines()
    (pc.work / "today.cards").write_bytes(codecs.BOM_UTF16_LE + printed.decode().encode("utf-16-le"))
    answers = pc.run("solvitairec", *SMALL, stdin=f"readcards today.cards\r\ncards {NAME}.txt\r\n".encode())
    assert f"ok: {NAME} (freecell)" in answers.stdout.decode()
    assert (pc.work / f"{NAME}.txt").read_text() == CARDS


def test_a_closed_pipe_ends_the_command_quietly(pc):
    """The reader is a Windows program too, since a pipe to Linux gives another error."""
    reader = (
        "import subprocess, sys; writer = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE); "
        "writer.stdout.readline(); writer.stdout.close(); sys.exit(writer.wait())"
    )
    assert not pc.run(PYTHON, "-c", reader, "solvitaire", "deal", "freecell", "1-100000", status=1).stderr


def test_a_write_waits_for_a_reader_and_never_loses_the_old_file(pc):
    saved = pc.work / "saved.cards"
    saved.write_text(freecell(2))
    (pc.work / "new.cards").write_text(CARDS)
    reader = pc.start(PYTHON, "-uc", "file = open('saved.cards'); print('open'); input()")
    reader.expect("open")
    console = pc.start("solvitairec")
    console.enter("readcards new.cards", "cards saved.cards")
    console.expect("error: .*open in another program")
    assert saved.read_text() == freecell(2)
    console.enter("cards saved.cards")
    reader.enter("")
    console.expect("ok: .*saved.cards")
    assert saved.read_text() == CARDS
    assert not list(pc.work.glob(".*.tmp"))


def test_the_table_is_served_whatever_the_registry_says(pc):
    pc.run("reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    server = pc.start("solvitaire", "play", "--port", 0, "--no-browser")
    url = server.expect(r"http://\S+")[0]
    with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as client:
        script = re.search(r'<script type="module" src="(.*?)"', client.get("").text)[1]
        assert client.get(script).headers["content-type"].startswith("text/javascript")
        assert client.post("api/view", json={"cards": CARDS, "moves": []}).json()["piles"]
    second = pc.run("solvitaire", "play", "--port", httpx.URL(url).port, "--no-browser", status=1)
    assert b"Address already in use. Choose another with --port" in second.stderr
    server.signal_all(signal.SIGINT)
    assert server.status() == 0


def test_a_linux_worker_solves_for_it(pc, lab):
    worker = lab.start_worker()
    lab.metrics_port(worker)
    done = pc.run("solvitaire", "solve", "-", "--json", "--broker", lab.url, stdin=CARDS.encode())
    [row] = json_lines(done.stdout)
    assert (row["name"], row["result"]) == (NAME, "solved")
    assert lab.logged(worker, "finished")
