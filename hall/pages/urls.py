from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from hall.demo import signing_in
from hall.forms.accounts import SignInForm
from hall.pages import accounts, passwords
from hall.pages.public import event

urlpatterns = [
    path("e/<slug:slug>/me/", include("hall.pages.player.urls")),  # these two first, as the most asked for
    path("e/<slug:slug>/", include("hall.pages.public.urls")),
    path("", accounts.home, name="home"),
    path(
        "sign-in/",
        LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        name="sign_in",
    ),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("new-account/", accounts.new_account, name="new_account"),
    path("invitation/<slug:key>/", accounts.invitation, name="invitation"),
    path("password/", passwords.forgotten_password, name="forgotten_password"),
    path("password/<uidb64>/<token>/", passwords.new_password, name="new_password"),
    path("demo/<signed>/", signing_in.sign_in, name="demo_sign_in"),
    path("new/", accounts.new_event, name="new_event"),
    path("p/<slug:key>/", event.private_link, name="private_link"),
    path("e/<slug:slug>/staff/", include("hall.pages.staff.urls")),
    path("e/<slug:slug>/", include("hall.pages.tableside.urls")),
    path("", include("hall.pages.data.urls")),
]
