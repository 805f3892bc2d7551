import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax import secrets

ALNUM = string.ascii_letters + string.digits


def noise(length, alphabet=ALNUM):
    """Made here, so that nothing that looks like a credential is committed."""
    return "".join(random.Random(length).choices(alphabet, k=length))


def alarms(text):
    return [(text[s.start : s.end], s.certainty) for s in secrets.find(text) if s.certainty != "sample"]


@pytest.mark.parametrize(
    "value",
    [
        "ghp_" + noise(36),
        "github_pat_" + noise(82),
        "glpat-" + noise(20),
        "AKIA" + noise(16, string.ascii_uppercase + "234567"),
        "sk-ant-api03-" + noise(90),
        "sk-proj-" + noise(48),
        "sk_live_" + noise(24),
        "xoxb-" + noise(12, string.digits) + "-" + noise(24),
        "AIza" + noise(35),
        "npm_" + noise(36),
    ],
    ids=lambda value: value[:6],
)
@pytest.mark.parametrize("around", ["Use {} here.", '"key": "{}"', "${{TOKEN:-{}}}", "é {}"])
def test_a_providers_format_is_certain(value, around):
    assert alarms(around.format(value)) == [(value, "certain")]


@pytest.mark.parametrize(
    "around",
    [
        "API_KEY={}",
        '"clientSecret": "{}"',
        "Authorization: Bearer {}",
        '["--api-key", "{}"]',
        "db://me:{}@db.acme.io",
    ],
)
def test_a_random_value_in_a_telling_place_is_likely(around):
    assert alarms(around.format(noise(32))) == [(noise(32), "likely")]


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "ghp_" + "0" * 36,
        "sk-your-api-key-goes-right-here",
        "sk-learn-compatible-estimators",
        "task-" + noise(40),
        "AKIA" + "IOSFODNN7EXAMPLE",
        "Example: ghp_" + noise(36),
        "API_KEY=${SERVICE_API_KEY_2024}",
        "token = settings.oauth2_token_v3",
        "commit: " + noise(40, "0123456789abcdef"),
        "NEXT_PUBLIC_API_KEY=" + noise(32),
        "The output looks like:\n\nPassword: " + noise(20),
        "secret = My_5h4r3d_S3cr3t_V4lu3",
        f"Bearer eyJ{noise(33)}.eyJ{noise(50)}.signature",
        "postgres://postgres:postgres@localhost/app",
        f"postgres://app:{noise(12)}@localhost/app",
        "-----BEGIN RSA " + "PRIVATE KEY-----\n...",
    ],
    ids=lambda text: text[:12],
)
def test_placeholders_and_other_long_words_pass(text):
    assert alarms(text) == []


def test_a_signed_web_token_is_likely():
    token = f"eyJ{noise(33)}.eyJ{noise(50)}.{noise(43)}"
    assert alarms(f"Bearer {token}") == [(token, "likely")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\\n"])
def test_a_private_key_is_its_whole_body(newline):
    body = newline.join([noise(64), noise(63), noise(6) + "=="])
    label = "PRIVATE KEY-----"
    assert alarms(f"-----BEGIN {label}{newline}{body}{newline}-----END {label}") == [(body, "certain")]


@given(
    st.lists(
        st.sampled_from(["ghp_", "sk-", noise(36), "token=", "://a:", "@b.io", " ", "\n"])
        | st.text(max_size=3)
    )
)
def test_what_is_found_is_in_order_and_apart(pieces):
    text = "".join(pieces)
    edges = [edge for secret in secrets.find(text) for edge in secret[:2]]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


def test_a_key_may_say_that_it_is_publishable():
    assert alarms(f"apikey: db_private_{noise(32)}")
    assert not alarms(f"apikey: db_publishable_{noise(32)}")


def test_a_value_with_its_middle_left_out():
    assert not alarms(f"api-key: {noise(12)}...{noise(12)}")
