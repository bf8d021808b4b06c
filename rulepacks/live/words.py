"""A pack's sheet and score card in plain sentences, for Set-up and the printed event pack."""

from collections.abc import Iterator

from rulepacks.language import gettext as _
from rulepacks.live.cells import MOST_STEPPED, ScoringLine
from rulepacks.live.choices import Choice, Matchups
from rulepacks.live.picked_cards import FixedOrTactical, TacticCards
from rulepacks.live.turns import Count
from rulepacks.pack import Pack
from rulepacks.sheet_fields import SheetField
from rulepacks.words import listed


def sheet_in_words(pack: Pack) -> list[str]:
    """What each side writes down, then the caps and choices that only the score card knows."""
    fields = [_field(field) for field in pack.sheet.fields if field.key not in pack.sheet.asked_when_level]
    said = [_("Each side writes down {fields}.").format(fields=listed(fields, most=len(fields)))]
    return said + [sentence for line in pack.live.lines for sentence in _line(pack, line)]


def matchups_of(pack: Pack) -> list[Matchups]:
    return [line for line in pack.live.lines if isinstance(line, Matchups)]


def _field(field: SheetField) -> str:
    facts = []
    if field.is_choice:
        facts.append(listed((option.label for option in field.options), most=len(field.options), choice=True))
    elif not field.is_flag and field.max < MOST_STEPPED:  # a higher limit only guards against a slip
        facts.append(_("up to {most}").format(most=field.max))
    if field.vp and field.is_flag:
        facts.append(_("{vp} VP").format(vp=field.vp))
    elif field.vp not in (0, 1):
        facts.append(_("{vp} VP each").format(vp=field.vp))
    return f"“{field.label}” ({', '.join(facts)})" if facts else f"“{field.label}”"


def _line(pack: Pack, line: ScoringLine) -> Iterator[str]:
    if isinstance(line, Count) and line.each_round:
        yield from _round_cap(pack, line.label, line.most_in_game, line.most, line.into)
    elif isinstance(line, FixedOrTactical):
        yield from _round_cap(pack, pack.sheet.field(line.into).label, None, line.most, line.into)
        yield _("Secondaries are tactical, or {number} fixed ones of up to {most} VP each: {names}.").format(
            number=line.count, most=line.most_fixed, names=_any_of(line.names)
        )
    elif isinstance(line, TacticCards):
        yield _("Each player has {number} of these cards, with {tactics} tactics on each: {names}.").format(
            number=line.count, tactics=line.tactics, names=_any_of(line.names)
        )
    elif isinstance(line, Choice) and line.secret:
        yield _("“{label}” is chosen in secret, and stands once VP are scored.").format(label=line.label)


def _round_cap(pack: Pack, label: str, in_game: int | None, most: int, key: str) -> Iterator[str]:
    if most < min(in_game or MOST_STEPPED, pack.sheet.field(key).most):
        each = (pack.live.round_name or _("battle round")).lower()
        yield _("“{label}” is at most {most} in each {round}.").format(label=label, most=most, round=each)


def _any_of(names: tuple[str, ...]) -> str:
    return listed(names, most=len(names), choice=True)
