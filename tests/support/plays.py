from dataclasses import fields, is_dataclass

from django.db.models import Model


def spelled_out(value):
    """All that a reading holds, in a form that can be compared. An entry's version is only its phone's."""
    if isinstance(value, Model):
        return {f.attname: getattr(value, f.attname) for f in value._meta.fields if f.attname != "version"}
    if is_dataclass(value):
        return {field.name: spelled_out(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return [(key, spelled_out(each)) for key, each in value.items()]
    return [spelled_out(each) for each in value] if isinstance(value, list | tuple) else value
