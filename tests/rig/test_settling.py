import pytest

from iris_core.rig.replies import Call

SLOW_TO_SAVE = """
const sessions = ctx.get('sessions'), { flush } = sessions;
sessions.flush = async (session) => {
  if (session.header.parentSession) await new Promise((resolve) => setTimeout(resolve, 400));
  return flush.call(sessions, session);
};
"""


@pytest.mark.every_release
def test_settling_waits_for_a_subagent_that_is_slow_to_wake_its_parent(rig):
    harness = rig.start(iris=False)
    harness.evaluate(SLOW_TO_SAVE)
    parent = rig.chat()
    parent.say("Delegate", Call("subagent", {"description": "Look", "prompt": "Look"}))
    harness.settle()
    assert "Background subagent" in parent.requests[-1].conversation
