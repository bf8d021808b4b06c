"""Every page's address. A feature lists its own: those under an event, and those of the whole site."""

from django.urls import include, path

from hall.accounts import urls as accounts
from hall.announcements import urls as announcements
from hall.calls import urls as calls
from hall.ceremony import urls as ceremony
from hall.conduct import urls as conduct
from hall.dashboards import urls as dashboards
from hall.data import urls as data
from hall.demo import urls as demo
from hall.entries import urls as entries
from hall.event_page import urls as event_page
from hall.laptop import urls as laptop
from hall.leagues import urls as leagues
from hall.live import urls as live
from hall.log import urls as log
from hall.mail import urls as mail
from hall.matches import urls as matches
from hall.missions import urls as missions
from hall.musters import urls as musters
from hall.notifications import urls as notifications
from hall.packs import urls as packs
from hall.players import urls as players
from hall.printing import urls as printing
from hall.repairs import urls as repairs
from hall.results import urls as results
from hall.rosters import urls as rosters
from hall.rounds import urls as rounds
from hall.scorecards import urls as scorecards
from hall.seasons import urls as seasons
from hall.setup import urls as setup
from hall.soft_scores import urls as soft_scores
from hall.standings import urls as standings
from hall.teams import urls as teams

# Django tries them in order, so those that a full hall asks for most come first.
event_patterns = [
    *dashboards.event_patterns,
    *live.event_patterns,
    *results.event_patterns,
    *standings.event_patterns,
    *scorecards.event_patterns,
    *rounds.event_patterns,
    *accounts.event_patterns,
    *announcements.event_patterns,
    *calls.event_patterns,
    *ceremony.event_patterns,
    *conduct.event_patterns,
    *data.event_patterns,
    *entries.event_patterns,
    *event_page.event_patterns,
    *leagues.event_patterns,
    *log.event_patterns,
    *mail.event_patterns,
    *matches.event_patterns,
    *missions.event_patterns,
    *musters.event_patterns,
    *notifications.event_patterns,
    *packs.event_patterns,
    *players.event_patterns,
    *printing.event_patterns,
    *repairs.event_patterns,
    *rosters.event_patterns,
    *setup.event_patterns,
    *teams.event_patterns,
    *soft_scores.event_patterns,
]

urlpatterns = [
    path("e/<slug:slug>/", include(event_patterns)),
    *accounts.site_patterns,
    *data.site_patterns,
    *demo.site_patterns,
    *entries.site_patterns,
    *event_page.site_patterns,
    *laptop.site_patterns,
    *packs.site_patterns,
    *players.site_patterns,
    *seasons.site_patterns,
    *setup.site_patterns,
]
