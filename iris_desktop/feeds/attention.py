"""Which session the window shows, as long as the user has chosen none."""

from iris_desktop.state import AppState


def attend(state: AppState) -> None:
    """Moves to where an agent is at work, but never away from work or from a step under study."""
    running, rows = state.running, state.sessions
    if state.session in rows or state.session in running:
        live = state.live
        if state.session_is_chosen or not state.follow or (live and live.busy):
            return
        wanted = next(
            (s.id for s in running.values() if s.busy and s.id in rows and not rows[s.id].origin), None
        )
        if wanted:
            state.select_session(wanted, chosen=False)
    else:
        latest = next((row.id for row in rows.values() if row.steps and not row.origin), None)
        state.select_session(latest, chosen=False)
