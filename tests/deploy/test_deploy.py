import json
import math
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import psutil
import yaml

from solvitaire.capture import metrics
from solvitaire.capture.status import Status
from tests.clusters import card_file, download, easy, rows
from tools.cluster import dashboard
from tools.cluster.hard_deals import ENDLESS, hard
from tools.cluster.processes import BIN, DEPLOY, Process, wait_for
from workers.cli import METRICS_PORT


def check(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def query(prometheus, expression):
    """The values that are numbers. There are none until Prometheus is up."""
    with suppress(OSError):
        series = json.loads(download(f"{prometheus}/api/v1/query?{urlencode({'query': expression})}"))
        return [value for one in series["data"]["result"] if math.isfinite(value := float(one["value"][1]))]
    return []


def test_promtool_accepts_the_configuration_and_the_alerts_fire_when_they_should():
    assert "5 rules found" in check("promtool", "check", "config", DEPLOY / "prometheus.yml")
    check("promtool", "test", "rules", Path(__file__).with_name("alerts_test.yml"))


def test_the_compose_file_is_valid_and_publishes_only_loopback_ports(tmp_path):
    (tmp_path / "env").write_text("REDIS_PASSWORD=one\nGRAFANA_PASSWORD=two\n")
    compose = "docker-compose", "--file", DEPLOY / "compose.yaml", "--env-file"
    services = yaml.safe_load(check(*compose, tmp_path / "env", "config"))["services"]
    assert services.keys() == {"redis", "worker", "prometheus", "grafana"}
    for service in services.values():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", []))
        assert all(Path(mount.split(":")[0]).exists() for mount in service["volumes"] if mount[0] == "/")
    assert services["redis"]["command"][-2:] == ["--requirepass", "one"]
    assert services["grafana"]["environment"]["GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED"] == "true"
    (tmp_path / "env").write_text("")
    refused = subprocess.run([*compose, tmp_path / "env", "config"], capture_output=True, text=True)
    assert refused.returncode != 0
    assert "set it in deploy/.env" in refused.stderr


def test_the_image_runs_a_worker_with_options_that_exist():
    dockerfile = (DEPLOY / "Dockerfile").read_text()
    assert dockerfile.index("USER solvitaire") < dockerfile.index("RUN solvitaire-worker --compile")
    program, *options = json.loads(re.search(r"ENTRYPOINT (.*)", dockerfile)[1])
    check(BIN / program, *options, "--compile", "--help")
    (job,) = yaml.safe_load((DEPLOY / "prometheus.yml").read_text())["scrape_configs"]
    assert job["dns_sd_configs"][0]["port"] == int(options[-1]) == METRICS_PORT


def test_the_committed_dashboard_is_the_generated_one():
    assert dashboard.PATH.read_text() == dashboard.render(), "run python -m tools.cluster.dashboard"


def test_every_panel_gets_data_from_a_real_worker(lab, request):
    node = metrics.serve(status := Status(), "127.0.0.1", 0)
    request.addfinalizer(node.shutdown)
    worker = lab.start_worker("--jobs", "2")
    prometheus = lab.start_prometheus([worker], interval="1s", others=(node.server_port,))
    wait_for(lambda: query(prometheus, "solvitaire_deals_total"), "the first scrape")
    wait_for(lambda: query(prometheus, "solvitaire_capture_games_total"), "the capture node's first scrape")
    status.moves, status.move_seconds = 10, 5
    lab.results(lab.send(easy(300) + hard(), replace(ENDLESS, time_limit=2)))
    wait_for(lambda: lab.metric(worker, "solvitaire_deals_total") == 301, "all slots' counts")
    assert lab.metric(worker, "solvitaire_solve_seconds_count", variant="klondike3") == 300
    assert lab.metric(worker, "solvitaire_table_bytes") > 0
    for number in range(12):
        lab.send(hard(), name=f'"run" {number}')
    wait_for(lambda: query(prometheus, 'solvitaire_run_deals{name=~".* 11"}'), "the last named run")
    assert query(prometheus, "count(solvitaire_run_deals)") == [10]

    panels = json.loads(dashboard.PATH.read_text())["panels"]
    targets = [(panel["title"], target["expr"]) for panel in panels for target in panel.get("targets", [])]
    assert len(targets) >= sum(panel["type"] != "row" for panel in panels) > 10
    for title, expression in targets:
        expression = re.sub(r"\$__\w+", "10m", expression).removesuffix(" or vector(0)")
        wait_for(lambda e=expression: query(prometheus, e), f"data for {title!r}", 60)
    for name in set(re.findall(r"solvitaire_\w+", (DEPLOY / "alerts.yml").read_text())):
        assert query(prometheus, name), name

    exposed = download(f"http://127.0.0.1:{lab.metrics_port(worker)}/metrics")
    check("promtool", "check", "metrics", input=exposed)
    assert set(re.findall(r'(\w+)="', exposed)) == {"variant", "result", "queue", "le", "name"}
    assert lab.password not in exposed
    listening = [
        one.laddr.ip for one in psutil.Process(worker.pid).net_connections() if one.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert {"run", "deal", "name", "result"} <= worker.events("finished")[0].keys()


def test_make_cluster_gives_two_workers_that_show_in_prometheus_and_stops_cleanly(tmp_path):
    env = os.environ | {"PYTHONPATH": str(DEPLOY.parent), "XDG_DATA_HOME": str(tmp_path)}
    cluster = Process(
        [sys.executable, "-m", "tools.cluster.start", "--folder", tmp_path], tmp_path / "out", env
    )
    try:
        wait_for(lambda: cluster.check() or "Ctrl-C" in cluster.log.read_text(), "the cluster")
        family = psutil.Process(cluster.pid).children(recursive=True)
        prometheus = re.search(r"http://\S+", cluster.log.read_text())[0]
        line = f". ./env && {BIN}/solvitaire solve - --json --out mine"
        assert len(rows(check("sh", "-c", line, input=card_file(easy(10)), cwd=tmp_path))) == 10
        wait_for(lambda: query(prometheus, "sum(solvitaire_deals_total)") == [10], "the deals")
        wait_for(lambda: query(prometheus, "sum(solvitaire_broker_up)") == [2], "the workers")
    finally:
        cluster.send_signal(signal.SIGINT)
        status = cluster.wait(120)
    assert status == 0
    assert not [process for process in family if process.is_running()]
