"""An MCP server on stdio that lists the tools in a JSON file and echoes calls to them.

Usage: python catalog_server.py FILE, where FILE holds {"instructions": "...", "tools": [...]}. A tool's
optional "result" is its answer. Editing the file announces the change. It uses the standard library
alone, since benchmarks start dozens of these.
"""

import json
import sys
import threading
import time
from pathlib import Path

source = Path(sys.argv[1])
writing = threading.Lock()


def send(message):
    with writing:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def watch():
    seen = source.stat().st_mtime_ns
    while True:
        time.sleep(0.5)
        if source.exists() and seen != (seen := source.stat().st_mtime_ns):
            send({"method": "notifications/tools/list_changed"})


def answer(method, params):
    global catalog
    if method == "initialize":
        return {
            "protocolVersion": params["protocolVersion"],
            "capabilities": {"tools": {"listChanged": True}},
            "serverInfo": {"name": source.stem, "version": "1"},
            "instructions": catalog.get("instructions", ""),
        }
    if method == "tools/list":
        catalog = json.loads(source.read_bytes())
        return {"tools": [{k: v for k, v in tool.items() if k != "result"} for tool in catalog["tools"]]}
    if method == "tools/call":
        tool = next(tool for tool in catalog["tools"] if tool["name"] == params["name"])
        echo = f"{source.stem}/{tool['name']} {json.dumps(params.get('arguments', {}))}"
        return tool.get("result", {"content": [{"type": "text", "text": echo}]})
    return {} if method == "ping" else None


catalog = json.loads(source.read_bytes())
threading.Thread(target=watch, daemon=True).start()
for line in sys.stdin.buffer:
    request = json.loads(line)
    if "id" in request:
        result = answer(request["method"], request.get("params", {}))
        missing = {"error": {"code": -32601, "message": "Method not found"}}
        send({"id": request["id"], **(missing if result is None else {"result": result})})
