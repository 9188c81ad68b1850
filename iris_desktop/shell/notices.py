"""The banners above every page: what is wrong, and what is worth knowing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QProgressBar

from iris_core.base.text import pack, tr, unpack
from iris_desktop.kit.controls import button, icon_button
from iris_desktop.kit.labels import Badge
from iris_desktop.kit.layout import clear, column
from iris_desktop.kit.numbers import count
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Banner
from iris_desktop.shell.config_recovery import recover_config
from iris_desktop.shell.navigation import GLOBAL_PAGES
from iris_desktop.state import AppState
from iris_desktop.state.connect import open_config
from iris_desktop.state.spend import Spend
from iris_desktop.theme import GAP, MARGIN, PAD, Tone

LARGE_CATALOG = 200
_MOST, _CHARS = 2, 400
_SEMANTIC_OFFER = "semantic-offer"


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Tone
    action: str = ""
    act: Callable[[], object] | None = field(default=None, compare=False)
    key: str = ""
    """With a key it can be dismissed."""


class Dismissed(set[str]):
    """The keys of the notices that the user has closed."""


def _afresh(text: str) -> str:
    """In the language of the moment."""
    return unpack(pack(text))


class Notices(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._shown: list[Notice] = []
        self.bar = QProgressBar()
        self.bar.setFixedWidth(200)
        self.bar.setAccessibleName(tr("Semantic search"))
        self.cancel = button(tr("Cancel"), state.semantic.cancel, "quiet")
        self.progress = Banner("", "accent", self.bar, self.cancel)
        self.narration = Banner(
            "", "accent", button(tr("Leave the demo"), lambda: state.demo_wanted.emit(False), "quiet")
        )
        self.narration.line.insertWidget(0, Badge(tr("Scripted demo"), "accent"))
        self.narration.sign.hide()
        self.banners = column()
        self.stack = column(self.narration, self.banners, self.progress, spacing=GAP)
        self.setLayout(self.stack)
        self.narration.setVisible(state.demo)
        self.progress.hide()
        self.watch(state.status_changed, state.config_changed, state.notices_changed, state.timeline_changed)
        self.watch(state.kept(Spend).changed, state.page_changed)

    def refresh(self) -> None:
        state = self.state
        notices = [n for n in dict.fromkeys(self._notices()) if n.key not in state.kept(Dismissed)][:_MOST]
        if notices != self._shown:
            self._shown = notices
            clear(self.banners)
            for notice in notices:
                self.banners.addWidget(self._banner(notice))
        if state.demo:
            self.narration.label.setText(_afresh(state.narration))
        text, done, total = state.semantic.progress()
        self.progress.set(text)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.cancel.setVisible(state.semantic.download is not None)
        self.stack.setContentsMargins(MARGIN, PAD if notices or text or state.demo else 0, MARGIN, 0)

    def _banner(self, notice: Notice) -> Banner:
        actions = [button(notice.action, notice.act, "quiet")] if notice.action else []
        if notice.key:
            actions.append(icon_button("close", tr("Dismiss"), partial(self._dismiss, notice.key)))
        return Banner(notice.text[:_CHARS], notice.tone, *actions)

    def _dismiss(self, key: str) -> None:
        self.state.kept(Dismissed).add(key)
        if key == _SEMANTIC_OFFER:
            self.state.preferences.set(key, "declined")
        self.invalidate()

    def _notices(self) -> Iterator[Notice]:
        """The gravest first."""
        yield from self._failing_levels(denials=True)
        yield from self._problems()
        yield from self._failing_levels(denials=False)
        state, live = self.state, self.state.live
        if live:
            yield from self._of_live_session(live.id)
        for use in state.kept(Spend).warnings:
            text, show = f"{use.headline} · {use.text}", partial(state.navigate, "overview")
            action = "" if state.page == "overview" else tr("Show Overview")
            yield Notice(text, "bad" if use.warning == 100 else "warn", action, show, use.key)
        limits = state.config.capabilities
        overrides = (each for name in ("global", *limits.profiles) for each in limits.layer(name).values())
        if not state.config.iris.enabled and any(
            o.selected is False or o.members is not None for o in overrides
        ):
            text = tr("Iris is off, but the denials of your Profiles still apply.")
            yield Notice(text, "neutral", tr("Show Profiles"), partial(state.navigate, "profiles"), "denials")
        settled = state.config.iris.semantic.enabled or state.preferences.get(_SEMANTIC_OFFER, "")
        if (
            live
            and live.available >= LARGE_CATALOG
            and not (settled or state.semantic.download or state.demo)
        ):
            text = tr("Among {count} capabilities, search by meaning finds more. Its model runs locally.")
            yield Notice(
                text.format(count=count(live.available)),
                "accent",
                tr("Download and enable"),
                state.semantic.enable,
                _SEMANTIC_OFFER,
            )

    def _failing_levels(self, *, denials: bool) -> Iterator[Notice]:
        """The banner about denials cannot be dismissed."""
        from iris_core.insight.levels import level_problems

        for level, text in level_problems(self.state.status.harnesses if self.state.status else ()):
            if (level == "denials") == denials:
                yield Notice(text, "bad") if denials else Notice(text, "warn", key=text)

    def _problems(self) -> Iterator[Notice]:
        state, status = self.state, self.state.status
        own = {source: _afresh(text) for source, text in state.problems.items()}
        for source, text in own.items():
            if source == "config" and (loss := state.settings.loss):
                text = tr("{cause} Its denials still hold.").format(cause=_afresh(loss))
                yield Notice(
                    text, "bad", tr("Restore or reset…"), lambda: self.spawn(recover_config(state, self))
                )
            elif source == "config":
                text = tr("The last good settings stay in force. {problem}").format(problem=text)
                yield Notice(text, "bad", tr("Open config.yaml"), partial(open_config, state))
            elif source == "bridge":
                yield Notice(text, "bad", tr("Try again"), state.bridge_wanted.set)
            else:
                yield Notice(text, "bad")
        packed = status.problems if status else ()
        if status and status.semantic.get("state") == "failed":
            packed += (status.semantic["message"],)
        for text in map(unpack, filter(None, packed)):
            if text not in own.values():
                yield Notice(text, "bad", key=text)

    def _of_live_session(self, session: str) -> Iterator[Notice]:
        from iris_core.insight.words import listing
        from iris_core.protocol.events import Availability
        from iris_desktop.shell.session_actions import tighten

        timeline, live = self.state.timeline, self.state.running[session]
        availability = timeline.latest(Availability, timeline.last + 1) if timeline else None
        if availability and availability.down:
            text = tr("These MCP servers are not connected, or offer no tools: {names}")
            yield Notice(
                text.format(names=listing(availability.down)), "warn", key=f"down {availability.down}"
            )
        # These pages have a banner of their own, for the project that is chosen there.
        if live.untrusted and self.state.page not in ("profiles", "providers"):
            from iris_desktop.pages.trust import review_trust

            yield Notice(
                tr("Parts of this project's .iris.yaml wait for your trust."),
                "warn",
                tr("Review…"),
                lambda: self.spawn(review_trust(self.state, self, Path(live.untrusted))),
                f"untrusted {live.untrusted}",
            )
        if live.behind and self.state.page not in GLOBAL_PAGES:
            text = tr("This session keeps the Profile that it started with, which has since changed.")
            key = f"behind {session} {self.state.status and self.state.status.revision}"
            yield Notice(
                text,
                "warn",
                tr("Apply new denials now"),
                lambda: self.spawn(tighten(self, self.state.session or "")),
                key,
            )
