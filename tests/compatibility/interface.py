"""Describes what programs can rely on in the installed Solvitaire, as lists of facts by subject.

To record a release, run this with that release's Python: `python interface.py > release_X_Y/interface.json`.
It needs `redis-server`, and imports nothing from the tests.
"""

import csv
import enum
import inspect
import json
import os
import re
import socket
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import click

import solvitaire
from solvitaire import rules

BIN = Path(sys.executable).parent
PATIENCE = 600
PLAIN = int | float | str | tuple | None
REQUIRED = " requires"
"""Ends the subjects that list what a caller must give. These lists may shrink; all others may only grow."""


def broken_promises(old, new):
    """What a program that relies on `old` would miss in `new`, one line each."""
    faults = []
    for subject, facts in old.items():
        if subject not in new:
            faults.append(f"{subject} is gone")
        elif subject.endswith(REQUIRED):
            faults += [f"{subject} {fact} now" for fact in new[subject] if fact not in facts]
        else:
            faults += [f"{subject} has lost: {fact}" for fact in facts if fact not in new[subject]]
    return faults


# Python


def python_names():
    names = {f"{m.__name__}.{name}": getattr(m, name) for m in (solvitaire, rules) for name in m.__all__}
    for module, name in (("solvitaire.formats.cards", "parse_deal"), ("solvitaire.formats.text", "BadFile")):
        names[f"{module}.{name}"] = getattr(import_module(module), name)
    facts, seen = {}, {}
    for name, value in names.items():
        if (first := seen.setdefault(id(value), name)) != name:
            facts[name] = [f"is {first}"]
        elif inspect.isclass(value):
            facts |= _class_facts(name, value)
        elif callable(value):
            facts |= _signature_facts(name, value)
        else:
            facts[name] = [f"equals {value}"]
    for variant in rules.Variant:
        position = rules.start(solvitaire.shuffled(variant, 1))
        facts[f"a Position of {variant.value}"] = _public(vars(position))
    facts["a BadFile"] = _public(vars(solvitaire.BadFile("cause", 1)))
    return facts


def _public(names):
    return [name for name in names if not name.startswith("_")]


def _class_facts(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("solvitaire")]
    members = {member for base in ours for member in _public([*vars(base), *inspect.get_annotations(base)])}
    bases = [f"is a {base.__name__}" for base in kind.__mro__[1:-1] if base.__module__ == "builtins"]
    facts = {name: [*bases, *sorted(members)]}
    if issubclass(kind, enum.Enum):
        facts[name] += [f"{member.name} = {member.value!r}, {str(member)!r}" for member in kind]
    elif any({"__init__", "__new__"} & vars(base).keys() for base in ours):
        facts |= _signature_facts(name, kind)
    for member in sorted(members):
        if inspect.isroutine(method := getattr(kind, member, None)) and callable(method):
            facts |= _signature_facts(f"{name}.{member}", method)
    return facts


def _signature_facts(name, function):
    accepted, required = [], []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            accepted.append(parameter.kind.description)
            continue
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            accepted.append(f"keyword {parameter.name}")
        if parameter.kind is not parameter.KEYWORD_ONLY:
            accepted.append(f"argument {place} is {parameter.name}")
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        elif isinstance(default := _default(function, parameter), PLAIN):
            accepted.append(f"{parameter.name} defaults to {default}")
    return {f"{name}()": accepted, f"{name}(){REQUIRED}": required}


def _default(function, parameter):
    """A Deal's signature may have a marker for "as the game has it", so look at what a deal makes of that."""
    if function is not rules.Deal or isinstance(parameter.default, PLAIN):
        return parameter.default
    deal = replace(solvitaire.shuffled(rules.Variant.TRIPEAKS, 1), **{parameter.name: parameter.default})
    return getattr(deal, parameter.name)


# Commands


def command_flags():
    facts = {}
    for script in distribution("solvitaire").entry_points.select(group="console_scripts"):
        facts |= _command_facts(script.name, script.load())
    return facts


def _command_facts(name, command):
    context = click.Context(command)
    accepted, required = [], []
    for place, argument in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        accepted.append(f"argument {place}" + (" repeats" if argument.nargs < 0 else ""))
        required += [f"argument {place}"] * argument.required
    for option in (p for p in command.params if isinstance(p, click.Option)):
        flag, default = max(option.opts, key=len), option.get_default(context)
        accepted += [
            each + ("" if option.is_flag else " VALUE") for each in option.opts + option.secondary_opts
        ]
        accepted += [f"{flag} {choice}" for choice in getattr(option.type, "choices", ())]
        accepted += [f"{flag} repeats"] * option.multiple + [f"{flag} from {option.envvar}"] * bool(
            option.envvar
        )
        if default and isinstance(default, int | float | str):
            accepted.append(f"{flag} defaults to {default}")
        required += [flag] * option.required
    facts = {name: accepted, name + REQUIRED: required}
    for subcommand in command.list_commands(context) if isinstance(command, click.Group) else ():
        facts |= _command_facts(f"{name} {subcommand}", command.get_command(context, subcommand))
    return facts


# The table's routes


def table_routes(folder):
    with _started(folder, BIN / "solvitaire", "play", "--port", 0, "--no-browser") as server:
        address = re.search(r"http://[\d.:\w]+", server.stdout.readline())[0]
        api = json.loads(_download(f"{address}/api/openapi.json"))
    facts = {}
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {re.sub('{.*?}', '{}', path)}"
            query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
            request = {"?" + each["name"]: each["schema"] for each in query} | _bodies(
                operation.get("requestBody")
            )
            fields, required = _schema_facts(api, request)
            facts[f"{route} request"] = fields
            facts[route + REQUIRED] = required + ["?" + each["name"] for each in query if each["required"]]
            facts[f"{route} response"], _ = _schema_facts(api, _bodies(operation["responses"]["200"]))
    return facts


def _bodies(message):
    contents = message.get("content", {}).values() if message else ()
    schemas = [content.get("itemSchema") or content["schema"] for content in contents]
    return {"body": schemas[0]} if schemas else {}


def _schema_facts(api, schemas):
    """Fields by their paths, whatever the schemas are named. `required` leaves out optional parts' fields."""
    fields, required = set(), set()

    def walk(schema, path, needed):
        if "$ref" in schema:
            schema = api["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        if "type" in schema:
            fields.add(f"{path}: {schema['type']}")
        values = [schema["const"]] if "const" in schema else schema.get("enum", ())
        fields.update(f"{path} = {value}" for value in values)
        for choice in schema.get("anyOf", ()):
            walk(choice, path, needed)
        for inner in (
            schema.get("items"),
            schema.get("additionalProperties"),
            *schema.get("prefixItems", ()),
        ):
            if isinstance(inner, dict):
                walk(inner, f"{path}[]", needed)
        for name, inner in schema.get("properties", {}).items():
            if is_needed := needed and name in schema.get("required", ()):
                required.add(f"{path}.{name}")
            walk(inner, f"{path}.{name}", is_needed)

    for root, schema in schemas.items():
        walk(schema, root, True)
    return sorted(fields), sorted(required)


# JSON and metrics


def local_output(folder):
    (folder / "deals.cards").write_text(_run(folder, "deal", "freecell", 1) + "---\ngame: nothing\n")
    (folder / "shares.csv").write_text(_run(folder, "ladder", "population", "-n", 40, "--csv"))
    commands = (
        "solve deals.cards --jobs 1",
        "solve deals.cards --jobs 1",  # Now the answer is a stored one.
        "report",
        "ladder levels -n 3",
        "ladder population -n 3",
        "ladder fit shares.csv -n 4",
        "ladder seasons -n 3",
    )
    facts = _json_facts(folder, commands)
    facts["report --format csv"] = next(csv.reader(_run(folder, "report", "--format", "csv").splitlines()))
    return facts


def cluster_output(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"redis://127.0.0.1:{port}"
    (folder / "one.cards").write_text(_run(folder, "deal", "freecell", 1))
    worker_command = (
        BIN / "solvitaire-worker",
        "--broker",
        url,
        "--jobs",
        1,
        "--metrics-port",
        0,
        "--no-preload",
    )
    with _started(folder, "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "") as redis:
        next(line for line in redis.stdout if "Ready to accept" in line)
        with _started(folder, *worker_command) as worker:
            sent = json.loads(_run(folder, "solve", "one.cards", "--detach", "--json", "--broker", url))
            facts = _json_facts(folder, [f"runs follow {sent['run']}", "runs", "nodes"], url)
            facts["solve --detach --json"] = sorted(_fields(sent))
            facts["runs follow --json"] = facts.pop(f"runs follow {sent['run']} --json")
            events = (json.loads(line) for line in worker.stdout if line.startswith("{"))
            started = next(event for event in events if event["event"] == "started")
            finished = next(event for event in events if event["event"] == "finished")
            facts["a worker's log"] = sorted({*_fields(started, "started"), *_fields(finished, "finished")})
            address, deadline = f"http://127.0.0.1:{started['metrics_port']}", time.monotonic() + PATIENCE
            while "solvitaire_queue_depth" not in (metrics := _download(address)):
                assert time.monotonic() < deadline, "the worker never reached the broker"
                time.sleep(0.1)
    return facts | {"a worker's metrics": _metric_facts(metrics)}


def capture_metrics():
    """The command needs a game on the screen, so this asks the modules behind it."""
    package = "solvitaire.live" if distribution("solvitaire").version == "0.1.0" else "solvitaire.capture"
    status = import_module(f"{package}.status").Status()
    server = import_module(f"{package}.metrics").serve(status, "127.0.0.1", 0)
    try:
        return {
            "a capture node's metrics": _metric_facts(_download(f"http://127.0.0.1:{server.server_port}"))
        }
    finally:
        server.shutdown()
        server.server_close()


def _json_facts(folder, commands, broker=""):
    facts = defaultdict(set)
    for command in commands:
        text = _run(folder, *command.split(), "--json", broker=broker)
        documents = [text] if command == "report" else text.splitlines()
        facts[f"{command} --json"].update(field for each in documents for field in _fields(json.loads(each)))
    return {subject: sorted(fields) for subject, fields in facts.items()}


def _fields(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(item, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: array"
        for item in value:
            yield from _fields(item, f"{path}[]")
    else:
        yield path
        if value is not None:
            yield f"{path}: " + {str: "string", bool: "boolean"}.get(type(value), "number")


def _metric_facts(text):
    from prometheus_client.parser import text_string_to_metric_families

    facts = set()
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            facts.add(f"{sample.name}: {family.type}")
            facts.update(
                f"{family.name} {label}={value}" for label, value in sample.labels.items() if label != "le"
            )
    return sorted(facts)


def _environment(folder, broker=""):
    own = {"SOLVITAIRE_SETTINGS": str(folder / "settings.json"), "XDG_DATA_HOME": str(folder / "data")}
    return os.environ | own | {"SOLVITAIRE_BROKER": broker, "PYTHONUNBUFFERED": "1"}


def _run(folder, *arguments, broker=""):
    command = list(map(str, (BIN / "solvitaire", *arguments)))
    options = {"cwd": folder, "env": _environment(folder, broker), "text": True, "timeout": PATIENCE}
    return subprocess.run(command, stdout=subprocess.PIPE, **options).stdout


@contextmanager
def _started(folder, *command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(list(map(str, command)), cwd=folder, env=_environment(folder), **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def _download(url):
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as reply:
        return reply.read().decode()


PARTS = {
    "python": lambda folder: python_names(),
    "commands": lambda folder: command_flags(),
    "table": table_routes,
    "local output": local_output,
    "cluster output": cluster_output,
    "capture metrics": lambda folder: capture_metrics(),
}


def describe(part):
    with TemporaryDirectory() as folder:
        return PARTS[part](Path(folder))


if __name__ == "__main__":
    parts = []
    for part in PARTS:  # A line for each subject keeps the file short, and its changes readable.
        lines = (f"  {json.dumps(subject)}: {json.dumps(facts)}" for subject, facts in describe(part).items())
        parts.append(f" {json.dumps(part)}: {{\n" + ",\n".join(lines) + "\n }")
    print("{\n" + ",\n".join(parts) + "\n}")
