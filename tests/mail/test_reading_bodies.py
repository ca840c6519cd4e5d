import base64
import codecs

import pytest

from judge.mail import limits
from judge.mail.incoming import read_mail


def read(raw):
    return read_mail(raw, own_address="judge@example.org", marker=":: Judge ::")


def part(body, kind="text/plain", *headers):
    head = "\r\n".join([f"Content-Type: {kind}", *headers]).encode()
    return head + b"\r\n\r\n" + (body.encode() if isinstance(body, str) else body)


def multi(kind, *parts, boundary=None):
    mark = (boundary or kind).encode()
    body = b"".join(b"--%b\r\n%b\r\n" % (mark, each) for each in parts) + b"--%b--\r\n" % mark
    return part(body, f'multipart/{kind}; boundary="{mark.decode()}"')


def attached(body, name="orders.txt", kind="text/plain"):
    return part(body, kind, f'Content-Disposition: attachment; filename="{name}"')


def both(plain, html):
    return read(multi("alternative", part(plain), part(html, "text/html")))


def html_text(html):
    return list(read(part(html, "text/html")).texts[0])


def test_plain_comes_before_html():
    assert both("one", "<p>two</p>").texts == (("one",), ("two",))


def test_html_stands_in_for_a_blank_plain_copy():
    assert both(" \r\n", "<p>two</p>").texts == (("two",),)


def test_inline_parts_are_joined_through_signed_and_related():
    related = multi("related", part("<p>two</p>", "text/html"), part("PNG", "image/png"))
    mixed = multi("mixed", part("one"), related, part("three"))
    signed = multi("signed", mixed, part("sig", "application/pgp-signature"))
    assert read(signed).texts == (("one", "two", "three"),)


def test_an_enclosed_mail_is_never_read():
    mail = read(multi("mixed", part("new"), part("From: a@b.c\r\n\r\nold", "message/rfc822")))
    assert mail.texts == (("new",),)


@pytest.mark.parametrize("plain", ["a onea two", "a one a two", "a onea two [logo]"])
def test_html_replaces_a_plain_copy_that_lost_its_line_breaks(plain):
    assert both(plain, "<div>a one</div><div>a two</div>").texts == (("a one", "a two"),)


def test_html_replaces_a_plain_copy_that_a_program_wrapped():
    start = "Army Liverpool - Yorkshire; Fleet Brest holds; Fleet Edinburgh supports"
    mail = both(f"{start}\r\nFleet London - North Sea", f"{start} Fleet London - North Sea")
    assert mail.texts == ((f"{start} Fleet London - North Sea",),)


def test_plain_stays_first_when_the_html_forgot_its_line_breaks():
    assert both("a one\r\na two", "a one\r\na two").texts[0] == ("a one", "a two")


@pytest.mark.parametrize(
    "raw",
    [
        b'Content-Type: multipart/mixed; boundary="b"\n\n--b\n\none\n',
        b"Content-Type: multipart/mixed; boundary=b\n\npreamble\n--b \n\none\n--b--\nepilogue",
        b"Content-Type: multipart/mixed; boundary=b\n\none\n",
        b"Content-Type: text\n\none\n",
        b"From ann@example.org Mon Mar  2 09:00:00 2026\nSubject: x\n\none\n",
        b"\xef\xbb\xbfSubject: x\r\rone\r",
        b"Subject: no blank line follows\none\n",
        b"Content-Transfer-Encoding: BASE64\n\nbw==\nbm!U",
        b"Content-Transfer-Encoding: quoted-printable\n\no= \t\nn=65",
    ],
)
def test_damaged_mime_is_still_read(raw):
    assert read(raw).texts == (("one",),)


@pytest.mark.parametrize(
    "file",
    [
        attached("file"),
        attached("file", "ORDERS.TXT", "application/octet-stream"),
        attached("file", "=?utf-8?q?z=C3=BCge=2Etxt?=", "application/octet-stream"),
        part("file", "text/plain", "Content-Disposition: inline; filename*=utf-8''z%C3%BC.txt"),
    ],
)
def test_one_text_attachment_comes_after_the_body(file):
    photo = attached("JFIF", "me.jpg", "image/jpeg")
    assert read(multi("mixed", part("body"), file, photo)).texts == (("body",), ("file",))


@pytest.mark.parametrize(
    "files",
    [
        [attached("one"), attached("two")],
        [attached("x\n" * limits.ATTACHMENT_BYTES)],
        [attached("tnef", "winmail.dat", "application/ms-tnef")],
    ],
)
def test_several_large_or_other_attachments_are_ignored(files):
    assert read(multi("mixed", part("body"), *files)).texts == (("body",),)


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("iso-8859-1", codecs.BOM_UTF8 + "a – b".encode(), "a – b"),
        ("utf-8", "a – b".encode("utf-16"), "a – b"),
        ("", "a – b".encode("utf-32"), "a – b"),
        ("", "no mark".encode("utf-16-le"), "no mark"),
        ("us-ascii", "a – b".encode(), "a – b"),
        ("iso-8859-1", "a – b… c".encode("cp1252"), "a – b… c"),
        ("utf-8", "é ".encode() + b"\x96", "é –"),
        ("unknown-8bit", b"a \x96 \x81", "a – \ufffd"),
        ("windows-874", "ไทย".encode("cp874"), "ไทย"),
        ("x-sjis", "①日本".encode("cp932"), "①日本"),
        ("gb2312", "镕".encode("gbk"), "镕"),
        ("ks_c_5601-1987", "똠".encode("cp949"), "똠"),
        ("KOI8-R", "ход".encode("koi8-r"), "ход"),
        ("macintosh", "a – b".encode("mac-roman"), "a – b"),
        ("", "日本".encode("iso2022_jp"), "日本"),
        ("utf-7", b"a +2AA-", "a \ufffd"),
        ("unicode_escape", rb"a\nb", r"a\nb"),
        ("zlib", b"plain", "plain"),
    ],
)
def test_each_charset_is_decoded(label, data, text):
    assert read(part(data, f'text/plain; charset="{label}"')).texts == ((text,),)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_any_line_end_ends_a_line(end):
    assert read(part(f"a{end}\tb {end}")).texts == (("a", "\tb "),)


@pytest.mark.parametrize(
    ("parameters", "body", "lines"),
    [
        ("; format=flowed", "a \r\nb \r\nc\r\nd", ("a b c", "d")),
        ('; Format="Flowed"; DelSp=Yes', "ab \r\nc  \r\nd", ("abc d",)),
        ("; format=flowed", "> a \r\n> b \r\nc\r\n>> d", ("> a b ", "c", ">> d")),
        ("; format=flowed", " From me\r\n  two", ("From me", " two")),
        ("; format=flowed", "a \r\n-- \r\nsignature", ("a ",)),
        ("", "a \r\nb", ("a ", "b")),
    ],
)
def test_flowed_text_is_rejoined(parameters, body, lines):
    assert read(part(body, f"text/plain{parameters}")).texts == (lines,)


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<head><title>t</title><style>p{}</style></head>a<script>x</script>", ["a"]),
        ('a<p hidden>x</p><div style="color:red; DISPLAY: none">y<br><b>z</b></div>b', ["ab"]),
        ("N<span>t</span><b>h</b>\r\n  <i> Sea</i>", ["Nth Sea"]),
        ("a<br>b<p>c</p><ul><li>d<li>e</ul><div><br></div>f", ["a", "b", "c", "d", "e", "", "f"]),
        ("<table><tr><td>a</td><td>b</td></tr><tr><th>c<td>d</table>", ["a b", "c d"]),
        ("<table><tr><td><p>a</p></td><td><p>b</p></td></tr><tr><td><p>c</table>", ["a b", "c"]),
        ("<table><tr><td><div>a</div><div>b</div></td></tr></table>", ["a", "b"]),
        ("<pre>a  b\r\nc</pre>d\ne", ["a  b", "c", "d e"]),
        ('<div style="white-space: pre-wrap">a\nb</div>', ["a", "b"]),
        ("a&nbsp;-&gt;&#32;b &amp; c<!-- x -->", ["a -> b & c"]),
        ("<blockquote>a</blockquote>b<blockquote>c<br>d</blockquote>", ["> a", "b", "> c", "> d"]),
        ('a<div class="ydp1yahoo_quoted">b</div>', ["a", "> b"]),
        ('a<div name="quote">b</div>', ["a", "> b"]),
        ('a<div id="x_divRplyFwdMsg">Kutoka</div>b', ["a"]),
        ('<blockquote style="margin:0 0 0 40px;border:none">indented</blockquote>', ["indented"]),
        ("<html><body>a</body></html><html><body>b</body></html>", ["a", "b"]),
        ('<?xml version="1.0" encoding="koi8-r"?><meta charset="koi8-r"><p>é', ["é"]),
        ("<div>" * 500 + "deep", ["deep"]),
    ],
)
def test_html_is_read_as_text(html, lines):
    assert list(read(part(html, "text/html; charset=utf-8")).texts[0]) == lines


def test_html_may_declare_its_own_charset():
    assert html_text('<meta charset="koi8-r">ход'.encode("koi8-r")) == ["ход"]


def nested(depth):
    raw = part("deep")
    for level in range(depth):
        raw = multi("mixed", raw, boundary=f"b{level}")
    return raw


PHOTO = base64.encodebytes(bytes(range(256)) * 30_000)
AT_A_LIMIT = {
    "parts": (limits.PARTS, lambda n: multi("mixed", *[part("a")] * n)),
    "levels of parts": (limits.NESTING, nested),
    "lines.": (limits.LINES, lambda n: part("a\n\n" * n)),
    "old mail": (limits.LINES_WITH_QUOTES, lambda n: part(">\n" * n)),
    "one line": (limits.LINE_LENGTH, lambda n: part("a" * n)),
    "bytes of text": (limits.TEXT_BYTES, lambda n: part(b"a\n-- \n".ljust(n, b"b"))),
    "nested HTML": (limits.HTML_NESTING, lambda n: part("<div>" * n + "a", "text/html")),
    "HTML tags": (limits.HTML_TAGS, lambda n: part("<img>" * n + "a", "text/html")),
    "headers": (limits.HEADER_BYTES, lambda n: b"A: ".ljust(n - 2, b"a") + b"\n\nbody"),
}


@pytest.mark.parametrize("what", AT_A_LIMIT)
def test_a_mail_at_a_limit_is_read_and_one_past_it_is_refused_by_name(what):
    limit, build = AT_A_LIMIT[what]
    assert read(build(limit)).refusal is None
    mail = read(b"From: ann@example.org\r\n" + build(limit + 1))
    assert what in mail.refusal
    assert f"{limit:,}" in mail.refusal
    assert (mail.sender, mail.texts) == ("ann@example.org", ())


def test_a_mail_past_the_size_limit_is_refused():
    assert "35,000,000 bytes" in read(part(b"a" * limits.MAIL_BYTES)).refusal


def test_a_photo_costs_nothing_whether_attached_or_embedded():
    photo = part(PHOTO, "image/jpeg", "Content-Transfer-Encoding: base64")
    assert read(multi("mixed", part("a"), photo)).texts == (("a",),)
    assert html_text(b'a<img src="data:image/jpeg;base64,%b">' % PHOTO) == ["a"]


def test_the_limit_on_lines_is_for_all_copies_and_the_first_is_still_read():
    half = limits.LINES // 2
    assert len(both("a\n" * half, "b<br>" * half).texts) == 2
    mail = both("a\n" * half, "b<br>" * (half + 1))
    assert (mail.refusal, mail.texts) == (None, (("a",) * half,))


def test_an_unreadable_html_copy_does_not_cost_the_plain_one():
    mail = both("a", "<div>" * 5_000)
    assert (mail.refusal, mail.texts) == (None, (("a",),))


@pytest.mark.parametrize(
    "raw", [b"", part(""), part("<p> </p>", "text/html"), part("x", "image/png"), bytes(range(256))]
)
def test_a_mail_without_text_is_refused(raw):
    assert "no text" in read(raw).refusal


def test_an_encrypted_mail_is_refused_as_such():
    mail = read(multi("encrypted", part("Version: 1", "application/pgp-encrypted")))
    assert "encrypted" in mail.refusal
