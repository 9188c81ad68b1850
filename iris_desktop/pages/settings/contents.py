"""Whether contents are recorded and kept, and for how long."""

from iris_core.base.text import plural, tr
from iris_desktop.kit.contents import keeping_hint
from iris_desktop.kit.controls import button
from iris_desktop.kit.dialogs import confirm
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState


def contents_section(state: AppState) -> Section:
    section = Section(state, tr("Contents"))
    section.switch(
        "contents.hold",
        tr("Record contents"),
        tr(
            "Holds arguments, results and requests in memory while their session is open, for Calls and "
            "Request. Sizes, times and outcomes are always recorded."
        ),
    )
    section.switch("contents.keep", tr("Keep contents"), keeping_hint())
    section.number(
        "contents.days",
        tr("Keep contents for"),
        tr("Counted from a session's last use; 0 sets no limit. Past 1 GiB, the oldest sessions go first."),
        tr("days"),
    )

    async def delete() -> None:
        from iris_core.operations.contents import delete_kept

        text = tr("The sessions stay, with their sizes, times and outcomes.")
        if await confirm(section, tr("Delete all kept contents?"), text, tr("Delete"), danger=True):
            deleted = await state.in_thread(delete_kept, state.home)
            state.notify(
                plural(
                    "Deleted the contents of {count} session.",
                    "Deleted the contents of {count:,} sessions.",
                    deleted,
                )
            )

    deleting = button(tr("Delete kept contents"), section.starter(delete), "danger")
    section.add_row(tr("Kept contents"), str(state.home.contents), deleting)
    return section
