package orders

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The next token always decides which branch of the grammar applies, so the
// order of the branches means nothing and an error is at the first wrong token.
// The commonest come first, for speed.
type (
	sentence struct {
		Power     string        `parser:"(@Power Move?)?"`
		UnitFirst *unitFirst    `parser:"( @@"`
		Setup     *setupPhrase  `parser:"| @@"`
		Spells    []string      `parser:"| Spells @Spell+"`
		Permit    *permitPhrase `parser:"| Permit @@"`
		Waive     *waivePhrase  `parser:"| @@"`
		Build     *buildPhrase  `parser:"| Build Move? @@"`
		Disband   *unitPhrase   `parser:"| Disband Move? @@"`
		Hold      *unitPhrase   `parser:"| Hold @@"`
		Move      *movePhrase   `parser:"| Move @@"`
		Change    *changeFirst  `parser:"| Change @@ )"`
	}
	setupPhrase struct {
		Rank  int          `parser:"Setup @(Count | Number)? Move?"`
		Power string       `parser:"(@Power Move?)?"`
		Units []unitPhrase `parser:"@@+"`
	}
	permitPhrase struct {
		Power      string `parser:"  @Power"`
		Canal      string `parser:"  @Canal"`
		CanalFirst string `parser:"| @Canal"`
		PowerLast  string `parser:"  @Power"`
	}
	waivePhrase struct {
		Count *int `parser:"Waive @Count? Build?"`
	}
	buildPhrase struct {
		Waived bool        `parser:"  @Waive"`
		Unit   *unitPhrase `parser:"| @@"`
	}
	movePhrase struct {
		Unit  unitPhrase  `parser:"@@"`
		Route routePhrase `parser:"Move @@"`
	}
	unitFirst struct {
		Unit    unitPhrase     `parser:"@@"`
		Move    *arrowPhrase   `parser:"( Move @@"`
		Support *supportPhrase `parser:"| Support @@"`
		Hold    bool           `parser:"| @Hold"`
		Convoy  *convoyPhrase  `parser:"| Convoy @@"`
		Cast    *castPhrase    `parser:"| Cast @@"`
		Carried *routePhrase   `parser:"| (Convoyed | Via Convoy Move) @@"`
		Change  *changePhrase  `parser:"| @@"`
		Build   bool           `parser:"| @Build"`
		Disband bool           `parser:"| @Disband"`
		Others  []unitPhrase   `parser:"| @@+ )"`
	}
	arrowPhrase struct {
		Route   *routePhrase `parser:"  @@"`
		Form    *formPhrase  `parser:"| @@"`
		Disband bool         `parser:"| @Disband"`
	}
	routePhrase struct {
		Steps   []placePhrase `parser:"@@ (Move @@)*"`
		Via     *viaPhrase    `parser:"( @@"`
		Carried bool          `parser:"| @Convoyed )?"`
	}
	viaPhrase struct {
		Convoy bool          `parser:"Via @Convoy? Via?"`
		Places []placePhrase `parser:"(@@ Move?)*"`
	}
	supportPhrase struct {
		Power string       `parser:"@Power?"`
		Unit  unitPhrase   `parser:"@@"`
		Route *routePhrase `parser:"(Move @@ | Hold)?"`
	}
	convoyPhrase struct {
		Power string     `parser:"@Power?"`
		Move  movePhrase `parser:"@@"`
	}
	changePhrase struct {
		Form *formPhrase `parser:"Change @@?"`
	}
	changeFirst struct {
		Unit unitPhrase  `parser:"@@"`
		Form *formPhrase `parser:"(Move @@)?"`
	}
	formPhrase struct {
		Kind     string `parser:"@Kind"`
		Province string `parser:"@Province?"`
		Coast    string `parser:"@Coast?"`
	}
	castPhrase struct {
		Spell  string       `parser:"@Spell Move?"`
		Victim string       `parser:"@Power? Kind?"`
		First  *placePhrase `parser:"( @@"`
		Second *placePhrase `parser:"  (Move @@ | @@)? )?"`
	}
	unitPhrase struct {
		Kind       string      `parser:"@Kind?"`
		Number     *int        `parser:"@(Number | Count)?"`
		At         placePhrase `parser:"@@"`
		LateNumber *int        `parser:"@Number?"`
	}
	placePhrase struct {
		Name  string `parser:"@Province"`
		Coast string `parser:"@Coast?"`
	}
)

var parser = sync.OnceValue(func() *participle.Parser[sentence] {
	return participle.MustBuild[sentence](participle.Lexer(symbols{}), participle.UseLookahead(0))
})

// symbols names the token classes for the grammar's tags.
type symbols struct{}

func (symbols) Symbols() map[string]lexer.TokenType {
	types := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for name, c := range map[string]class{
		"Province": tProvince, "Coast": tCoast, "Kind": tKind, "Number": tNumber, "Count": tCount, "Power": tPower,
		"Spell": tSpell, "Canal": tCanal, "Via": tVia, "Hold": tHold, "Move": tMove, "Support": tSupport,
		"Convoy": tConvoy, "Convoyed": tConvoyed, "Change": tChange, "Cast": tCast, "Permit": tPermit,
		"Build": tBuild, "Disband": tDisband, "Waive": tWaive, "Setup": tSetup, "Spells": tSpells,
	} {
		types[name] = lexer.TokenType(c)
	}
	return types
}

func (symbols) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.New("tokens depend on a map's names, so they come from a Reader")
}

// feed hands tokens to the parser, each with its index as its position.
type feed struct {
	tokens []token
	next   int
}

func (f *feed) Next() (lexer.Token, error) {
	position := lexer.Position{Offset: f.next}
	if f.next == len(f.tokens) {
		return lexer.EOFToken(position), nil
	}
	t := f.tokens[f.next]
	f.next++
	return lexer.Token{Type: lexer.TokenType(t.class), Value: t.value, Pos: position}, nil
}

// stuck is the index of the token at which the grammar could go no further.
type stuck int

func (stuck) Error() string { return "not an order" }

func parseTokens(tokens []token) (*sentence, error) {
	peeker, err := lexer.Upgrade(&feed{tokens: tokens})
	if err != nil {
		return nil, err
	}
	s, err := parser().ParseFromLexer(peeker)
	if failure, ok := errors.AsType[participle.Error](err); ok {
		return nil, stuck(min(failure.Position().Offset, len(tokens)))
	}
	return s, err
}
