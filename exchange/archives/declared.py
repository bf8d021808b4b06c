"""Each table and column of an event: whether it goes into an archive, and if not, why.

An archive is handed to other people. Before adding a column to ARCHIVED, ask whether it would let its reader
act as someone, or sign in; if so, leave it out. No archive is written while one is in neither list.
"""

ARCHIVED = {
    "pairing.arrangement": "event kind a b",
    "pairing.rounddates": "event number starts_on ends_on",
    "pairing.draw": "round file basis",
    "rosters.cataloguepin": "event catalogue",  # the catalogue is written whole, as an upload is
    "rosters.rosterversion": """
        entry number roster text size is_late state note barred answers judged_by created_at league_round
    """,
    "rosters.upload": "version name media_type content",
    "tableside.call": "game source entry reason created_at judge closed_at note",
    "tableside.lineup": "match basis revealed turns proposal started_at",
    "tableside.mark": "game number side battle_round name value is_undone entry request_id",
    "tableside.muster": "game state ends_at",
    "tableside.secondaries": "seat names is_public",
    "tableside.stack": "seat roster_number cards revealed_cards is_declared",
    "tournament.announcement": "event text created_at",
    "tournament.answer": "entry question text",
    "tournament.award": "event entry title",
    "tournament.criterion": "event name given_by most checklist among_opponents first_published",
    "tournament.entry": """
        player
        event name namesake folded_name earlier_names sign_up_number faction club email status is_spare
        flight team board is_reserve has_paid checked_in fixed_table side seed lot organiser_order created_at
        is_pair pair
    """,
    "tournament.event": """
        name state pack_json starts_at time_zone expected_players capacity table_count sign_up_open
        identity sign_up_opens_at sign_up_closes_at
        entrants_public schedule_public self_check_in roster_deadline rosters_public_at created_at
    """,
    "tournament.eventpage": "event description venue fee ticket_link contact",
    "tournament.flight": "event name starts_at is_open",
    "tournament.game": "is_void round match position table kind state extra_minutes reason sheet",
    "tournament.logline": "event action by_user by_entry entry_ids details reason is_public created_at",
    "tournament.match": "is_void round position a b reason tables forfeited",
    "tournament.membership": "stage pod entry team seed",
    "tournament.missionmap": "event mission content",
    "tournament.pagefile": "event kind name content",
    "tournament.pod": "is_void stage number name flight most_rounds tables",
    "tournament.rankingpart": "ranking criterion tiebreak weight",
    "tournament.question": "event text kind options is_required purpose",
    "tournament.round": "is_void pod number state mission rolls clock_ends_at clock_paused_at",
    "tournament.sanction": """
        event entry kind reason amount stage_number game replaced_sheet was_active scored_as_before user
        request_id created_at taken_back_at
    """,
    "tournament.scheduledmission": "event stage_number round_number mission",
    "tournament.seat": "game entry side stage round_number",
    "tournament.sheet": "game number sides forfeited entry user request_id created_at",
    "tournament.softmark": "criterion entry value items judge giver game is_left_out",  # see unsigning.py
    "tournament.softranking": "event name is_scaled gives_award",
    "tournament.stage": "is_void event number round_count entrants is_knockout has_pods basis",
    "tournament.starttime": "event flight stage_number round_number at",
    "tournament.table": "event number name out_of_use",
    "tournament.team": "event name folded_name captain deputy lot created_at",
}
TABLES_LEFT_OUT = {
    "tournament.staff": "accounts belong to an installation; whoever imports becomes the organiser",
    "tournament.clubpack": "it belongs to an account; the event holds its own copy of its rules",
    "tournament.seasonevent": "a season belongs to an account, and finds an imported copy by its identity",
    "tournament.eventsummary": "a cache, made again when it is read",
    "tournament.invitation": "each holds a usable key",
    "tournament.mail": "an import must not send it again; the log says what was queued",
    "tournament.letter": "as its mail",
    "tournament.confirmedaddress": "an archive's word is not taken for it; its owner confirms again",
    "tournament.pushsubscription": "private to one phone, and of use only to this installation",
    "pairing.job": "work in progress on one installation",
    "rosters.cataloguejob": "as a pairing job",
    "rosters.unreadfile": "as its job",
    "rosters.checkjob": "as a pairing job",
    "rosters.storedreport": "a verdict is never taken on trust; each roster is checked again",
    "exchange.arrival": "made afresh by each import",
    "exchange.playingstaff": "written as playing_staff, together with the staff who play here",
    "exchange.carriedcode": "written as return_codes, together with the codes of those who have none here",
}
COLUMNS_LEFT_OUT = {
    "tableside.lineup.sealed": "a secret until both captains have picked; after an import they pick again",
    "tournament.event.slug": "chosen on import",
    "tournament.event.owner": "an account; whoever imports the event owns it and its players",
    "tournament.event.listed": "each home page is its own; an import is unlisted, as any new event is",
    "tournament.event.clear_after": "a hidden event is never archived",
    "tournament.event.ceremony": "what one hall's projector is showing; the awards themselves are archived",
    "tournament.event.mails_reminders": "a copy must not remind the same players; an import has it off",
    "tournament.event.version": "counts changes for one installation's pages",
    "tournament.event.standings_version": "as version",
    "tournament.entry.version": "as the event's",
    "tournament.entry.key": "a usable key; each player gets a new one",
    "tournament.entry.request_digest": "replaying the request would give out the key",
    "tournament.team.key": "a usable key; each team gets a new one",
    "tournament.entry.user": "an account; written as playing_staff",
}
