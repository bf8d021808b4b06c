"""The ``musterhall`` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from musterhall.cli.exits import UNUSABLE
from rulepacks.errors import Refusal

# Loaded on demand: checking a file should not wait for Django, Celery and the server to be imported.
COMMANDS = {
    "start": "start",
    "serve": "serve",
    "demo": "demo",
    "migrate": "hosted",
    "worker": "hosted",
    "sweeper": "hosted",
    "health": "hosted",
    "create-organiser": "create_organiser",
    "backup": "backup",
    "restore": "backup",
    "import-archive": "import_archive",
    "add-translation": "add_translation",
    "check-roster": "check_roster",
    "pair": "pair",
    "rank": "rank",
}


class Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """Runs the command, writing any letter that the output's code page lacks as an escape."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"musterhall.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(UNUSABLE)


@click.group(cls=Commands)
@click.version_option(package_name="musterhall")
def main() -> None:
    """Run tabletop wargame tournaments."""
