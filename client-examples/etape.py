#!/usr/bin/env python3
"""An Étape client that uses the JSON API. README.md, beside it, explains the commands."""

import argparse
import json
import os
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any


def setting(name: str) -> str:
    """The value of a variable that must be set."""
    return os.environ.get(name) or sys.exit(f"Set {name}.")


def key_path() -> Path:
    """Where the private key is kept."""
    return Path(os.environ.get("ETAPE_KEY") or Path.home() / ".ssh" / "etape")


def call(path: str, body: bytes | None = None) -> str:
    """GETs a path of the campaign, or POSTs a body to it. Exits with the reason if refused."""
    campaign = setting("ETAPE_CAMPAIGN")
    url = f"{setting('ETAPE_URL')}/api/v1/campaigns/{campaign}/{urllib.parse.quote(path)}"
    headers = {"Authorization": f"Bearer {setting('ETAPE_TOKEN')}"}
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body, headers)) as answer:
            return str(answer.read().decode())
    except urllib.error.HTTPError as refusal:
        is_problem = refusal.headers.get_content_type() == "application/problem+json"
        sys.exit(json.load(refusal)["detail"] if is_problem else str(refusal))


def enrol() -> None:
    """Makes a key if there is none, and gives the server its public half."""
    key = key_path()
    if not key.exists():
        key.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        make = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "etape", "-f", str(key)]
        subprocess.run(make, check=True)
    answer = call(f"seats/{setting('ETAPE_SEAT')}/keys", Path(f"{key}.pub").read_bytes())
    print("Enrolled", json.loads(answer)["fingerprint"])


def sign(sheet: bytes) -> bytes:
    """The sheet followed by its signature."""
    command = ["ssh-keygen", "-q", "-Y", "sign", "-f", str(key_path()), "-n", "etape-orders"]
    return sheet + subprocess.run(command, input=sheet, stdout=subprocess.PIPE, check=True).stdout


def show(answer: dict[str, Any]) -> None:
    """Prints the answer to a sheet."""
    for error in answer["errors"]:
        print(f"line {error['line']}: {error['message']}")
    for warning in answer.get("warnings", []):
        print("warning:", warning["text"])
    print(answer.get("receipt", "Checked, and not filed.\n"), end="")


def main() -> None:
    """Runs the command that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("enrol")
    commands.add_parser("check").add_argument("file", type=Path)
    commands.add_parser("send").add_argument("file", type=Path)
    commands.add_parser("report").add_argument("day", nargs="?", default="latest")
    commands.add_parser("sheet")
    arguments = parser.parse_args()

    if arguments.command == "enrol":
        enrol()
    elif arguments.command == "check":
        show(json.loads(call("orders/check", arguments.file.read_bytes())))
    elif arguments.command == "send":
        show(json.loads(call("orders", sign(arguments.file.read_bytes()))))
    elif arguments.command == "report":
        print(call(f"reports/{arguments.day}.txt"), end="")
    else:
        sheet = json.loads(call("reports/latest.json")).get("order_sheet")
        print(sheet or sys.exit("The campaign is over."), end="")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as failure:
        sys.exit(str(failure))
