package reply

import "strings"

// The words that mail programs and people use, in lower case. Most quotes are
// also found by their shape, so a language that is missing here still works.
var (
	writingVerbs = phrases(`wrote|writes|quoting|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|
		napisał|pisze|napsal|napísal|írta|a scris|yazdı|escriure|rašė|rakstīja|kirjutas|napisa|skrifaði|menulis|đã viết|
		έγραψε|писал|пишет|написа|пише|כתב|كتب|نوشت|लिखा|เขียน|写道|寫道|書きました|のメール|작성`)

	// dateWords stand around the date and the name in an attribution.
	dateWords = phraseSet(`on|at|am|pm|a|p|m|the|of|by|le|à|um|el|las|il|alle|ore|op|om|den|kl|às|em`)
	notNames  = phraseSet(`i|we|my|orders|moves`)

	fromLabels = phraseSet(`from|von|de|da|van|från|fra|frá|od|lähettäjä|feladó|kimden|gönderen|de la|expéditeur|absender|
		mittente|remitente|nadawca|dari|từ|от|от кого|від|από|מאת|من|از|จาก|प्रेषक|差出人|送信者|发件人|寄件者|寄件人|보낸 사람|보낸사람`)

	otherLabels = phraseSet(`to|cc|sent|date|subject|reply-to|an|gesendet|datum|betreff|à|envoyé|objet|sujet|para|enviado|
		enviado el|enviada|fecha|asunto|assunto|data|a|inviato|oggetto|aan|verzonden|onderwerp|till|til|skickat|sendt|ämne|emne|
		do|wysłano|temat|komu|odesláno|předmět|aihe|tárgy|konu|кому|отправлено|дата|тема|宛先|件名|送信日時|收件人|主题|主旨|发送时间|제목`)

	// A letter that a player heads "From: England" has no such field.
	sentLabels = phraseSet(`sent|gesendet|envoyé|enviado|enviado el|enviada|inviato|verzonden|skickat|sendt|wysłano|odesláno|отправлено`)

	originalTitles = phraseSet(`original message|original|reply message|replied message|original email|original mail|
		ursprüngliche nachricht|original-nachricht|originalnachricht|message d'origine|message d’origine|message original|mail original|
		mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht|origineel bericht|ursprungligt meddelande|
		originalmeddelande|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|wiadomość oryginalna|oryginalna wiadomość|
		původní zpráva|původní e-mail|eredeti üzenet|orijinal mesaj|исходное сообщение|αρχικό μήνυμα|
		原始邮件|原始郵件|回复的原邮件|元のメッセージ|원본 메시지|원본 메일`)

	forwardTitles = phraseSet(`forwarded message|begin forwarded message|weitergeleitete nachricht|
		anfang der weitergeleiteten nachricht|message transféré|début du message transféré|début du message réexpédié|
		mensaje reenviado|inicio del mensaje reenviado|mensagem encaminhada|mensagem reencaminhada|início da mensagem encaminhada|
		messaggio inoltrato|inizio messaggio inoltrato|doorgestuurd bericht|begin doorgestuurd bericht|vidarebefordrat meddelande|
		videresendt meddelelse|videresendt melding|välitetty viesti|wiadomość przekazana dalej|przekazana wiadomość|přeposlaná zpráva|
		továbbított üzenet|iletilen ileti|пересылаемое сообщение|пересланное сообщение|начало переадресованного сообщения|
		转发的邮件|转发邮件|轉寄的郵件|転送メッセージ|転送されたメッセージ|전달된 메시지`)

	farewells = phraseSet(`regards|kind regards|best regards|warm regards|warmest regards|with regards|with kind regards|
		thanks and regards|thanks & regards|rgds|br|best|all the best|all best|best wishes|with best wishes|warmly|cheers|
		thanks|many thanks|thanks again|thank you|with thanks|thx|yours|yours sincerely|yours faithfully|yours truly|sincerely|
		sincerely yours|respectfully|cordially|take care|good luck|bye|ciao|
		gruß|gruss|grüße|viele grüße|liebe grüße|beste grüße|schöne grüße|freundliche grüße|mit freundlichen grüßen|mfg|lg|vg|danke|
		cordialement|bien cordialement|bien à vous|bien à toi|amicalement|amitiés|salutations|merci|à bientôt|
		saludos|un saludo|saludos cordiales|atentamente|un abrazo|gracias|cumprimentos|atenciosamente|abraços|obrigado|obrigada|
		saluti|cordiali saluti|distinti saluti|grazie|groeten|groetjes|met vriendelijke groet|met vriendelijke groeten|
		med vänliga hälsningar|hälsningar|mvh|med venlig hilsen|med vennlig hilsen|hilsen|terveisin|ystävällisin terveisin|
		pozdrawiam|z poważaniem|s pozdravem|üdvözlettel|saygılarımla|с уважением|спасибо|з повагою|με εκτίμηση|
		よろしくお願いします|よろしくお願いいたします|谢谢|此致|감사합니다`)

	sendingWords = phrases(`sent from|sent with|sent via|sent using|get outlook|gesendet|envoyé|obtenir outlook|télécharger outlook|
		enviado|obtener outlook|obter o outlook|inviato|verstuurd|verzonden|skickat|sendt|lähetetty|wysłane|odesláno|gönderildi|
		отправлено|надіслано|发自|從我的|から送信|에서 보냄`)

	products = phrases(`iphone|ipad|android|galaxy|samsung|huawei|xiaomi|pixel|blackberry|outlook|yahoo|proton|gmail|aol|tuta|
		thunderbird|mail for windows|mail für windows|smartphone|my phone|my mobile|mobile device`)

	noticeTitles = phraseSet(`disclaimer|legal disclaimer|legal notice|confidentiality notice|confidentiality|important notice|
		haftungsausschluss|vertraulichkeitshinweis|avertissement|aviso legal|aviso de confidencialidad`)

	legalWords = phrases(`this message|this e-mail|this email|this communication|confidential|privileged|intended|recipient|addressee|
		the sender|in error|attachments|liability|virus|unsubscribe|registered in|registered office|
		diese e-mail|diese nachricht|vertraulich|adressat|absender|ce message|ce courriel|confidentiel|destinataire|expéditeur|
		este mensaje|este correo|esta mensagem|confidencial|destinatario|destinatário|remitente|questo messaggio|riservat|
		dit bericht|vertrouwelijk|geadresseerde`)
)

func phrases(list string) []string {
	split := strings.Split(list, "|")
	for i, phrase := range split {
		split[i] = strings.TrimSpace(phrase)
	}
	return split
}

func phraseSet(list string) map[string]bool {
	set := map[string]bool{}
	for _, phrase := range phrases(list) {
		set[phrase] = true
	}
	return set
}
