import pytest

from iris_core.rig.prompt import cache_breaks, render
from iris_core.rig.replies import Call, Thought
from iris_core.rig.rig import FLASH, PRO


@pytest.mark.every_release
def test_requests_read_alike_on_every_release(rig):
    (rig.workspace / "note.txt").write_text("a heron")
    rig.start(iris=False)
    for model in (FLASH, PRO):
        chat = rig.chat(model=model)
        reply = [
            Thought("Look first."),
            Call("read", {"file_path": "note.txt"}),
            Call("glob", {"pattern": "*"}),
        ]
        first, second = chat.say("What is in the note?", reply, "A bird.")

        assert first.system and first.body["model"] == model
        assert "What is in the note?" in first.latest
        assert "pattern" in first.tools[first.tool_names.index("glob")]["input_schema"]["properties"]
        [said] = [message["content"] for message in second.messages if message["role"] == "assistant"]
        assert [block["type"] for block in said] == ["thinking", "tool_use", "tool_use"]
        assert [block["tool_use_id"] for block in second.results] == [block["id"] for block in said[1:]]
        assert "a heron" in second.result and "note.txt" in second.result
        assert "Look first." in render(second)
        assert cache_breaks(chat.requests) == []
