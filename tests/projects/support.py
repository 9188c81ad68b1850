import subprocess

from iris_core.rig.replies import Call
from tests.profiles.support import worked


def git(folder, *arguments):
    identity = ["-c", "user.name=Iris", "-c", "user.email=iris@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *map(str, arguments)], cwd=folder, check=True, capture_output=True)


def repository(folder, settings=None):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init")
    if settings is not None:
        (folder / ".iris.yaml").write_text(settings, encoding="utf-8")
    return folder.resolve()


def denial(*ids):
    return f"capabilities: {{global: {{{', '.join(f'{i}: {{selected: false}}' for i in ids)}}}}}\n"


def can(chat, name, **arguments):
    after = chat.say("Try it", Call(name, arguments))[-1]
    # The API of earlier releases has no mark for an error.
    return worked(after) and not after.result.startswith("Error")


def can_run_bash(chat):
    return can(chat, "bash", command="true", description="Nothing")
