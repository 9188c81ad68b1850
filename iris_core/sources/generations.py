"""Which limits and provider settings a session runs under.

A session's binding is a file of its own, so it outlives the bridge and the journal. It holds the ceiling
and the rules compiled from it, which the plugin reads when there is no bridge.
"""

import hashlib
import json
import logging
from collections.abc import Callable, Collection, Hashable
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from iris_core.base.files import stored, write_atomically
from iris_core.base.home import Home
from iris_core.base.model import Model
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.denials import compile_denials
from iris_core.catalog.source import Source
from iris_core.catalog.texts import hash_of
from iris_core.config.renaming import Rename
from iris_core.config.settings import Config
from iris_core.sources.captures import Captures, switched
from iris_core.sources.declarations import source_for
from iris_core.sources.folders import Folders
from iris_core.sources.stored_rules import publish

logger = logging.getLogger(__name__)


class Generation(Model):
    mode: str | None
    ceiling: Ceiling
    signature: Annotated[str, Field(pattern="^[0-9a-f]*$")] = ""
    """Of its captured provider settings."""

    @cached_property
    def id(self) -> str:
        return hash_of(self.ceiling.signature + self.signature)[:8]

    def under(self, ceiling: Ceiling) -> Generation:
        return Generation(mode=self.mode, ceiling=ceiling, signature=self.signature)

    def tightened(self, other: Generation) -> Generation:
        return self.under(self.ceiling.tightened(other.ceiling))


class _Binding(Model):
    generation: Generation
    mode: str | None
    parent: str | None
    subagents: tuple[str, ...] = ()
    folder: Path | None = None
    renames: int = 0
    """How many of the known renames its ceiling has followed."""


class Generations:
    """Only `configure` and `collect` raise when the disk fails; a binding then holds in memory."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.folders = Folders(home, Config())
        self._captures = Captures(home.ceilings / "generations")
        self._bindings: dict[str, _Binding | None] = {}
        self._unsaved: set[str] = set()
        self._by_id: dict[str, Generation] = {}
        # What follows from the settings in force.
        self._currents: dict[tuple[str | None, Path | None], Generation] = {}
        self._behind: dict[tuple[str, str | None, Path | None], bool] = {}
        self._sources: dict[Hashable, tuple[tuple[Source, ...], tuple[Source, ...]]] = {}

    def configure(self, config: Config) -> None:
        """Takes the settings in force, and leaves their denials where a plugin with no bridge finds them."""
        self.folders = Folders(self._home, config)
        self._currents, self._behind, self._sources = {}, {}, {}
        publish(self._home, config)

    def keep_folders(self, folders: Collection[Path | None]) -> bool:
        """Forgets what follows from the settings of all others, and tells whether there were any."""
        if dropped := self.folders.keep(folders):
            self._currents, self._behind, self._sources = {}, {}, {}
        return dropped

    def bind(
        self,
        session: str,
        mode: str | None,
        parent: str | None,
        *,
        settle: bool,
        delegated: bool = False,
        folder: Path | None = None,
    ) -> Generation:
        """The session's generation. `settle` fixes it: the session is taking its first step, or has.

        `delegated` marks a subagent, which unlike a fork is tightened whenever its parent is.
        """
        binding = self._renamed(session, folder)
        if binding and (binding.mode, binding.parent, binding.folder or folder) == (mode, parent, folder):
            generation = binding.generation
        else:
            elder = self._renamed(parent, folder) if parent else None
            generation = elder.generation if elder else self._current(mode, folder)
            if elder and elder.folder and self.folders.of(elder.folder).root != self.folders.of(folder).root:
                generation = generation.tightened(self._current(generation.mode, folder))
            if binding:
                # Whoever holds the token can say anything of a session, so a second story only adds limits.
                generation = binding.generation.tightened(generation)
            if binding or settle:
                subagents = binding.subagents if binding else ()
                renames = max(self.folders.of(folder).renames, default=-1) + 1
                self._put(
                    session,
                    _Binding(
                        generation=generation,
                        mode=mode,
                        parent=parent,
                        subagents=subagents,
                        folder=folder,
                        renames=renames,
                    ),
                )
                if parent and elder and delegated and session not in elder.subagents:
                    self._put(parent, elder.model_copy(update={"subagents": (*elder.subagents, session)}))
        if session in self._unsaved:
            self._save(session)
        self._by_id[generation.id] = generation
        return generation

    def tighten(self, session: str, mode: str | None, folder: Path | None = None) -> Generation:
        """Adds the current denials to the session's and to its subagents', and lifts none."""
        bound = self._binding(session)
        current = self._current(bound.generation.mode if bound else mode, folder)
        self._narrow(session, lambda generation: generation.tightened(current))
        return bound.generation.tightened(current) if bound else current

    def deny(self, session: str, ids: Collection[str]) -> None:
        """Adds denials to a bound session and its subagents alone."""
        binding = self._binding(session)
        packs = self.folders.of(binding.folder if binding else None).packs
        self._narrow(session, lambda generation: generation.under(generation.ceiling.denying(ids, packs)))

    def _narrow(self, session: str, narrowed: Callable[[Generation], Generation]) -> None:
        family = [session]
        for name in family:
            if binding := self._binding(name):
                self._put(name, binding.model_copy(update={"generation": narrowed(binding.generation)}))
                family += [child for child in binding.subagents if child not in family]

    def adopt(self, session: str, key: str, folder: Path | None = None) -> bool:
        """Gives the session one source's settings in force, and tells whether they differ from its own."""
        if not (binding := self._binding(session)):
            return False
        own = binding.generation
        key, current = self._capture_key(key, folder), self._current(own.mode, folder)
        then, now = self._captures.get(own.signature), self._captures.get(current.signature)
        if key not in then or key not in now or then[key] == now[key]:
            return False
        signature = self._captures.take(then | {key: now[key]})
        adopted = Generation(mode=own.mode, ceiling=own.ceiling, signature=signature)
        self._put(session, binding.model_copy(update={"generation": adopted}))
        return True

    def is_behind(self, generation: str, mode: str | None, folder: Path | None = None) -> bool:
        """A provider that was added, removed or renamed since does not count: sessions follow that."""
        if (key := (generation, mode, folder)) not in self._behind:
            current, own = self._current(mode, folder), self._by_id.get(generation)
            if not own:
                return generation not in ("", current.id)
            then, now = self._captures.get(own.signature), self._captures.get(current.signature)
            ceilings = [own.ceiling.from_settings, current.ceiling]
            for rename in self.folders.of(folder).former_names:
                ceilings = [c.following(Rename(old=rename.new, new=rename.old)) for c in ceilings]
            reconfigured = any(then[name] != now[name] for name in then.keys() & now.keys())
            self._behind[key] = reconfigured or ceilings[0].signature != ceilings[1].signature
        return self._behind[key]

    def collect(self, known: Collection[str]) -> None:
        """Frees generations that no session uses. `known` are the sessions that are live or in the journal.

        Bindings stay, or deleting a session's history would lift its denials at the next resume.
        """
        self._bindings = {s: b for s, b in self._bindings.items() if s in known or s in self._unsaved}

        def in_use() -> set[str]:
            bindings = (self._bindings.get(session) or self._read(session) for session in known)
            generations = [*self._currents.values(), *(b.generation for b in bindings if b)]
            return {generation.signature for generation in generations}

        self._captures.free(in_use)

    def sources(self, generation: Generation, folder: Path | None = None) -> tuple[Source, ...]:
        """The declared sources as the generation captured them: the same tuple until something changes."""
        key, in_force = (generation.signature, generation.mode, folder), self.folders.of(folder)
        if key not in self._sources or self._sources[key][0] is not in_force.sources:
            # One that was declared later takes the settings in force.
            capture = self._captures.get(self._current(generation.mode, folder).signature)
            capture = capture | self._captures.get(generation.signature)
            sources = tuple(
                source_for(
                    s.key, switched(entry, enabled=s.enabled, always=s.always), in_force.owners[s.key].home
                )
                if (entry := capture.get(self._capture_key(s.key, folder)))
                else s
                for s in in_force.sources
            )
            self._sources[key] = in_force.sources, sources
        return self._sources[key][1]

    def _current(self, mode: str | None, folder: Path | None) -> Generation:
        if (mode, folder) not in self._currents:
            in_force = self.folders.of(folder)
            settings = {self._capture_key(k, folder): e for k, e in in_force.configured(mode).items()}
            self._currents[mode, folder] = Generation(
                mode=mode, ceiling=in_force.ceiling(mode), signature=self._captures.take(settings)
            )
        return self._currents[mode, folder]

    def _capture_key(self, key: str, folder: Path | None) -> str:
        owner = self.folders.of(folder).owners.get(key)
        return owner.home.qualified(key) if owner else key

    def _renamed(self, session: str, folder: Path | None) -> _Binding | None:
        """The session's binding, once its denials have followed the renames since it was made."""
        if binding := self._binding(session):
            for number, rename in self.folders.of(folder).renames.items():
                if number >= binding.renames:
                    moved = binding.generation.under(binding.generation.ceiling.following(rename))
                    binding = binding.model_copy(update={"generation": moved, "renames": number + 1})
                    self._put(session, binding)
        return binding

    def _binding(self, session: str) -> _Binding | None:
        if session not in self._bindings:
            self._bindings[session] = self._read(session)
        return self._bindings[session]

    def _read(self, session: str) -> _Binding | None:
        return stored(self._path(session), _Binding.model_validate_json)

    def _put(self, session: str, binding: _Binding) -> None:
        self._bindings[session] = binding
        self._by_id[binding.generation.id] = binding.generation
        self._save(session)

    def _save(self, session: str) -> None:
        binding = self._bindings[session]
        assert binding
        rules = compile_denials(binding.generation.ceiling).model_dump()
        try:
            write_atomically(
                self._path(session), json.dumps({**binding.model_dump(mode="json"), "rules": rules})
            )
            self._captures.keep(binding.generation.signature)
            self._unsaved.discard(session)
        except OSError as error:
            if session not in self._unsaved:
                logger.warning("The generation of session %s cannot be saved: %s", session, error.strerror)
            self._unsaved.add(session)

    def _path(self, session: str) -> Path:
        return self._home.ceilings / "sessions" / f"{hashlib.sha256(session.encode()).hexdigest()}.json"
