import inspect
from pathlib import Path

import pytest

import tinyspam
from tinyspam import registry
from tinyspam.conformance import check_stage

pytestmark = pytest.mark.filterwarnings("ignore:too little")

SPAM = ["恭喜您中奖了，点击链接领取奖金", "免费领取优惠券，点击链接", "低息贷款，点击申请领取现金"]
HAM = ["我们今天晚上回家吃饭", "妈妈说明天一起吃饭", "我今天下班以后回家"]


def test_conforms():
    assert check_stage("tokenizers", "jieba") is None


def test_words():
    assert registry.load("tokenizers", "jieba")()("免费 领取VIP奖金") == ["免费", "领取", "vip", "奖金"]


def test_hmm_guesses_at_new_words():
    make = registry.load("tokenizers", "jieba")
    assert len(make(hmm=True)("李小福来了")) < len(make(hmm=False)("李小福来了"))


def test_a_bad_parameter_is_named():
    with pytest.raises(tinyspam.TinyspamError, match=r"hmm.*'maybe'"):
        check_stage("tokenizers", "jieba:hmm=maybe")


def test_train_save_and_load(tmp_path):
    examples = [("spam", text) for text in SPAM] + [("ham", text) for text in HAM]
    tinyspam.train(examples, tokenizer="jieba").save(tmp_path / "chinese.model")
    model = tinyspam.load(tmp_path / "chinese.model")
    assert model.score("明天回家吃饭") < 0.5 < model.score("点击链接领取现金")


def test_the_manual_shows_this_code():
    page = Path(__file__).parents[3] / "docs" / "plugins.md"
    assert inspect.getsource(registry.load("tokenizers", "jieba")) in page.read_text(encoding="utf-8")
