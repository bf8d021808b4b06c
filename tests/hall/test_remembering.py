from django.template import Context, Template

from hall.templatetags.remembering import MOST_KEPT


def test_a_part_is_drawn_once_for_each_value_and_only_so_many_are_kept():
    page = Template("{% remember name %}{{ name }} {{ time }}{% endremember %}")

    def drawn(name, time):
        return page.render(Context({"name": name, "time": time}))

    assert [drawn("<a>", 1), drawn("b", 2), drawn("<a>", 3)] == ["&lt;a&gt; 1", "b 2", "&lt;a&gt; 1"]
    for name in range(MOST_KEPT):
        drawn(name, 4)
    assert drawn("b", 5) == "b 5"
