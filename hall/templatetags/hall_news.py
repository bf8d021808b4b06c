from django import template

from hall.workflows.hall_news import News, hall_news
from tournament.models import Entry, Event

register = template.Library()


@register.simple_tag
def news_for(event: Event, entry: Entry) -> News:
    return hall_news(event, entry)
