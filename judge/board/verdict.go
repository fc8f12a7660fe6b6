package board

// Verdict says what came of an order, and why.
type Verdict string

// Orders that worked.
const (
	Held      Verdict = "held"
	Moved     Verdict = "moved" // a retreat too
	Supported Verdict = "supported"
	Convoyed  Verdict = "convoyed"
	Changed   Verdict = "changed"
	Built     Verdict = "built"
	Disbanded Verdict = "disbanded" // a removal too
	Waived    Verdict = "waived"
	Permitted Verdict = "permitted"
)

// Orders that failed.
const (
	Bounced     Verdict = "bounced"     // stood off by another move into the province
	Repelled    Verdict = "repelled"    // no stronger than what stayed there
	Opposed     Verdict = "opposed"     // did not win a head-to-head battle
	OwnUnit     Verdict = "own unit"    // a power does not dislodge its own unit
	NoRoute     Verdict = "no route"    // no chain of fleets was ordered to carry it
	Disrupted   Verdict = "disrupted"   // a fleet of the convoy was dislodged
	Paradox     Verdict = "paradox"     // Szykman's rule held the convoy, or R9.5 cut the support
	Barred      Verdict = "barred"      // at a canal, for want of a permit (R6.2)
	Blocked     Verdict = "blocked"     // a unit stood in the province flown over (R10.2), or where it was to be built
	Cursed      Verdict = "cursed"      // by the Dread Curse of Azathoth
	Cut         Verdict = "cut"         // the supporter was attacked or dislodged
	Void        Verdict = "void"        // no unit had the order that was supported or convoyed
	Unneeded    Verdict = "unneeded"    // the unit that was to be convoyed went overland
	Ambiguous   Verdict = "ambiguous"   // the support fitted units of several other powers (R7.6)
	Interrupted Verdict = "interrupted" // an attack stopped the change (R12.1)
	Clashed     Verdict = "clashed"     // another unit retreated to the same province
)

// Untold stands for a verdict that would give away an unseen unit (R11.3).
const Untold Verdict = "untold"

// Failed reports whether the order is known not to have worked.
func (v Verdict) Failed() bool {
	switch v {
	case Held, Moved, Supported, Convoyed, Changed, Built, Disbanded, Waived, Permitted, Untold:
		return false
	}
	return true
}
