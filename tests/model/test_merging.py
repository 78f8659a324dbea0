import pytest

import tinyspam
from tinyspam import Model, TinyspamError

pytestmark = pytest.mark.filterwarnings("ignore:too little")


def halves(rows, **recipe):
    return [Model.from_bytes(tinyspam.train(rows[side::2], **recipe).to_bytes()) for side in (0, 1)]


@pytest.mark.parametrize("stages", [{}, {"vectorizer": "bag"}, {"classifier": "bernoulli"}])
def test_textbook_halves_make_the_whole(sample, stages):
    one, other = halves(sample, preset="classic", **stages)
    whole = tinyspam.train(sample, "classic", **stages)
    texts = [text for _, text in sample]
    assert one.merge(other).score_many(texts) == whole.score_many(texts)


def test_counts_add_cutoffs_reset_and_corrections_unite(sample):
    one, other = halves(sample)
    one.cutoffs = 0.1, 0.99
    one.learn("spam", "see you there zorb")
    for model in one, other:
        model.learn("ham", "free prize zorb")
    before = one.to_bytes()
    merged = Model.from_bytes(one.merge(other).to_bytes())
    assert one.to_bytes() == before
    assert merged.counts()["you"] == tuple(map(sum, zip(one.counts()["you"], other.counts()["you"])))
    assert (merged.info()["ham"], merged.info()["spam"], merged.cutoffs) == (40, 20, (0.2, 0.8))
    assert [v.label for v in merged.classify_many(["see you there zorb", "free prize zorb"])] == [
        "spam",
        "ham",
    ]
    merged.unlearn("spam", "see you there zorb")
    merged.unlearn("ham", "free prize zorb")
    assert merged.to_bytes() == Model.merge(*halves(sample)).to_bytes()


@pytest.mark.parametrize("recipe", [{"preset": "accurate"}, {"preset": "keywords"}, {"vectorizer": "tfidf"}])
def test_models_that_are_not_counts_are_refused(sample, recipe):
    with pytest.raises(TinyspamError, match="not counts that add up"):
        Model.merge(*halves(sample, **recipe))


def test_different_recipes_are_refused(sample):
    with pytest.raises(TinyspamError, match="different recipes: default, and default stemmer=suffix"):
        tinyspam.train(sample).merge(tinyspam.train(sample, stemmer="suffix"))


def test_different_stop_words_are_refused(sample):
    lists = iter([{"you"}, {"your"}])
    tinyspam.register("stopwords", "changing", lambda: next(lists))
    with pytest.raises(TinyspamError, match="different stop words"):
        Model.merge(*halves(sample, stopwords="changing"))


def test_a_list_is_not_a_model(sample):
    one, other = halves(sample)
    with pytest.raises(TypeError, match=r"merge\(second, third\)"):
        one.merge([other])


def test_words_and_overlapping_pieces_are_refused(sample):
    long = "".join(map(chr, range(0x4E00, 0x4E80)))
    with pytest.raises(TinyspamError, match="different scripts"):
        tinyspam.train(sample).merge(tinyspam.train([("ham", long), ("spam", long[::-1])]))


def test_a_part_with_more_spam_does_not_turn_its_own_words_into_spam(corpora):
    english = tinyspam.train(tinyspam.read(corpora / "uci" / "SMSSpamCollection"))
    path = corpora / "indonesian" / "dataset_sms_spam_v1.csv"
    rows = list(tinyspam.read(path, labels={"2": "spam"}))
    merged = english.merge(tinyspam.train(rows[::2]))
    ham = [text for label, text in rows[1::2] if label == "ham"]
    assert sum(verdict.label == "spam" for verdict in merged.classify_many(ham)) <= 0.03 * len(ham)


def test_conflicting_corrections_are_refused(sample):
    one, other = halves(sample)
    one.learn("ham", "hello")
    other.learn("spam", "hello")
    with pytest.raises(TinyspamError, match="as ham and another as spam"):
        one.merge(other)


def test_two_halves_of_uci_do_about_as_well_as_the_whole(corpora):
    rows = list(tinyspam.read(corpora / "uci" / "SMSSpamCollection"))
    training, test = rows[:3600], rows[3600:]

    def errors(model):
        return sum((model.score(text) >= 0.5) != (label == "spam") for label, text in test)

    assert errors(Model.merge(*halves(training))) <= errors(tinyspam.train(training)) + 4
