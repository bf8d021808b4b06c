"""The ``[roster]`` table of a pack."""

from rulepacks.base import Name, Section


class RosterRules(Section):
    noun: Name = "roster"
