package mapcache

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/judge/server/internal/hosted"
	"cthulhoid/mapdata"
	"cthulhoid/orders/typed"
)

// Attached gives the map that SET MAP means, with the name of a file or without. It refuses one that is too costly to draw.
func Attached(files []hosted.File, name string) (*mapdata.Map, error) {
	file, err := mapFile(files, name)
	if err != nil {
		return nil, err
	}
	var e entry
	if isDPjudge(file) {
		e = importEntry(file, files)
	} else {
		e = entryFor(file.Data)
	}
	m, err := e.accept()
	if err != nil {
		return nil, hosted.Refuse("the attached map was not taken:\n%v", err)
	}
	return m, nil
}

func importEntry(top hosted.File, files []hosted.File) entry {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", top.Name)
	for _, f := range files {
		fmt.Fprintf(sum, "%q%x", f.Name, sha256.Sum256(f.Data))
	}
	return cached(key{[sha256.Size]byte(sum.Sum(nil)), true}, func() (*mapdata.Map, error) {
		return mapdata.Import(top.Name, func(name string) ([]byte, error) {
			if i := slices.IndexFunc(files, func(f hosted.File) bool { return unmailed(f.Name) == unmailed(name) }); i >= 0 {
				return files[i].Data, nil
			}
			return nil, fs.ErrNotExist
		})
	})
}

// unmailed is a file's name in lower case, without the .txt that editors and phones add to it.
func unmailed(name string) string { return strings.TrimSuffix(strings.ToLower(name), ".txt") }

func isDPjudge(f hosted.File) bool { return strings.HasSuffix(unmailed(f.Name), ".map") }

// mapFile finds the attachment that SET MAP means, among the files that it includes, and the logos and signatures that mail programs add.
func mapFile(files []hosted.File, name string) (hosted.File, error) {
	included := includedMaps(files)
	for _, fits := range []func(hosted.File) bool{
		func(f hosted.File) bool {
			return name != "" && slices.Contains([]string{unmailed(name), name + ".map", name + ".toml"}, unmailed(f.Name))
		},
		func(f hosted.File) bool { return strings.Contains(strings.ToLower(f.Name), ".toml") },
		func(f hosted.File) bool { return isDPjudge(f) && !included[unmailed(f.Name)] },
		func(f hosted.File) bool {
			return !strings.HasPrefix(f.Type, "image/") && !strings.Contains(f.Type, "signature")
		},
	} {
		switch found := slices.DeleteFunc(slices.Clone(files), func(f hosted.File) bool { return !fits(f) }); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return hosted.File{}, hosted.Mistake("several files are attached; write SET MAP and the name of one")
		}
	}
	return hosted.File{}, hosted.Refuse("attach a map file to the message, or name a built-in map: %s", strings.Join(mapdata.BuiltinNames(), ", "))
}

var useLine = regexp.MustCompile(`(?im)^[ \t]*(?:uses?|map)[ \t]+(.*)`)

// includedMaps gives the names, in lower case, of the files that the attached DPjudge maps include.
func includedMaps(files []hosted.File) map[string]bool {
	names := map[string]bool{}
	for _, f := range files {
		if !isDPjudge(f) || len(f.Data) > mapdata.MaxSize {
			continue
		}
		for _, line := range useLine.FindAllStringSubmatch(typed.Decode(f.Data), -1) {
			for name := range strings.FieldsSeq(strings.ToLower(line[1])) {
				names[strings.TrimSuffix(name, ".map")+".map"] = true
			}
		}
	}
	return names
}
