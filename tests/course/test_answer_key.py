import pytest

from course import topics_division, topics_fairness, topics_listings
from course.key import KEY, plain

TOPICS = {
    name.removeprefix("topic_"): function
    for module in (topics_fairness, topics_division, topics_listings)
    for name, function in vars(module).items()
    if name.startswith("topic_")
}


def test_every_topic_is_computed():
    assert set(TOPICS) == set(KEY)
    assert len(KEY) == 40


@pytest.mark.parametrize("topic", KEY)
def test_topic_matches_in_every_field(topic):
    assert plain(TOPICS[topic](KEY[topic]["inputs"])) == plain(KEY[topic]["expected"])
