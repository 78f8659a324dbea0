import os
import runpy

import pytest


@pytest.fixture
def client(examples):
    if not os.environ.get("TINYSPAM_REQUIRE_FLASK"):
        pytest.importorskip("flask")
    return runpy.run_path(str(examples / "flask_contact.py"))["app"].test_client()


def test_spam_is_filed_apart_and_gets_the_same_reply(client, filed):
    assert 'name="message"' in client.get("/").text
    texts = ["see you at lunch\r\n<script>привет</script>", "claim your cash prize", "完全陌生的文字"]
    replies = [client.post("/", data={"message": text}) for text in texts]
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, "Thank you.")}
    assert filed() == {"inbox": [{"text": texts[0]}, {"text": texts[2]}], "junk": [{"text": texts[1]}]}
    assert os.name == "nt" or os.stat("inbox.jsonl").st_mode & 0o077 == 0


@pytest.mark.parametrize(("form", "status"), [({}, 400), ({"message": "a" * 200_000}, 413)])
def test_bad_request(client, filed, form, status):
    assert client.post("/", data=form).status_code == status
    assert filed() == {}
