import pytest

from rulepacks.outline import outline
from rulepacks.shipped import shipped_pack


def swiss(**final):
    return shipped_pack("swiss").changed({f"final_stage.{key}": value for key, value in final.items()})


@pytest.mark.parametrize(
    ("final", "details"),
    [
        ({"cut": 8}, ["The top 8 play a knockout over 3 rounds, the best seed against the last."]),
        (
            {"cut": 8, "style": "one_group", "rounds": 2, "carry_points": True},
            [
                "The top 8 play as one group, over 2 rounds without draws, opening with 1 v 8. "
                "Points carry over.",
                "More than one finalist can end unbeaten; tie-breaks then decide the title.",
            ],
        ),
        (
            {"cut": 8, "style": "pods", "pod_size": 4},
            [
                "Seeds 1–4 play for the title and seeds 5–8 for places 5–8, over 2 rounds without draws, "
                "opening with 1 v 4. Points start again from zero."
            ],
        ),
        (
            {"cut": 12, "style": "pods", "pod_size": 4},
            [
                "Seeds 1–4 play for the title and seeds 5–12 for the places below, over 2 rounds without "
                "draws, opening with 1 v 4. Points start again from zero."
            ],
        ),
    ],
)
def test_each_style_of_final_is_described(final, details):
    assert list(outline(swiss(**final), 16).details) == details


def test_final_with_more_rounds_than_opponents_is_warned_of():
    assert outline(swiss(cut=4, style="one_group", rounds=5), 16).warnings == (
        "4 players have all met after 3 rounds, so their part of the final ends there.",
    )


def test_flights_share_their_tables_and_add_up_their_time():
    plan = outline(swiss(), 16, flights=(10, 6))
    assert plan.headline == "16 players: 2 pods in 2 flights on 5 tables, 4 rounds, no cut"
    assert plan.minutes == 8 * 150 + 7 * 15
