package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"os"
)

// bbolt trusts its pages: a branch that points at itself is followed until
// memory runs out, and a wrong count hides records. So the pages are walked here first.

// The layout of a page, from bbolt's internal/common.
const (
	headerSize, elementSize, bucketSize = 16, 16, 16
	branchPage, leafPage, freelistPage  = 0x01, 0x02, 0x10
	longFreelist                        = 0xffff // as a count, says that the true one follows
	deepestTree                         = 64
)

var native = binary.NativeEndian

// A header is one of bbolt's two meta pages.
type header struct {
	Magic, Version, PageSize, Flags                 uint32
	Root, Sequence, Freelist, Pages, Commit, Digest uint64
}

// readHeader gives the newer header, if both are sound. With one of them
// spoilt, bbolt would quietly use the other, and might lose the last commit.
func readHeader(file *os.File) (newer header, err error) {
	info, err := file.Stat()
	if err != nil {
		return newer, err
	}
	for range 2 {
		var h header
		raw := make([]byte, binary.Size(h))
		if _, err := file.ReadAt(raw, int64(newer.PageSize)+headerSize); err != nil {
			return h, fmt.Errorf("%w: the file is cut short", ErrDamaged)
		}
		digest := fnv.New64a()
		digest.Write(raw[:len(raw)-8])
		if _, err := binary.Decode(raw, native, &h); err != nil || digest.Sum64() != h.Digest {
			return h, fmt.Errorf("%w: its header is wrong", ErrDamaged)
		}
		if uint64(info.Size()) < uint64(h.PageSize)*h.Pages {
			return h, fmt.Errorf("%w: the file is cut short", ErrDamaged)
		}
		if h.Commit >= newer.Commit {
			newer = h
		}
	}
	return newer, nil
}

// A pageWalk visits each page once at most.
type pageWalk struct {
	header
	file    *os.File
	claimed []bool
	// skim leaves the buckets' leaves unread, since they are nearly all of the file.
	skim bool
}

// checkPages makes sure that the pages form trees. Nothing may be writing to the file.
func checkPages(path string, readUpTo int64) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	h, err := readHeader(file)
	if err != nil {
		return err
	}
	w := pageWalk{header: h, file: file, claimed: make([]bool, h.Pages), skim: int64(h.PageSize)*int64(h.Pages) > readUpTo}
	if err := w.freelist(); err != nil {
		return err
	}
	return w.node(&tree{ofBuckets: true}, h.Root, nil, 1)
}

func badPage(id uint64, fault string) error {
	return fmt.Errorf("%w: page %d %s", ErrDamaged, id, fault)
}

func (w *pageWalk) claim(id uint64) error {
	switch {
	case id < 2 || id >= w.Pages:
		return badPage(id, "is outside the file")
	case w.claimed[id]:
		return badPage(id, "is used twice")
	}
	w.claimed[id] = true
	return nil
}

// read claims a page and those that it overflows into, and gives them all.
func (w *pageWalk) read(id uint64) ([]byte, error) {
	if err := w.claim(id); err != nil {
		return nil, err
	}
	page, at := make([]byte, w.PageSize), int64(id)*int64(w.PageSize)
	if _, err := w.file.ReadAt(page, at); err != nil {
		return nil, err
	}
	if native.Uint64(page) != id {
		return nil, badPage(id, "has another's number")
	}
	overflow := uint64(native.Uint32(page[12:]))
	if overflow == 0 {
		return page, nil
	}
	for i := range overflow {
		if err := w.claim(id + 1 + i); err != nil {
			return nil, err
		}
	}
	page = make([]byte, (1+overflow)*uint64(w.PageSize))
	_, err := w.file.ReadAt(page, at)
	return page, err
}

func (w *pageWalk) freelist() error {
	if w.Freelist == 1<<64-1 {
		return nil // bbolt's own tools may write none
	}
	page, err := w.read(w.Freelist)
	if err != nil {
		return err
	}
	count, ids := uint64(native.Uint16(page[10:])), page[headerSize:]
	if count == longFreelist {
		count, ids = native.Uint64(ids), ids[8:]
	}
	if native.Uint16(page[8:]) != freelistPage || count > uint64(len(ids)/8) {
		return badPage(w.Freelist, "is not a list of free pages")
	}
	for i := range count {
		if err := w.claim(native.Uint64(ids[8*i:])); err != nil {
			return err
		}
	}
	return nil
}

// A tree is the pages of one bucket, or of the list of buckets.
type tree struct {
	ofBuckets bool
	leafDepth int // 0 until a leaf is met
}

// node checks a page and all below it. Its parent knows it by its first key.
func (w *pageWalk) node(t *tree, id uint64, first []byte, depth int) error {
	if w.skim && !t.ofBuckets && depth == t.leafDepth {
		return w.claim(id)
	}
	page, err := w.read(id)
	if err != nil {
		return err
	}
	elements, leaf, _ := parsePage(page, t.ofBuckets)
	switch {
	case len(elements) == 0 || depth > deepestTree:
		return badPage(id, "has a wrong kind, count or layout")
	case first != nil && !bytes.Equal(first, elements[0].key):
		return badPage(id, "does not start where its parent says")
	case leaf:
		t.leafDepth = depth
	}
	for _, e := range elements {
		switch {
		case !leaf:
			err = w.node(t, e.child, e.key, depth+1)
		case t.ofBuckets:
			err = w.bucket(e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bucket checks a bucket's tree. A small bucket has none, and its one leaf lies within its parent's.
func (w *pageWalk) bucket(e element) error {
	if len(e.value) == bucketSize && native.Uint64(e.value) != 0 {
		return w.node(&tree{}, native.Uint64(e.value), nil, 1)
	}
	if len(e.value) >= bucketSize+headerSize && native.Uint64(e.value) == 0 {
		if _, leaf, end := parsePage(e.value[bucketSize:], false); leaf && bucketSize+end == len(e.value) {
			return nil
		}
	}
	return fmt.Errorf("%w: the bucket %q has a wrong count or layout", ErrDamaged, e.key)
}

type element struct {
	key, value []byte
	child      uint64
}

// parsePage gives a page's elements and where they end, or nothing if it is
// malformed. bbolt leaves no gaps, so any change to a count or a size shows.
func parsePage(page []byte, ofBuckets bool) (elements []element, leaf bool, end int) {
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	leaf, end = kind == leafPage, headerSize+count*elementSize
	if !leaf && kind != branchPage || end > len(page) {
		return nil, false, 0
	}
	var wantFlags uint32
	if ofBuckets {
		wantFlags = 1
	}
	for i := range count {
		at := headerSize + i*elementSize
		field := func(n int) int64 { return int64(native.Uint32(page[at+4*n:])) }
		flags, offset, keySize, valueSize := int64(wantFlags), field(0), field(1), int64(0)
		if leaf {
			flags, offset, keySize, valueSize = field(0), field(1), field(2), field(3)
		}
		if flags != int64(wantFlags) || offset != int64(end-at) || keySize+valueSize > int64(len(page)-end) {
			return nil, false, 0
		}
		value := end + int(keySize)
		elements = append(elements, element{page[end:value], page[value:][:valueSize], native.Uint64(page[at+8:])})
		end = value + int(valueSize)
	}
	return elements, leaf, end
}
