package mailloop

import (
	"context"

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
		arrivals, err := r.inbox.Download(ctx, listed[:min(len(listed), batchSize)])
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
