package table

const maxCount = 1_000_000_000

func (s *Settings) fields() []field {
	return []field{
		plain("speed", &s.Speed), plain("luck", &s.Luck).written(), number("critical", &s.Critical, 1, 5),
		plain("trading", &s.Trading).written(), number("sanity_boxes", &s.SanityBoxes, 1, 9), number("wound_boxes", &s.WoundBoxes, 3, 30),
	}
}

func (s *Sheet) fields() []field {
	return []field{
		plain("kind", (*string)(&s.Kind)), plain("ticks", &s.Ticks), plain("notes", &s.Notes), plain("stance", &s.Stance),
		plain("san_loss", &s.SanLoss), plain("db", &s.DB), plain("injuries", &s.Injuries), plain("episodes", &s.Episodes),
	}
}

func (w *Weapon) fields() []field {
	ammo := number("ammo", &w.Ammo, 0, MaxSkill)
	ammo.always = w.Loads
	return []field{
		plain("skill", &w.Skill), plain("damage", &w.Damage), plain("db", &w.DB), plain("impale", &w.Impale),
		plain("blunt", &w.Blunt), number("range", &w.Range, 0, MaxRange), number("jam", &w.Jam, 0, 100), ammo,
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
	tree := write(plain("system", (*string)(&t.System)), number("rolls", &t.Rolls, 0, maxCount))
	tree["settings"] = write(t.Settings.fields()...)
	sheets, lists := Tree{}, Tree{}
	for name, s := range t.Sheets {
		sheets[name], tree["sheets"] = s.tree(), sheets
	}
	for name, rows := range t.Lists {
		lists[name], tree["tables"] = rows, lists
	}
	if t.Fight != nil {
		tree["combat"] = withList(write(t.Fight.fields()...), "fighters", t.Fight.Fighters, (*Fighter).fields)
	}
	if t.Chase != nil {
		chase := withList(write(t.Chase.fields()...), "runners", t.Chase.Runners, (*Runner).fields)
		tree["chase"] = withList(chase, "obstacles", t.Chase.Obstacles, (*Obstacle).fields)
	}
	return tree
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
	tree, weapons := write(s.fields()...), Tree{}
	for name, n := range s.Values {
		if tree[name] = n; s.System.Trait(name).Class == Flag {
			tree[name] = n > 0
		}
	}
	for name, w := range s.Weapons {
		weapons[name], tree["weapons"] = write(w.fields()...), weapons
	}
	return tree
}
