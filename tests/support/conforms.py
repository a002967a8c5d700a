#!/usr/bin/python3
"""Reads {"document", "samples": [{"of", "schema", "value"}]}, and lists what does not conform.

The document is held against the OpenAPI Initiative's schema, and each value against its own.
"""

import json
import sys
from pathlib import Path

from jsonschema import Draft4Validator

OPENAPI = Path("/usr/share/openapi-specification/schemas/v3.0/schema.json")


def as_json_schema(node):
    """OpenAPI 3.0 says "nullable" where JSON Schema has a second type."""
    if isinstance(node, list):
        return [as_json_schema(item) for item in node]
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items()}
    return {**plain, "type": [node["type"], "null"]} if node.get("nullable") else plain


def faults(name, schema, value):
    found = Draft4Validator(schema).iter_errors(value)
    return [f"{name} at {list(fault.absolute_path)}: {fault.message[:200]}" for fault in found]


def main():
    given = json.load(sys.stdin)
    found = faults("the document", json.loads(OPENAPI.read_bytes()), given["document"])
    components = as_json_schema(given["document"]["components"])
    for sample in given["samples"]:
        schema = {"allOf": [as_json_schema(sample["schema"])], "components": components}
        found += faults(sample["of"], schema, sample["value"])
    sys.exit("\n".join(found) or None)


main()
