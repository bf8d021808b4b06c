"""Staff accounts and their API tokens. These belong to no one event."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.errors import Conflict, Invalid
from tournament.keys import digest, new_key
from tournament.models import ApiToken, Invitation, User

TOKEN_PREFIX = "mh_"
MOST_TOKENS = 100


def create_account(*, email: str, name: str, password: str, creates_events: bool = False) -> User:
    user = User(email=_checked_email(email), name=name, creates_events=creates_events)
    _set_password(user, password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Invalid(
            _("There is an account with this e-mail address already. Sign in."), field="email"
        ) from None
    return user


@transaction.atomic
def create_first_account(*, email: str, name: str, password: str) -> User:
    """Makes a laptop's first organiser. There a transaction has the database to itself, so only one can."""
    if User.objects.exists():
        raise Conflict(_("This laptop has an account already. Sign in."))
    Invitation.objects.filter(event=None).delete()
    return create_account(email=email, name=name, password=password, creates_events=True)


@transaction.atomic
def reset_password(*, email: str, password: str) -> User:
    """Gives an account a new password, which ends its sessions, and revokes its tokens."""
    user = User.objects.get(email=email)
    _set_password(user, password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    return user


@transaction.atomic
def reset_organiser(*, email: str, password: str) -> User:
    """Creates an organiser's account, or resets it: it gets a new password, and its tokens are revoked."""
    email = _checked_email(email)
    user = User.objects.get_or_create(email=email, defaults={"name": email.partition("@")[0][:80]})[0]
    _set_password(user, password)
    user.creates_events = True
    user.save()
    user.tokens.all().delete()
    Invitation.objects.filter(event=None).delete()  # the first organiser's link, which a log may have kept
    return user


def lock_account(user: User) -> None:
    """Holds the account's row until the transaction ends, so that its own writes happen one at a time."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


@transaction.atomic
def issue_token(user: User, name: str = "", *, request_id: str = "") -> str:
    """Makes an API token and returns it. Only its digest is stored.

    A repeat of ``request_id`` returns the same token again, and makes no other.
    """
    lock_account(user)
    request_id = request_id or new_key()
    for earlier in user.tokens.filter(name=name):
        if digest(token := _token_for(earlier, request_id)) == earlier.digest:
            return token
    if user.tokens.count() >= MOST_TOKENS:
        raise Invalid(
            _("An account has {most} tokens at most. Revoke one that is no longer used.").format(
                most=MOST_TOKENS
            )
        )
    row = ApiToken.objects.create(user=user, name=name, digest=digest(new_key()))
    token = _token_for(row, request_id)
    row.digest = digest(token)
    row.save(update_fields=["digest"])
    return token


def _token_for(row: ApiToken, request_id: str) -> str:
    """The token for a row and a request.

    It depends on the row, so that sending a form again never brings a revoked token back.
    """
    seed = f"{row.pk} {row.created_at.timestamp()} {request_id}"
    return TOKEN_PREFIX + salted_hmac("api-token", seed, algorithm="sha256").hexdigest()


def revoke_token(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def _checked_email(email: str) -> str:
    email = email.strip().lower()
    try:
        validate_email(email)
    except ValidationError:
        raise Invalid(
            _("'{text}' is not an e-mail address.").format(text=email[:80]), field="email"
        ) from None
    if len(email) > 254:
        raise Invalid(_("An e-mail address has 254 characters at most."), field="email")
    return email


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Invalid(" ".join(error.messages), field="password") from None
    user.set_password(password)
