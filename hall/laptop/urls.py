"""The URLs of the laptop's own pages, and of the one that a phone opens to test the network."""

from django.urls import path

from hall.laptop import accounts, backups, phones, views

site_patterns = [
    path("laptop/", views.laptop, name="laptop"),
    path("laptop/open/<slug:key>/", views.open_laptop, name="open_laptop"),
    path("laptop/first-account/", accounts.first_account, name="first_account"),
    path("laptop/password/", accounts.password, name="laptop_password"),
    path("laptop/phones/", phones.phones, name="laptop_phones"),
    path("laptop/phones/<slug:token>/", phones.phone_test, name="phone_test"),
    path("laptop/backups/", backups.backups, name="laptop_backups"),
    path("laptop/restore/", backups.restore, name="laptop_restore"),
    path("laptop/stop/", views.stop, name="laptop_stop"),
    path("laptop/run/", views.run, name="laptop_run"),
    path("reach/<slug:token>/", phones.reach, name="reach"),
]
