package table

const maxCount = 1_000_000_000

func (s *Settings) fields() []field {
	return []field{
		plain("speed", &s.Speed), plain("luck", &s.Luck).written(), number("critical", &s.Critical, 1, 5),
		plain("trading", &s.Trading).written(), number("sanity_boxes", &s.SanityBoxes, 1, 9), number("wound_boxes", &s.WoundBoxes, 3, 30),
		plain("secret_sheets", &s.SecretSheets), plain("strict", &s.Strict),
	}
}

func (s *Sheet) fields() []field {
	return []field{
		plain("kind", (*string)(&s.Kind)), plain("ticks", &s.Ticks), plain("notes", &s.Notes), plain("stance", &s.Stance),
		plain("san_loss", &s.SanLoss), plain("db", &s.DB), plain("injuries", &s.Injuries), plain("episodes", &s.Episodes),
		plain("treated", &s.Treated), plain("pushable", &s.Pushable),
	}
}

func (w *Weapon) fields() []field {
	ammo := number("ammo", &w.Ammo, 0, MaxSkill)
	ammo.always = w.Loads
	return []field{
		plain("skill", &w.Skill), plain("damage", &w.Damage), plain("db", &w.DB), plain("impale", &w.Impale),
		plain("blunt", &w.Blunt), number("range", &w.Range, 0, MaxRange), plain("ranges", &w.Ranges), number("jam", &w.Jam, 0, 100), ammo,
	}
}

func (f *Fight) fields() []field {
	return []field{number("round", &f.Round, 1, maxCount), number("turn", &f.Turn, 0, MaxSheets), plain("opening", &f.Opening)}
}

func (f *Fighter) fields() []field {
	return []field{plain("name", &f.Name), number("score", &f.Score, 0, 2*MaxSkill), number("defences", &f.Defences, 0, maxCount)}
}

func (c *Chase) fields() []field {
	return []field{number("round", &c.Round, 1, maxCount), number("turn", &c.Turn, 0, MaxSheets)}
}

func (r *Runner) fields() []field {
	return []field{
		plain("name", &r.Name), plain("quarry", &r.Quarry), plain("vehicle", &r.Vehicle), plain("driving", &r.Driving),
		number("mov", &r.MOV, -maxCount, maxCount), number("location", &r.Location, -maxCount, maxCount).written(),
		number("left", &r.Left, -maxCount, maxCount), number("speed", &r.Speed, 0, 5), number("ahead", &r.Ahead, 0, 5),
	}
}

func (o *Obstacle) fields() []field {
	return []field{
		number("location", &o.Location, 1, maxCount), plain("barrier", &o.Barrier), plain("difficulty", &o.Difficulty),
		number("hp", &o.HP, 0, MaxSkill), plain("text", &o.Text),
	}
}

// Tree returns the table as its file holds it.
func (t *Table) Tree() Tree {
	tree := write(plain("system", (*string)(&t.System)), number("rolls", &t.Rolls, 0, maxCount), plain("unshared", &t.Unshared))
	tree["settings"] = write(t.Settings.fields()...)
	putSection(tree, "sheets", t.Sheets, func(s *Sheet) any { return s.tree() })
	putSection(tree, "tables", t.Lists, func(rows []string) any { return rows })
	if t.Fight != nil {
		tree["combat"] = withList(write(t.Fight.fields()...), "fighters", t.Fight.Fighters, (*Fighter).fields)
	}
	if t.Chase != nil {
		chase := withList(write(t.Chase.fields()...), "runners", t.Chase.Runners, (*Runner).fields)
		tree["chase"] = withList(chase, "obstacles", t.Chase.Obstacles, (*Obstacle).fields)
	}
	return tree
}

// putSection writes a map under a key, unless it is empty.
func putSection[T any](tree Tree, key string, items map[string]T, value func(T) any) {
	section := Tree{}
	for name, item := range items {
		section[name] = value(item)
		tree[key] = section
	}
}

func withList[T any](tree Tree, key string, items []T, fields func(*T) []field) Tree {
	var list []any
	for i := range items {
		list = append(list, write(fields(&items[i])...))
		tree[key] = list
	}
	return tree
}

func (s *Sheet) tree() Tree {
	tree := write(s.fields()...)
	for name, n := range s.Values {
		tree[name] = n
		if s.System.Trait(name).Class == Flag {
			tree[name] = n > 0
		}
	}
	putSection(tree, "weapons", s.Weapons, func(w Weapon) any { return write(w.fields()...) })
	return tree
}
