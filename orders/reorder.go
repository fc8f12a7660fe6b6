package orders

import "slices"

// reorder puts the words of an order in the sequence that the grammar takes.
func reorder(piece []token) []token {
	for _, step := range []func([]token) []token{actorFirst, coastLast, kindFirst, originFirst, overflightInLine} {
		piece = step(piece)
	}
	return piece
}

// actorFirst turns "Support A Par with A Mar".
func actorFirst(piece []token) []token {
	if with := index(piece, tWith); with > 0 && piece[0].class.isVerb() && onlyUnits(piece[with+1:]) {
		return slices.Concat(piece[with+1:], piece[:with])
	}
	return piece
}

// coastLast turns "the north coast of Spain".
func coastLast(piece []token) []token {
	for i := range piece {
		if piece[i].class == tCoast && classAt(piece, i-1) != tProvince && classAt(piece, i+1) == tProvince {
			piece[i], piece[i+1] = piece[i+1], piece[i]
		}
	}
	return piece
}

// kindFirst turns "Brest fleet to Mid" and "Build Bre (F)".
func kindFirst(piece []token) []token {
	at := index(piece, tProvince)
	kind := at + 1
	if classAt(piece, kind) == tCoast {
		kind++
	}
	after := classAt(piece, kind+1)
	if at < 0 || index(piece, tKind) != kind || piece[kind].value == "B" || after != 0 && !after.isVerb() {
		return piece
	}
	return slices.Concat(piece[:at], piece[kind:kind+1], piece[at:kind], piece[kind+1:])
}

// originFirst turns "support move to Burgundy from Paris".
func originFirst(piece []token) []token {
	move := index(piece, tMove)
	from := slices.IndexFunc(piece, func(t token) bool { return t.origin })
	if helps := classAt(piece, move-1); move < 0 || from < move+2 || move > 0 && helps != tSupport && helps != tConvoy || !onlyUnits(piece[from:]) {
		return piece
	}
	return slices.Concat(piece[:move], piece[from:], piece[move:from])
}

// overflightInLine makes "flies over Him to Tib" into "flies Him to Tib".
func overflightInLine(piece []token) []token {
	via := index(piece, tVia)
	if via < 1 || classAt(piece, via+1) != tProvince || classAt(piece, via+2) != tMove {
		return piece
	}
	switch {
	case piece[via-1].class == tMove:
		return slices.Concat(piece[:via], piece[via+1:])
	case !has(piece[:via], tMove):
		piece[via].class = tMove
	}
	return piece
}
