"""Signing in to a remote MCP server. The MCP SDK does the OAuth; this keeps its tokens.

A sign-in belongs to the server's URL, so it follows a rename and is never sent anywhere else.
"""

import asyncio
import hashlib
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from iris_core.base import keychain
from iris_core.base.files import private_folder

if TYPE_CHECKING:
    from mcp.client.oauth import OAuthStore, StoreKey, UserAuth

_IN_KEYCHAIN = "in-keychain"


def folder_for(url: str, data: Path) -> Path:
    """It exists while the operator is signed in. `url` is as the config has it, references and all."""
    return data / "sign-ins" / hashlib.sha256(url.encode(errors="replace")).hexdigest()[:32]


def prepare(folder: Path) -> None:
    """Settles where the tokens go, so that every process looks for them in the same place."""
    if not folder.exists() and keychain.available():
        (private_folder(folder) / _IN_KEYCHAIN).touch()
    private_folder(folder)


def forget(folder: Path) -> None:
    if is_in_keychain(folder):
        keychain.delete(_entry_name(folder))
    shutil.rmtree(folder, ignore_errors=True)


def _entry_name(folder: Path) -> str:
    return f"sign-in.{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"


def is_in_keychain(folder: Path) -> bool:
    return (folder / _IN_KEYCHAIN).exists()


def authorizer(
    url: str, folder: Path, open_url: Callable[[str], Awaitable[object]] | None = None
) -> UserAuth:
    """It refreshes the token when needed. Only with `open_url` does it ever ask the operator."""
    from mcp.client.oauth import FileOAuthStore, OAuthApp, authorize_in_browser

    store: OAuthStore = (
        _KeychainStore(folder) if is_in_keychain(folder) else FileOAuthStore(folder, encryption_key=None)
    )
    handler = partial(authorize_in_browser, open_url=open_url) if open_url else None
    return OAuthApp("Iris", store=store, authorization_handler=handler).auth(url, user_id="local")


class _KeychainStore:
    """Tokens, with the client that they were issued to. The rest matters only while one sign-in lasts."""

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock
        from mcp.client.oauth import InMemoryOAuthStore

        self._passing = InMemoryOAuthStore()
        # The window, a command and several harnesses may refresh at once, and a refresh token works once.
        self._lock = FileLock(folder / "lock", timeout=60)
        self._name = _entry_name(folder)

    async def get(self, key: StoreKey) -> str | None:
        if key.kind != "tokens":
            return await self._passing.get(key)
        return await asyncio.to_thread(self._read)

    async def compare_and_set(
        self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None
    ) -> bool:
        if key.kind != "tokens":
            return await self._passing.compare_and_set(key, expected, value, ttl)
        return await asyncio.to_thread(self._swap, expected, value)

    def _read(self) -> str | None:
        with self._lock:
            return keychain.read(self._name)

    def _swap(self, expected: str | None, value: str | None) -> bool:
        with self._lock:
            if keychain.read(self._name) != expected:
                return False
            if value is None:
                keychain.delete(self._name)
            else:
                keychain.store(self._name, value)
            return True
