package campaign

import (
	"encoding/json"
	"fmt"

	"cthulhoid/judge/server/internal/hosted"
)

func loadRecord[T any](c *hosted.Call, kind string, n int) (record T, err error) {
	data := c.Records.Get(fmt.Sprintf("%s/%d", kind, n))
	if data == nil {
		return record, fmt.Errorf("%s %d is missing from the store", kind, n)
	}
	if err := json.Unmarshal(data, &record); err != nil {
		return record, fmt.Errorf("read %s %d: %w", kind, n, err)
	}
	return record, nil
}

func storeRecord(c *hosted.Call, kind string, n int, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("store %s %d: %w", kind, n, err)
	}
	c.Records.Put(fmt.Sprintf("%s/%d", kind, n), data)
	return nil
}
