package service

// A Point names a place between two steps, where a test may crash the judge or fail the step.
type Point string

// The failure points, in the order in which a message meets them.
const (
	Fetched   Point = "fetched"   // out of the mailbox, and nothing done
	Prepared  Point = "prepared"  // read, and its passwords hashed
	Handled   Point = "handled"   // carried out, but not committed
	Committed Point = "committed" // on disk, but not marked in the mailbox
	Marked    Point = "marked"
	Ticked    Point = "ticked"   // a deadline is played, but not committed
	Composed  Point = "composed" // a mail is made, but not sent
	Sent      Point = "sent"     // the server has it, but so has the outbox
	Settled   Point = "settled"
)

// Trip passes a failure point.
func (s *Service) Trip(at Point) error {
	if s.options.Trip == nil {
		return nil
	}
	return s.options.Trip(at)
}
