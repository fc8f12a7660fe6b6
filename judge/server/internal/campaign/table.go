package campaign

import "cthulhoid/judge/server/internal/hosted"

func (k *campaign) Seats() hosted.Seats { return k }

func (k *campaign) Clock() hosted.Clock { return k }

func (k *campaign) History() hosted.History { return k }

func (*campaign) Names() []string { return nil }
