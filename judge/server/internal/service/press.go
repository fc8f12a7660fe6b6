package service

import (
	"errors"
	"fmt"
	"slices"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/judge/server/internal/prose"
)

func (v *visit) answersPress() bool {
	first := slices.IndexFunc(v.steps, isWritten)
	if v.context.Kind != hosted.KindPress || first < 0 {
		return false
	}
	return v.steps[first].verb != verbSignOn || v.isProse(v.steps[first])
}

// pressBack treats the whole message as an answer to the press that it replies to.
func (v *visit) pressBack() error {
	proof := slices.IndexFunc(v.steps, v.signsOnToThread)
	err := v.sitToAnswer(proof)
	if cause := refusal(""); errors.As(err, &cause) {
		v.fail(hosted.Line{}, string(cause))
		return nil
	} else if err != nil {
		return err
	}
	v.seat.message.PressBack = true
	for i, s := range freeText(v.in.lines) {
		if proof < 0 || i != proof && readStep(s.line).verb != verbSignOff {
			v.seat.message.Lines = append(v.seat.message.Lines, v.cleanLine(s))
		}
	}
	return v.leaveSeat()
}

func (v *visit) signsOnToThread(s step) bool {
	if s.verb != verbSignOn || !s.wellFormed() {
		return false
	}
	name, _ := v.resolve(s.name())
	return name == v.context.Table
}

// sitToAnswer signs on the writer of an answer, by the SIGNON at proof if there is one.
func (v *visit) sitToAnswer(proof int) error {
	switch {
	case v.context.To != v.in.from:
	case proof >= 0 && slices.ContainsFunc(v.steps[proof+1:], looksLikeCommand):
		return refuse("this reply to press was neither sent nor read for orders, since it could be meant as either. " +
			"To give orders, make SIGNON its first line; to answer the press, make SIGNON its last")
	case proof >= 0:
		return v.signOn(v.steps[proof])
	default:
		if err := v.implySeat(); err != nil || v.seat != nil {
			return err
		}
	}
	return refusal("a reply to press goes back to its sender, but I could not tell that this one is from you, so it was not sent. " +
		fmt.Sprintf("Reply to the press again, with \"SIGNON %s password\" as your last line", v.context.Table))
}

func looksLikeCommand(s step) bool {
	return s.verb != verbSignOff && (prose.IsCommand(s.line.Text) || isOrder(s.line.Text))
}
