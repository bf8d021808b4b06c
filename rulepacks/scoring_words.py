"""A pack's scoring in plain sentences, for players and for the organiser who checks it."""

from rulepacks.bonuses import Bonus, ForDenying, ForEach, ForReaching
from rulepacks.language import gettext as _
from rulepacks.language import ngettext
from rulepacks.pack import Pack
from rulepacks.sheet_rules import Decider, SheetRules
from rulepacks.words import count, figure, listed

_MADE_OF_POINTS = frozenset({"points", "sos", "esos", "omw", "opponents_points"})


def scoring_in_words(pack: Pack) -> list[str]:
    """How VP add up, who wins, what that is worth, and what a bye gives."""
    bonuses = [_bonus(pack.sheet, bonus) for bonus in pack.scoring.bonuses_in_force]
    said = [*_adding_up(pack.sheet), *_winning(pack), *_points(pack), *bonuses, *_bye(pack)]
    if pack.league.drops_games:
        best = ngettext(
            "In each round only a player's best game counts.",
            "In each round only a player's best {number} games count.",
            pack.league.best_games or 0,
        )
        said.append(best.format(number=pack.league.best_games))
    if not pack.team_size and _MADE_OF_POINTS.isdisjoint(pack.ranked_by):
        said.append(_("The standings do not go by these points."))
    return said


def deciders_in_words(sheet: SheetRules, deciders: tuple[Decider, ...]) -> str:
    def named(decider: Decider) -> str:
        field = sheet.field(decider.field).label
        if not decider.out_of:
            return f"“{field}”"
        whole = sheet.field(decider.out_of).label
        return _("“{field}” as a share of “{whole}”").format(field=field, whole=whole)

    return _(", then ").join(map(named, deciders))


def _adding_up(sheet: SheetRules) -> list[str]:
    share = _("The “{field}” that a player chooses adds {share}% of its VP again, rounded up.")
    said = [share.format(field=field.label, share=field.share) for field in sheet.fields if field.share]
    if sheet.most_vp:
        said.append(_("A player scores {vp} VP at most.").format(vp=sheet.most_vp))
    return said


def _winning(pack: Pack) -> list[str]:
    sheet, scoring = pack.sheet, pack.scoring
    if sheet.winner_field:
        said = [
            _("The sheet says who won, whatever the score. No game is drawn.")
            if sheet.winner_required
            else _("The sheet says who won, if either did, whatever the score.")
        ]
    elif sheet.vp_name:
        said = [_("The game is won on “{field}”.").format(field=sheet.vp_name)]
    else:
        said = [_("More VP wins the game.")]
    if scoring.drawn_gap:
        said.append(_("A lead of {gap} or less does not win it.").format(gap=scoring.drawn_gap))
    if scoring.major_from:
        major = _("A lead of {gap} or more is a major victory, and less is a minor one.")
        said.append(major.format(gap=scoring.major_from))
    won, lost = scoring.points_for(0)
    if sheet.deciders and not (scoring.bands_in_force and scoring.even_split_is_drawn and won == lost):
        level = _("A level game goes to {deciders}.")
        said.append(level.format(deciders=deciders_in_words(sheet, sheet.deciders)))
    return said


def _points(pack: Pack) -> list[str]:
    scoring = pack.scoring
    if bands := scoring.bands_in_force:
        return _bands(pack) + _even_split(pack, [b.winner for b in bands if b.winner == b.loser])
    usual = (
        _("A win is {points} and a loss {loss}.")
        if pack.sheet.winner_required
        else _("A win is {points}, a drawn game {draw} and a loss {loss}.")
    )
    said = [
        usual.format(points=count(scoring.win, "point"), draw=figure(scoring.draw), loss=figure(scoring.loss))
    ]
    if scoring.has_minor_points:
        won, lost = scoring.points_for(0, "minor")
        minor = _("A minor victory is {points}, and a minor defeat {loss}.")
        said.append(minor.format(points=count(won, "point"), loss=figure(lost)))
    return said


def _bands(pack: Pack) -> list[str]:
    scoring, steps = pack.scoring, []
    for band in scoring.bands_in_force:
        step = _("{winner}–{loser} from {gap}") if band.gap else _("{winner}–{loser}")
        steps.append(step.format(winner=figure(band.winner), loser=figure(band.loser), gap=band.gap))
    said = [_("Points go by the winner's lead: {steps}.").format(steps=listed(steps, most=len(steps)))]
    first = scoring.bands_in_force[0]
    if not first.winner == first.loser == scoring.draw_points:
        said.append(_("A drawn game is {points}.").format(points=count(scoring.draw_points, "point")))
    return said


def _even_split(pack: Pack, even: list[float]) -> list[str]:
    if not even or pack.sheet.winner_field or pack.scoring.drawn_gap:
        return []
    sentence = (
        _("{points}–{points} counts as a drawn game.")
        if pack.scoring.even_split_is_drawn
        else _("At {points}–{points}, whoever leads still has the win.")
    )
    return [sentence.format(points=figure(even[0]))]


def _bonus(sheet: SheetRules, bonus: Bonus) -> str:
    if isinstance(bonus, ForEach):
        sentence = (
            _("{field}: {points} more for every {number}.")
            if bonus.every > 1
            else _("{field}: {points} more for each one.")
        )
        number = bonus.every
        if bonus.most is not None:
            sentence += " " + _("That gives {most} a game at most.").format(most=count(bonus.most, "point"))
    elif isinstance(bonus, ForReaching):
        sentence, number = _("{field}: {points} more for scoring at least {number}."), bonus.at_least
    elif isinstance(bonus, ForDenying):
        sentence, number = _("{field}: {points} more for holding the opponent to {number}."), bonus.at_most
    else:
        sentence, number = _("{field}: {points} more for losing by {number} or fewer."), bonus.within
    field = sheet.field(bonus.field).label if bonus.field else sheet.vp_label
    return sentence.format(field=field, points=count(bonus.points, "point"), number=number)


def _bye(pack: Pack) -> list[str]:
    bye, sheet = pack.scoring.bye, pack.sheet
    points = count(pack.scoring.bye_points, "point")
    if pack.team_size:  # only a team has a bye
        worth = _("A game won by forfeit is worth {points}.")
        worth = worth.format(points=count(pack.scoring.win_points, "point"))
    elif bye.has_mean_vp:
        worth = _(
            "A bye or a win by forfeit is worth {points}, and the player's own mean {vp} "
            "over the games they play."
        ).format(points=points, vp=f"“{sheet.vp_name}”" if sheet.vp_name else _("VP"))
    elif sheet.vp_name:
        worth = _("A bye is worth {points}, with {vp} in “{field}”.")
        worth = worth.format(points=points, vp=pack.bye_vp, field=sheet.vp_name)
    else:
        worth = _("A bye is worth {points} and {vp} VP.").format(points=points, vp=pack.bye_vp)
    figures = [
        (_("“{field}”") if field.is_flag else _("{number} in “{field}”")).format(
            field=field.label, number=bye.fields[field.key]
        )
        for field in sheet.fields
        if bye.fields.get(field.key) and field.key != sheet.vp_field
    ]
    return [worth, _("It also counts {figures}.").format(figures=listed(figures))] if figures else [worth]
