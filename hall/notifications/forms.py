"""The form that turns notifications on. The page's script fills in what the browser gives."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from hall.notifications.keys import can_encrypt_for
from hall.notifications.push_services import is_push_service
from hall.web.forms import Form
from tournament.models import PushSubscription
from tournament.services.push import PushAddress


class SubscriptionForm(Form):
    topics = forms.MultipleChoiceField(
        label=gettext_lazy("Tell me about"),
        choices=lambda: PushSubscription.Topic.choices,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Tick at least one thing to be told about.")},
    )
    endpoint = forms.CharField(max_length=PushSubscription.LONGEST_ENDPOINT, widget=forms.HiddenInput)
    public_key = forms.CharField(max_length=88, widget=forms.HiddenInput)
    secret = forms.CharField(max_length=24, widget=forms.HiddenInput)

    def __init__(self, data: Any, subscription: PushSubscription | None) -> None:
        topics = PushSubscription.Topic
        super().__init__(data, initial={"topics": subscription.topics if subscription else topics.values})

    def clean(self) -> None:
        if self.errors:
            return
        if not is_push_service(self.address.endpoint):
            raise forms.ValidationError(
                _(
                    "This browser uses a notification service that Musterhall does not send to. "
                    "Try Chrome, Firefox, Safari or Edge."
                )
            )
        if not can_encrypt_for(self.address.public_key, self.address.secret):
            raise forms.ValidationError(_("This browser's keys could not be read. Reload, and try again."))

    @property
    def address(self) -> PushAddress:
        given = self.cleaned_data
        return PushAddress(given["endpoint"], given["public_key"], given["secret"])
