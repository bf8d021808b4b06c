"""``musterhall demo``: serves a made-up event from a temporary folder."""

import os
from tempfile import TemporaryDirectory

import click
from django.urls import reverse

from musterhall.cli.serve import run_server


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on; every interface by default.")
@click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)
@click.option("--teams", is_flag=True, help="Serve a team event, whose captains are pairing.")
@click.option("--kill-team", is_flag=True, help="Serve a Kill Team 2019 event, which is played in pods.")
def demo(host: str, port: int, teams: bool, kill_team: bool) -> None:
    """Serve a made-up Warhammer 40,000 event in mid-play. Nothing is kept, and your data is not touched."""
    if teams and kill_team:
        raise click.UsageError("--teams and --kill-team are different events. Choose one.")
    lines: list[str] = []
    with TemporaryDirectory(prefix="musterhall-demo-", ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "MUSTERHALL_SECRET_KEY"):
            os.environ.pop(name, None)
        os.environ.update(MUSTERHALL_DATA_DIR=folder, MUSTERHALL_DEMO="1")
        run_server(
            host,
            port,
            prepare=lambda: lines.extend(_build(teams=teams, kill_team=kill_team)),
            when_ready=lambda: click.echo("\n".join(lines)),
        )


def _build(*, teams: bool, kill_team: bool) -> list[str]:
    from hall.demo.forty_k import build_forty_k_demo
    from hall.demo.kill_team import build_kill_team_demo
    from hall.demo.signing_in import sign_in_path
    from hall.demo.teams import build_team_demo
    from hall.web.addresses import local_url
    from hall.web.links import private_link

    build = build_team_demo if teams else build_kill_team_demo if kill_team else build_forty_k_demo
    made, here = build(), local_url()
    links = {
        "Organiser": here + sign_in_path(made.organiser),
        "Judge": here + sign_in_path(made.judge),
        **{f"Captain, {entry}": private_link(entry) for entry in made.captains},
        **{f"Player, {entry}": private_link(entry) for entry in made.players},
        "Projector": here + reverse("projector", args=[made.event.slug]),
    }
    about = "team event, pairing round 2" if teams else "event, in the middle of round 2"
    pair = "captains are pairing one match" if teams else "players are at one table"
    return [
        f"{made.event}: a made-up {made.event.pack.name} {about}.\n",
        *(f"{who:<26}{link}" for who, link in links.items()),
        f"\nThe two {pair}: open one on a phone or in a private window.",
        "Press Ctrl+C to stop. Nothing is kept.",
    ]
