package campaign

import (
	"time"

	"cthulhoid/judge/server/internal/hosted"
)

func (k *campaign) Restored(c *hosted.Call, backup time.Time) error {
	if k.Closed {
		return nil
	}
	n := k.news(c, nil)
	n.announce("%s", hosted.RestoredNews(backup))
	return n.send()
}

func (k *campaign) SetBack(c *hosted.Call, by time.Duration) error {
	for i := range k.Calls {
		called := &k.Calls[i]
		called.Due = called.Due.Add(-by)
		if called.Asked.After(c.Now) {
			called.Asked = c.Now
		}
	}
	return nil
}
