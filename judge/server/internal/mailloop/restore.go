package mailloop

import (
	"context"
	"errors"

	"cthulhoid/judge/server/internal/service"
	"cthulhoid/mail"
)

// restore catches up with the mailbox if the database is a backup that has been put in place.
func (r *reader) restore(ctx context.Context) error {
	restore, err := r.service.Restoring()
	if err != nil || restore == nil {
		return err
	}
	// Once members are being told, the past has been replayed.
	if restore.Told == "" {
		handled, err := r.inbox.ListHandled(ctx, restore.Since)
		if err != nil {
			return err
		}
		if err := r.readAgain(ctx, handled, r.service.Replay); err != nil {
			return err
		}
		waiting, err := r.inbox.List(ctx)
		if err != nil {
			return err
		}
		if err := r.readAgain(ctx, waiting, r.service.ReplayAnswered); err != nil {
			return err
		}
	}
	if err := r.service.Resume(); err != nil {
		return err
	}
	defer r.wakeSender.raise()
	return r.service.FinishRestore()
}

func (r *reader) readAgain(ctx context.Context, listed []mail.Arrival, replay func(context.Context, mail.Arrival, service.Voucher) error) error {
	for len(listed) > 0 {
		arrivals, err := r.insist(ctx, listed[:min(len(listed), batchSize)])
		if err != nil {
			return err
		}
		for _, a := range arrivals {
			if err := replay(ctx, a, r.box.Vouch); err != nil {
				return err
			}
		}
		listed = listed[max(len(arrivals), 1):]
	}
	return nil
}

// insist is Download, tried often enough that a message that the server cannot produce is passed over.
func (r *reader) insist(ctx context.Context, listed []mail.Arrival) (arrivals []mail.Arrival, err error) {
	const tries = 6
	for try := range tries {
		arrivals, err = r.inbox.Download(ctx, listed)
		if err == nil && len(arrivals) == 0 && try == 0 {
			return nil, errors.New("the mailbox changed while it was being read again")
		}
		if err == nil || ctx.Err() != nil {
			break
		}
	}
	return arrivals, err
}
