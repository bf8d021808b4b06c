import os

import click

from musterhall.startup import migrate, start_django


@click.command("create-organiser")
@click.argument("email")
def create_organiser(email: str) -> None:
    """Create or reset an organiser's account, and print an API token.

    The password comes from MUSTERHALL_PASSWORD, or from a prompt.
    """
    password = os.environ.get("MUSTERHALL_PASSWORD") or click.prompt(
        "Password", hide_input=True, confirmation_prompt=True, err=True
    )
    start_django()
    migrate()
    from tournament.services.accounts import issue_token, reset_organiser

    user = reset_organiser(email=email, password=password)
    click.echo(
        f"{user.email} can sign in and create events. Earlier API tokens no longer work; this one does:"
    )
    click.echo(issue_token(user, "From create-organiser"))
