"""What was published is voided, never deleted, so that no sheet is lost."""

from typing import ClassVar, Self, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class NotVoid(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(is_void=False)


class Voidable(models.Model):
    is_void = models.BooleanField(default=False)

    objects: ClassVar[NotVoid[Self]] = NotVoid()
    with_void: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


def unique_unless_void(*fields: str, name: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=fields, condition=models.Q(is_void=False), name=name)
