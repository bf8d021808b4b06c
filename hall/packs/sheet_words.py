"""A field of the sheet in plain words, for the sheet that is shown beside Set-up's forms."""

from rulepacks.language import gettext as _
from rulepacks.sheet_fields import SheetField
from rulepacks.sheet_rules import SheetRules
from rulepacks.words import listed


def field_in_words(field: SheetField, sheet: SheetRules) -> str:
    facts = []
    if field.is_choice:
        facts.append(listed((option.label for option in field.options), choice=True))
    elif not field.is_flag:
        facts.append(_("{least} to {most:,}").format(least=field.min, most=field.max))
    if field.share:
        facts.append(_("adds {share}% of it, rounded up").format(share=field.share))
    if field.vp and field.is_flag:
        facts.append(_("worth {vp} VP").format(vp=field.vp))
    elif field.vp and not (sheet.vp_name and sheet.vp_field == field.key):
        facts.append(_("counts as VP") if field.vp == 1 else _("{vp} VP each").format(vp=field.vp))
    if field.key == sheet.winner_field:
        facts.append(_("says who won"))
    elif field.exclusive:
        facts.append(_("one side only"))
    if field.missions:
        facts.append(_("only in {missions}").format(missions=listed(field.missions, most=3)))
    if field.key in sheet.asked_when_level:
        facts.append(_("asked for only when a game is level"))
    return " · ".join(facts)
