"""An independent implementation agrees on random records."""

from random import Random

import numpy as np
import pytest
from fairlearn import metrics
from fairlearn.postprocessing import ThresholdOptimizer
from sklearn.base import BaseEstimator
from sklearn.metrics import accuracy_score, precision_score

from adalet import grup, son_isleme
from adalet.matris import kayitlardan
from adalet.puanlar import Dilim

RATES = {
    "secim_orani": metrics.selection_rate,
    "TPR": metrics.true_positive_rate,
    "FPR": metrics.false_positive_rate,
    "FNR": metrics.false_negative_rate,
    "PPV": precision_score,
    "NPV": lambda truth, decision: precision_score(truth, decision, pos_label=0),
    "dogruluk": accuracy_score,
}


def random_people(seed):
    """(group, truth, score) rows; a higher score makes a positive more likely."""
    random = Random(seed)
    people = []
    for group in "ABCD"[: 2 + seed % 3]:
        slope = random.uniform(0.08, 0.16)
        for score in random.choices(range(5), k=150):
            people.append((group, int(random.random() < 0.2 + slope * score), score))
    return people


class GivenScore(BaseEstimator):
    def fit(self, features, truth):
        self.fitted_ = True
        return self

    def predict(self, features):
        return np.asarray(features)[:, 0]


@pytest.mark.parametrize("seed", range(6))
def test_rates_and_gaps(seed):
    records = [(group, truth, int(score >= 3)) for group, truth, score in random_people(seed)]
    groups, truth, decision = map(list, zip(*records, strict=True))
    ours = kayitlardan(records)
    frame = metrics.MetricFrame(
        metrics=RATES, y_true=truth, y_pred=decision, sensitive_features=groups
    )
    for name in RATES:
        found = {group: float(matrix.olc(name)) for group, matrix in ours.items()}
        assert found == pytest.approx(frame.by_group[name].to_dict())
        assert float(grup.fark(ours, name)) == pytest.approx(frame.difference()[name])
    assert float(grup.etki_orani(ours)) == pytest.approx(
        metrics.demographic_parity_ratio(truth, decision, sensitive_features=groups)
    )
    gap = metrics.equalized_odds_difference(truth, decision, sensitive_features=groups)
    assert grup.esitlenmis_olasiliklar(ours, gap + 1e-9) is True
    assert grup.esitlenmis_olasiliklar(ours, gap - 1e-9) is False


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("constraint", "solve"),
    [
        ("demographic_parity", lambda data: son_isleme.orani_esitle(data, "secim_orani")),
        ("true_positive_rate_parity", lambda data: son_isleme.orani_esitle(data, "TPR")),
        ("equalized_odds", son_isleme.olasiliklari_esitle),
    ],
)
def test_randomised_thresholds_reach_the_same_accuracy(seed, constraint, solve):
    people = random_people(seed)
    groups, truth, scores = map(np.array, zip(*people, strict=True))
    features = scores.reshape(-1, 1).astype(float)
    optimizer = ThresholdOptimizer(
        estimator=GivenScore(), constraints=constraint, predict_method="predict"
    ).fit(features, truth, sensitive_features=groups)
    # predict() draws lots; only this method gives the chances behind them.
    chances = optimizer._pmf_predict(features, sensitive_features=groups)
    theirs = chances[np.arange(len(truth)), truth].mean()
    data = {
        group: [
            Dilim(s, people.count((group, 1, s)), people.count((group, 0, s))) for s in range(5)
        ]
        for group in sorted({person[0] for person in people})
    }
    # fairlearn searches a grid, so it may fall just short of the exact optimum.
    assert theirs - 1e-9 <= solve(data).dogruluk <= theirs + 0.002
