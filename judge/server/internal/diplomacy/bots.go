package diplomacy

import (
	"encoding/json"
	"fmt"
	"strconv"

	"cthulhoid/judge"
	"cthulhoid/judge/board"
	"cthulhoid/judge/internal/bot"
	"cthulhoid/judge/server/internal/hosted"
)

// botSeries is followed by the count of turns played. Each record stays as it was when
// its phase was played, so a rollback restores the bots' memories with the count.
const botSeries = "bots/"

// What bots cost, in the steps of a hosted.Budget.
const (
	answerSteps   = 100_000
	botOrderSteps = 30_000
)

// bots keeps what the bots of a game remember.
type bots struct {
	call    *hosted.Call
	state   *state
	members *members
}

func (a *archive) bots() bots { return bots{a.call, a.state, a.members} }

type storedBots struct {
	Version  int          `json:"version"`
	Memories bot.Memories `json:"memories"`
}

func (b bots) key() string { return botSeries + strconv.Itoa(b.state.Turns) }

// recall gives the memory of each bot that has a seat in the phase in hand.
func (b bots) recall() (bot.Memories, error) {
	var stored storedBots
	if data := b.call.Records.Get(b.key()); data != nil {
		if err := json.Unmarshal(data, &stored); err != nil {
			return nil, fmt.Errorf("read %s: %w", b.key(), err)
		}
	}
	if stored.Version > bot.MemoryVersion {
		return nil, fmt.Errorf("%s has version %d, and this release reads up to %d", b.key(), stored.Version, bot.MemoryVersion)
	}
	seated := bot.Memories{}
	for _, power := range b.members.powersWhere(func(s *seat) bool { return s.Bot }) {
		memory, known := stored.Memories[power]
		if !known {
			memory = bot.NewMemory(power, stored.Memories)
		}
		seated[power] = memory
	}
	return seated, nil
}

func (b bots) keep(memories bot.Memories) error {
	if len(memories) == 0 && b.call.Records.Get(b.key()) == nil {
		return nil
	}
	data, err := json.Marshal(storedBots{bot.MemoryVersion, memories})
	if err != nil {
		return fmt.Errorf("store %s: %w", b.key(), err)
	}
	b.call.Records.Put(b.key(), data)
	return nil
}

// observe gives the memories after a turn, of which bots are told only what an observer is.
func observe(memories bot.Memories, turn *judge.Turn) bot.Memories {
	if len(memories) == 0 {
		return nil
	}
	return memories.Observe(turn.Before().ViewFor(board.Observer), turn.ReportFor(board.Observer))
}
