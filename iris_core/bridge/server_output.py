"""What MCP servers print while they serve sessions. It may quote a call, so it stays in memory."""

from iris_core.sources.records import LOG_BYTES, stamped

_MOST_SERVERS = 200


class ServerOutput:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, str], str] = {}
        """By scope and key, the one that printed last at the end."""

    def add(self, scope: str, key: str, text: str) -> None:
        whole = self._texts.pop((scope, key), "") + stamped(text)
        self._texts[scope, key] = whole[-LOG_BYTES:].partition("\n")[2] if len(whole) > LOG_BYTES else whole
        if len(self._texts) > _MOST_SERVERS:
            del self._texts[next(iter(self._texts))]

    def read(self, scope: str, key: str) -> str:
        return self._texts.get((scope, key), "")
