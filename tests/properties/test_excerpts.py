"""For any bytes, however they are split into writes, every engine shows and stores the same, and no secret."""

import itertools
import json
import random
import re
from urllib.parse import quote, quote_plus

import pytest

from properties.random_input import random_bytes
from support.engines import SCRIPTS, Bench
from support.seeds import seeds
from support.tools import write_files
from verifygen.runtime.commands.excerpt import Transcript, excerpt_of, output_of
from verifygen.runtime.commands.secrets import Secrets, StreamMask

# They overlap themselves and each other, and hold what is special to a regex, to gsub and to printf.
SECRETS = {"A_TOKEN": "Zq7Zq7Zq7", "B_TOKEN": "q7Zq7.*&\\%s[é", "C_KEY": "Zq7-line-one\nZq7-line-two"}
SECRETS |= {"D_PAT": "/Zq7 long'Zq7\"middle+of_it_Zq7end"}
ESCAPES = [str, str, quote, quote_plus, lambda text: json.dumps(text)[1:-1], lambda text: repr(text)[1:-1]]
LINES = [line for value in SECRETS.values() for line in value.splitlines()]
WHOLE = [escape(text).encode() for text in (*LINES, LINES[-1][:12], LINES[-1][-12:]) for escape in ESCAPES]
# Where verify.sh's ways of reading change: a short stream, a window, and a block.
EDGES = [8192, 16_384, 1 << 20]


def random_secret(rng):
    secret = rng.choice(ESCAPES)(rng.choice(list(SECRETS.values()))).encode()
    cut = rng.randrange(1, len(secret))
    return rng.choice([secret, secret, secret[:cut], secret[:cut] + b"\033[1m" + secret[cut:], secret[cut:]])


def random_stream(rng, edges):
    makers = [
        lambda: random_bytes(rng),
        lambda: random_secret(rng),
        lambda: random_secret(rng),
        lambda: b"".join(b"%d" % n + rng.choice([b"\n", b"\r\n", b"\r"]) for n in range(rng.choice([49, 100, 151]))),
        lambda: b"x" * rng.choice([992, 999, 8185]),
    ]
    data = b"".join(rng.choice(makers)() for _ in range(rng.choice([0, 1, 4, 12])))
    if rng.random() < 0.5:
        edge, astride = rng.choice(edges), rng.choice([b"\r\n", "日".encode(), random_secret(rng)])
        padding = rng.choice([b"x", b"x" * 700 + b"\n"]) * edge
        data = (data + padding[:edge])[: edge - rng.randint(0, len(astride))] + astride + rng.choice([b"", data])
    return data


def random_writes(rng, data, most):
    """Cuts fall anywhere, and often inside a secret, a colour code, a character or a CRLF."""
    tender = [match.start() + 1 for match in re.finditer(rb"[Z%\\\033\r\xe6]", data)]
    cuts = [rng.choice([rng.randint(0, len(data)), *rng.sample(tender, min(3, len(tender)))]) for _ in range(most - 1)]
    return [data[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), len(data)])]


def transcript_of(writes):
    mask, transcript = StreamMask(Secrets(value.encode() for value in SECRETS.values())), Transcript()
    for data in writes:
        transcript.add(mask.feed(data), is_last=False)
    transcript.add(mask.feed(b"", is_last=True), is_last=True)
    return transcript


def shown_of(out_writes, err_writes):
    transcripts = transcript_of(out_writes), transcript_of(err_writes)
    return excerpt_of(*transcripts), output_of(*transcripts)


@pytest.mark.parametrize("seed", seeds(1))
def test_writes_of_any_size_give_what_one_write_gives(seed):
    rng = random.Random(seed)
    for _ in range(200):
        out, err = random_stream(rng, EDGES[:2]), random_stream(rng, EDGES[:2])
        shown = shown_of(random_writes(rng, out, 20), random_writes(rng, err, 20))
        assert shown == shown_of([out], [err])
        assert [secret for secret in WHOLE if secret in "".join(shown).encode()] == []


@pytest.mark.parametrize("seed", seeds(1))
def test_a_secret_in_any_form_leaves_only_its_mask(seed):
    rng = random.Random(seed)
    for _ in range(300):
        characters = list(rng.choice(ESCAPES)(rng.choice(LINES)))
        for _ in range(rng.choice([0, 0, 3])):
            characters.insert(rng.randrange(len(characters)), "\033[01;31m\033[K")
        padding = b"x" * rng.choice([0, 2000])
        writes = random_writes(rng, padding + "".join(characters).encode() + padding, 20)
        assert transcript_of(writes).line(0) == padding + b"***" + padding


def live_lines_of(run, check_id):
    return sorted(line for line in run.stderr.split("\n") if line.startswith(f"[{check_id}] "))


@pytest.mark.parametrize("seed", seeds(1))
def test_every_engine_shows_the_same(tmp_path, seed):
    rng = random.Random(seed)
    files, checks, expected = {}, [], []
    for number in range(8):
        out, err = random_stream(rng, EDGES[:2]), random_stream(rng, EDGES[:2] if number else EDGES)
        steps = []
        for step, (to_out, to_err) in enumerate(
            zip(random_writes(rng, out, 3), random_writes(rng, err, 3), strict=True)
        ):
            files |= {f"{number}.{step}.out": to_out, f"{number}.{step}.err": to_err}
            steps.append(f"cat {number}.{step}.out; cat {number}.{step}.err >&2")
        # verify.sh shows live output once a second, and reads that of a quick command in another way.
        pause = "; sleep 1.1; " if number % 2 else "; "
        checks.append({"id": f"c{number}", "command": pause.join(steps) + "; false"})
        expected.append(shown_of([out], [err]))
    write_files(Bench(tmp_path, "verify").project, files)

    live = {}
    for engine in SCRIPTS:
        bench = Bench(tmp_path, engine, checks)
        for flags in ([], ["--live", "--log-dir", engine]):
            run = bench.run("-j8", *flags, env=SECRETS)
            assert [(result["excerpt"], result["output"]) for result in run.report["results"]] == expected, engine
            stored = [path.read_bytes() for path in (bench.junit_file, *(tmp_path / engine).glob("*.log"))]
            written = b"".join([run.stdout.encode(), run.stderr.encode(), *stored])
            assert [secret for secret in WHOLE if secret in written] == [], engine
        # The first may print more than is shown live, and then it is by chance which stream is cut.
        live[engine] = [live_lines_of(run, check["id"]) for check in checks[1:]]
        assert live[engine] == live["python"], engine
