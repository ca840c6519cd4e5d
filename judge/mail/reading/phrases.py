"""What mail programs write around old mail, in the languages they commonly speak."""

# ruff: noqa: RUF001

import re


def any_of(phrases: str) -> str:
    """A pattern for any one of the comma-separated phrases."""
    return "(?:" + "|".join(" ".join(phrase.split()) for phrase in phrases.split(",")) + ")"


def _subject_prefix(words: str) -> re.Pattern[str]:
    """It may follow a filter's tag, such as [External]."""
    return re.compile(rf"(?:\[[^]:]*+\] ?)*+\[?{any_of(words)} ?(?:\[\d+\])?[:：]", re.I)


# "VS" is left out: it is a forward in Danish and Norwegian, but a reply in Finnish.
FORWARD_PREFIX = _subject_prefix("""
    fwd?, wg, tr, rv, enc, i, doorst, vb, vl, pd, fs, továbbítás, ilt, İlt, πρθ, пересл, 转发, 轉寄,
    転送, 전달, הועבר, إعادة توجيه
""")
REPLY_PREFIX = _subject_prefix("""
    re, aw, sv, vs, antw, odp, r, rif, res, vá, ynt, απ, σχετ, ответ, отв, 回复, 答复, 回覆, 返信,
    회신, 답장, השב, رد
""")

FROM_LABEL = re.compile(
    any_of("""
        from, von, de, da, van, fra, från, frá, od, lähettäjä, feladó, de la, kimden, gönderen,
        от, от кого, отправитель, від, від кого, από, מאת, من, از, 差出人, 送信者, 发件人,
        寄件者, 寄件人, 發件人, 보낸 ?사람, จาก, từ, dari, nuo, no, saatja, šalje, pošiljatelj,
        expéditeur, absender, mittente, remitente, afzender, nadawca, प्रेषक
    """),
    re.IGNORECASE,
)
# Labels that some programs put above the sender's.
EARLIER_LABEL = re.compile(
    any_of("""
        date, sent, subject, to, cc, reply-to, message-id, return-path, datum, gesendet, betreff,
        an, sujet, objet, fecha, asunto, data, oggetto, assunto, onderwerp
    """),
    re.IGNORECASE,
)

_WROTE_LAST = any_of("""
        wrote, writes, a écrit, escribió, escribiu, escreveu, ha scritto, va escriure, a scris,
        geschrieben, geschreven, schrieb, schreef, skrev, skrifaði, kirjoitti, kirjutas, napisał,
        napisała, napisał\\(a\\), napisał\\(-a\\), pisze, napsal, napsal\\(a\\), napísal\\(a\\),
        írta, yazdı, написал, написала, написал\\(а\\), написав, написа, пишет, пише, έγραψε,
        כתב, كتب, menulis, đã viết, rašė, rakstīja, schrieben sie, napisal, napisala, napisao,
        napisao/la, napisao\\(la\\), napisal\\(a\\), написао, написала\\(ла\\), ha escrit,
        idatzi du, ysgrifennodd, scríobh, aliandika, sumulat, نوشت, ने लिखा
    """)
WROTE_AT_END = re.compile(rf"(?:\b{_WROTE_LAST}|写道|寫道|書きました|작성|เขียนว่า) ?:$", re.I)
# With no colon, or with a verb that people use too: these need a date or an address beside them.
# This and DIVIDER are for text in lower case: every line meets them, and to ignore case is slow.
WROTE_LOOSELY = re.compile(
    rf"(?:\b(?:{_WROTE_LAST}|said|says|a dit)|写道|寫道|書きました|작성|のメール)[ .:>-]*+$"
    r"|^(?:posted by|quoting|thus spake|in (?:message|article)|in a message dated) "
)
WROTE = re.compile(rf"\b{_WROTE_LAST}(?!\w)", re.IGNORECASE)
# Languages that put the verb before the name.
WROTE_INSIDE = re.compile(rf"\b{_WROTE_LAST}\b.*:$|^(?:quoting|zitat von|citando) .*:$", re.I)
DATE_OPENER = re.compile(
    any_of("On, At, Le, Am, El, Il, Em, Op, Den, På, W dniu, Dnia, Dne, În, Στις, Vào, Pada") + " "
)

_OLD_MAIL_TITLE = any_of("""
        original (?:message|e-?mail), forwarded (?:message|e-?mail), repl(?:y|ied) message,
        original, (?:previous|earlier|quoted) (?:message|e-?mail),
        forwarded by [^-]+, ursprüngliche nachricht, original-?nachricht,
        weitergeleitete nachricht,
        (?:message|e-?mail|courriel) (?:d.origine|original|transféré|transmis),
        mensaje (?:original|reenviado), messaggio (?:originale|inoltrato),
        mensagem (?:original|encaminhada|reencaminhada),
        (?:oorspronkelijk|origineel|doorgestuurd) bericht, ursprungligt meddelande,
        originalmeddelande, vidarebefordrat meddelande, (?:oprindelig|videresendt) meddelelse,
        (?:opprinnelig|videresendt) melding, (?:alkuperäinen|välitetty) viesti,
        wiadomość (?:oryginalna|przekazana), oryginalna wiadomość,
        (?:původní|přeposlaná) (?:zpráva|e-?mail), eredeti üzenet, mesaj original,
        (?:orijinal|özgün) (?:mesaj|ileti), (?:исходное|пересылаемое|пересланное) сообщение,
        αρχικό μήνυμα, הודעה מקורית, الرسالة الأصلية, 元のメッセージ, オリジナルメッセージ,
        転送メッセージ, 原始邮件, 原始郵件, 转发的?邮件, 回复的原邮件, 원본 (?:메시지|메일),
        전달된 (?:메일|메시지), (?:přeposlaná|preposlaná|pôvodná) (?:zpráva|správa),
        továbbított (?:üzenet|levél), mesaj redirecționat, iletilen (?:mesaj|ileti),
        (?:proslijeđena|izvorna|originalna) poruka, przekazana wiadomość, videresendt besked,
        treść przekazanej wiadomości, переслане повідомлення, προωθημένο μήνυμα, 轉寄的?郵件,
        missatge (?:original|reenviat), pesan (?:asli|terusan), nachricht von [^-]+
    """)
DIVIDER = re.compile(
    rf"(?<![-_=—])[-_=—]{{2,}}+ ?{_OLD_MAIL_TITLE} ?[-_=—]{{2}}"
    + "|^"
    + any_of("""
        begin forwarded message, anfang der weitergeleiteten nachricht,
        début du message (?:réexpédié|transféré), inicio del mensaje reenviado,
        inizio messaggio inoltrato, begin doorgestuurd bericht,
        início da mensagem (?:re)?encaminhada,
        anfang der weitergeleiteten e.mail, vidarebefordrat (?:mejl|brev), videresendt melding,
        start på videresendt besked, välitetty viesti alkaa, początek przekazywanej wiadomości,
        začátek přeposílané zprávy, начало переадресованного сообщения
    """)
    + " ?:$"
    + rf"|^\W*{_OLD_MAIL_TITLE}(?<!original)\W*$"
    + rf"|^[-_=*—]{{2,}}+ ?{_OLD_MAIL_TITLE} (?:from|of|on) .{{1,100}}[-_=*—]{{2}}$"
    + r"|^\W*+_*+ ?(?:reply separator|(?:show|hide) quoted text|quoted text hidden"
    r"|original message (?:below|follows))[\W_]*$"
    + r"|^-{2,} ?(?:forwarded message from|.{1,200} wrote ?-{2,}$)"
)

# What a company's or a virus scanner's server adds to every mail.
BOILERPLATE = re.compile(
    any_of("""
        confidential, intended (?:only |solely )?(?:for the (?:use|named|addr)|recipient),
        disclaimer, privileged, registered (?:in|office|number), virus, consider the environment,
        (?:originated|came|sent) from outside, external (?:e-?mail|sender), often get email from,
        received this (?:e-?mail|message), vertraulich, geschäftsführer, handelsregister,
        confidentiel, confidencial, vertrouwelijk, riservat, unsubscribe, privacy (?:policy|notice),
        (?:for|to) the (?:named )?addressee, information (?:contained )?in this (?:e-?mail|message)
    """),
    re.IGNORECASE,
)

_GET = any_of("""
    get, download, télécharge[rz], obtenir, obtener, obter, baixe, scarica, ottieni, hämta, skaffa,
    hent, hanki, pobierz, uzyskaj, получить
""")
TAGLINE_OPENING = re.compile(
    any_of(f"""
        sent (?:from|with|via|using|on), von meine[mr] .* gesendet, gesendet (?:von|mit),
        (?:diese nachricht wurde|mit) .* gesendet, envoyé (?:de|depuis|avec|à partir),
        enviad[oa] (?:desde|de|do|da|con|com|a partir|via), inviato (?:da|dal|con),
        (?:verstuurd|verzonden) (?:vanaf|vanuit|met|via), skickat från, sendt fra, lähetetty,
        wysłan[eo] z, odesláno z, trimis de pe, отправлено (?:с|из|со), надіслано з, στάλθηκε από,
        נשלח מ\\S*, outlook (?:für|voor|for), {_GET} (?:\\w+ )?(?:outlook|bluemail|typeapp)
    """)
    + r"\b",
    re.IGNORECASE,
)
TAGLINE_ENDING = re.compile(
    any_of("""
        から送信, を入手, 发自我的.*, 從我的.*, 获取 ?outlook.*, 取得 ?.*outlook.*, 보냄,
        gönderildi, küldve
    """)
    + r"\.?$",
    re.IGNORECASE,
)
TAGLINE_PRODUCT = re.compile(
    any_of("""
        iphon, ipad, ipod, android, galaxy, samsung, huawei, xiaomi, xperia, pixel, blackberry,
        outlook (?:for|für|pour|para|per|voor|för|til|dla|для), (?:from|von) outlook,
        版 ?outlook, yahoo, gmail, aol, proton ?mail, tuta, gmx, web\\.de, mail\\.ru, k-9,
        thunderbird, bluemail, typeapp, mailspring, superhuman, windows, smartphone, tablet,
        mobile?\\b, \\b(?:cell ?)?phone, téléphone, teléfono, telefon, móvil, celular, cellulare,
        手机, 手機
    """),
    re.IGNORECASE,
)
