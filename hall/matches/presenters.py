"""The captains' pairing as one person may see it: the cards on the table, and what a captain is asked."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rulepacks.captains import Pick, Step
from rulepacks.words import listed, spans
from tableside.queries.line_ups import LineUpState
from tournament.access import Actor
from tournament.models import Entry, Team


@dataclass(frozen=True)
class Row:
    """A game that is fixed, or a defender with the attackers who face them. Its cells follow the teams."""

    cells: list[list[Entry]]
    defending: int | None  # which cell
    is_fixed: bool
    table: str
    new: list[Entry]  # turned over by the latest reveal


@dataclass(frozen=True)
class Option:
    value: str
    name: str
    detail: str
    entry: Entry | None


@dataclass(frozen=True)
class Question:
    heading: str
    help: str
    options: list[Option]
    wanted: int
    prompt: str  # on the button, until enough are ticked
    is_secret: bool


@dataclass(frozen=True)
class Camp:
    """One team's column."""

    team: Team
    is_picking: bool
    has_sealed: bool
    sitting_out: list[Entry]


@dataclass(frozen=True)
class PairingView:
    line_up: LineUpState
    camps: list[Camp]  # the reader's own first
    stage: str
    steps: list[tuple[str, bool, bool]]  # of this pass: its name, whether it is reached, whether it is now
    earlier: list[Row]  # the games that are fixed, but for those that were fixed just now
    rows: list[Row]
    placed: list[Entry]  # in a game, or sitting out
    token: str
    is_leader: bool
    turn: str
    question: Question | None  # for a captain whose pick is due
    own_pick: str  # sealed
    proposal: list[list[Entry | None]]
    must_confirm: bool

    @property
    def tables(self) -> str:
        """Where the two teams meet."""
        return spans(self.line_up.match.tables)


def pairing_view(line_up: LineUpState, by: Actor) -> PairingView:
    match, pairing, own, led = line_up.match, line_up.pairing, line_up.side_of(by), line_up.side_led_by(by)
    order, waiting = ((1, 0) if own else (0, 1)), line_up.waiting_for
    camps = [
        Camp(
            team=match.teams[side],
            is_picking=side in waiting,
            has_sealed=bool(line_up.sealed(side)),
            sitting_out=_entries(line_up, pairing.sitting_out[side]),
        )
        for side in order
    ]
    rows = _rows(line_up, order) if line_up.is_by_picks else []
    # Until the next defenders are revealed, the last pass's games are the news.
    settled = 2 * max(0, pairing.pass_number - (2 if pairing.step is Step.DEFENDER else 1))
    placed = [entry for row in rows if row.is_fixed for cell in row.cells for entry in cell]
    return PairingView(
        line_up=line_up,
        camps=camps,
        stage=stage_of(line_up),
        steps=_steps(line_up),
        earlier=rows[:settled],
        rows=rows[settled:],
        placed=placed + [entry for camp in camps for entry in camp.sitting_out],
        token=_token(line_up),
        is_leader=led is not None,
        turn="" if led is None else line_up.turn(led),
        question=_question(line_up, led) if led is not None and led in waiting else None,
        own_pick=listed(_option(line_up, each).name for each in line_up.own_pick(by)),
        proposal=[[pair[side] for side in order] for pair in line_up.proposal],
        must_confirm=led is not None and line_up.proposed_by == 1 - led,
    )


def stage_of(line_up: LineUpState) -> str:
    """How far the captains have got, in a few words."""
    pairing = line_up.pairing
    if line_up.step is Step.DONE:
        return _("The boards are set")
    if not (line_up.is_up_to_captains and pairing.games):
        return _("Waiting for staff to set the boards")
    if line_up.proposed_by is not None:
        team = line_up.match.teams[1 - line_up.proposed_by]
        return _("Waiting for {team} to confirm the boards").format(team=team)
    if line_up.step is None:
        return _("The captains are agreeing the boards")
    doing = {
        Step.SIT_OUT: _("Naming who sits out"),
        Step.DEFENDER: _("Picking defenders"),
        Step.ATTACKERS: _("Picking attackers"),
        Step.CHOICE: _("Choosing opponents"),
        Step.TABLE: _("Choosing tables"),
    }[line_up.step]
    if pairing.passes == 1 or line_up.step is Step.SIT_OUT:
        return doing
    return _("{doing}, pass {number} of {passes}").format(
        doing=doing, number=pairing.pass_number, passes=pairing.passes
    )


def _steps(line_up: LineUpState) -> list[tuple[str, bool, bool]]:
    names = {Step.DEFENDER: _("Defender"), Step.ATTACKERS: _("Attackers"), Step.CHOICE: _("Choice")}
    if line_up.pairing.table_choice != "off":
        names[Step.TABLE] = _("Table")
    now = list(names).index(line_up.step) if line_up.step in names else -1
    return [(name, place <= now, place == now) for place, name in enumerate(names.values())]


def _entries(line_up: LineUpState, pick: Pick) -> list[Entry]:
    """In board order."""
    return [entry for key, entry in line_up.entries.items() if key in pick]


def _rows(line_up: LineUpState, order: tuple[int, int]) -> list[Row]:
    pairing = line_up.pairing
    latest = [each for reveal in pairing.history[-1:] for pick in reveal.picks for each in pick]
    is_fresh = not any(line_up.held)  # or the cards would turn over again when one captain has sealed
    new = [line_up.entries[each] for each in latest if is_fresh and each in line_up.entries]

    def row(cells: dict[int, Pick], defender: int | None) -> Row:
        defending = None if defender is None else order.index(defender)
        return Row([_entries(line_up, cells[side]) for side in order], defending, False, "", new)

    fixed = [
        replace(
            row({0: board.players[:1], 1: board.players[1:]}, board.defender),
            is_fixed=True,
            table=board.table or "",
        )
        for board in pairing.boards
    ]
    return fixed + [
        row({side: pairing.defenders[side], 1 - side: pairing.attackers[1 - side]}, side)
        for side in order
        if pairing.defenders[side]
    ]


def _token(line_up: LineUpState) -> str:
    pairing = line_up.pairing
    if not line_up.is_by_picks or pairing.table_choice == "off":
        return ""
    if pairing.table_choice == "token":
        sentence = _("{team} hold the token in this pass, so they choose a table first.")
    else:
        sentence = _("If both defenders name one table in this pass, {team} get it.")
    return sentence.format(team=line_up.match.teams[pairing.token])


def _option(line_up: LineUpState, value: str) -> Option:
    if line_up.step is Step.TABLE:
        terrain = line_up.match.pack.table.terrain_at(int(value))
        return Option(value, _("Table {number}").format(number=value), terrain, None)
    entry = line_up.entries[value]
    detail = entry.faction if entry.is_present else _("Not here: their game is forfeited")
    return Option(value, format(entry), detail, entry)


def _question(line_up: LineUpState, side: int) -> Question:
    pairing = line_up.pairing
    wanted, prompt = pairing.wanted(side), _("Tap a player")
    ours, theirs = (listed(_entries(line_up, pairing.defenders[each])) for each in (side, 1 - side))
    match pairing.step:
        case Step.SIT_OUT:
            heading = ngettext("Who sits out?", "Which {number} sit out?", wanted).format(number=wanted)
            words = _("The rest play in this round.")
            if pairing.games < line_up.match.pack.team_size:
                words = _("A team is short. Up to the team size, a player with no opponent wins by forfeit.")
        case Step.DEFENDER:
            heading = _("Pick your defender")
            words = _("The other team offers two opponents for them, and you choose one.")
        case Step.ATTACKERS:
            heading = _("Pick two attackers against {player}").format(player=theirs)
            words = _("Their captain then chooses which of the two plays {player}.").format(player=theirs)
        case Step.CHOICE:
            heading, words = _("Who does {player} play?").format(player=ours), _of_the_refused(line_up)
        case _:
            board = [board for board in pairing.boards if board.defender == side][-1]
            a, b = _entries(line_up, board.players)
            heading, words = _("Choose the table for {a} v {b}").format(a=a, b=b), _token(line_up)
            prompt = _("Tap a table")
    options = pairing.options(side)
    in_order = [key for key in line_up.entries if key in options] or options
    return Question(
        heading=heading,
        help=words,
        options=[_option(line_up, value) for value in in_order],
        wanted=wanted,
        prompt=prompt if wanted == 1 else _("Tap {number} players").format(number=wanted),
        is_secret=bool(pairing.wanted(1 - side)),
    )


def _of_the_refused(line_up: LineUpState) -> str:
    if line_up.pairing.pass_number < line_up.pairing.passes:
        return _("The one you do not choose can be picked again later.")
    return _("The one you do not choose plays the attacker that their captain turns down.")
