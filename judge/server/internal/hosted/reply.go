package hosted

// A Result is the value of the X-Cthulhoid-Result header.
type Result string

// The results of a message.
const (
	OK      Result = "ok"
	Errors  Result = "errors"
	Refused Result = "refused" // nothing was done
)

// A Reply is a table's share of the one answer to a message. The service lays
// it out in the order of the fields, and wraps all but the Parts.
type Reply struct {
	// Subject, Phase and Note are as in a Letter, and optional.
	Subject, Phase, Note string
	// Verdict opens the reply: all orders in, or what is missing.
	Verdict string
	// Understood has each good line, as the judge read it.
	Understood []string
	Warnings   []string
	Faults     []Fault
	// Parts are what was asked for: a listing, a map, a page of help.
	Parts []Body
	// Changed says that something was done even if no line was understood.
	Changed bool
	// TextOnly drops the HTML of every part, for a reader who wants none.
	TextOnly bool
}

// A Fault is a line that was not carried out. A zero Line blames the whole message.
type Fault struct {
	Line Line
	// Cause says what is wrong and suggests a fix.
	Cause string
}

// Accept records a line that was carried out, as it was understood.
func (r *Reply) Accept(understood string) { r.Understood = append(r.Understood, understood) }

// Warn records something that is allowed but probably not meant.
func (r *Reply) Warn(warning string) { r.Warnings = append(r.Warnings, warning) }

// Fail records a line that was not carried out.
func (r *Reply) Fail(line Line, cause string) { r.Faults = append(r.Faults, Fault{line, cause}) }

// Show adds something that was asked for.
func (r *Reply) Show(part Body) { r.Parts = append(r.Parts, part) }

// Result is OK with no fault, Refused with nothing but faults, and else Errors.
func (r *Reply) Result() Result {
	switch {
	case len(r.Faults) == 0:
		return OK
	case r.Changed || len(r.Understood) > 0 || len(r.Parts) > 0:
		return Errors
	default:
		return Refused
	}
}
