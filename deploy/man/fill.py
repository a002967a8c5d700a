#!/usr/bin/env python3
"""fill.py ETAPE PAGE SHARE: prints a manual page, with its lists filled in from ETAPE's --help."""

import re
import subprocess
import sys
from pathlib import Path

OPTION = re.compile(r"^  --([a-z-]+)(?:=(\S+))? +(.*)$", re.MULTILINE)
COMMAND = re.compile(r"^  ([a-z-]+)  ", re.MULTILINE)


def ask(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], encoding="utf-8")


def roff(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return re.sub(r"(?m)^(?=[.'])", r"\\&", escaped)


def item(name: str, joint: str, value: str, meaning: str) -> str:
    operand = rf"{joint}\fI{value}\fR" if value else ""
    return f".TP\n\\fB{roff(name)}\\fR{operand}\n{roff(meaning)}."


def paragraph(text: str) -> str:
    """One whose lines are in columns is kept as it is."""
    return f".PP\n.EX\n{roff(text)}\n.EE" if "  " in text else f".PP\n{roff(text)}"


def describe(command: str) -> str:
    text = ask(command, "--help")
    usage, *summary = text[: text.index("Help Options:")].strip().split("\n\n")
    return "\n".join(
        [f".SS {roff(usage.splitlines()[1].strip())}"]
        + [paragraph(part) for part in summary]
        + [item(f"--{name}", " ", value, meaning) for name, value, meaning in OPTION.findall(text)]
    )


def main() -> None:
    settings = [
        item(name, " = ", value or "true", meaning)
        for name, value, meaning in OPTION.findall(ask("serve", "--help"))
        if name != "config"
    ]
    fillings = {
        "VERSION": ask("--version").strip(),
        "SHARE": roff(sys.argv[3]),
        "COMMANDS": "\n".join(map(describe, COMMAND.findall(ask("--help")))),
        "SETTINGS": "\n".join(settings),
    }
    page = Path(sys.argv[2]).read_text(encoding="utf-8")
    sys.stdout.buffer.write(re.sub(r"@([A-Z]+)@", lambda name: fillings[name[1]], page).encode())


if __name__ == "__main__":
    main()
