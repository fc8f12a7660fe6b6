package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cthulhoid/rpg/internal/dhole"
	"cthulhoid/rpg/internal/play"
	"cthulhoid/rpg/internal/syntax"
	"cthulhoid/rpg/internal/table"
)

// Import makes a character from an export of The Dhole's House, under the given name or else its own.
func Import(x *play.Scene, name string, file []byte) (play.Keys, error) {
	if x.Foreign {
		return nil, errors.New("an imported investigator is for Call of Cthulhu, and this table plays 1-2-3 Cthulhu")
	}
	in, err := dhole.Read(file)
	if err != nil {
		return nil, err
	}
	if len(in.Skills) > table.MaxItems || len(in.Weapons) > table.MaxItems {
		return nil, fmt.Errorf("a sheet holds at most %d each of skills and weapons", table.MaxItems)
	}
	name = syntax.Squeeze(cmp.Or(syntax.Plain(name), strings.ReplaceAll(in.Name, ",", "")))
	if name == "" {
		return nil, errors.New("the investigator has no name; give one, as in IMPORT file AS Ann")
	}
	if err := table.CheckName(name); err != nil {
		return nil, fmt.Errorf("%w; give another, as in IMPORT file AS Ann", err)
	}
	s := &table.Sheet{Name: name, Kind: table.Character, System: table.CoC, Values: map[string]int{}}
	d, leftOut := &draft{x: x, sheet: s, pasted: true}, append([]string{}, in.LeftOut...)
	for _, trait := range in.Traits {
		d.note(d.take(entry{label: syntax.Scan(trait.Name), value: syntax.Scan(strings.TrimPrefix(trait.Value, "+"))}))
	}
	for _, skill := range in.Skills {
		if err := d.importSkill(skill); err != nil {
			leftOut = append(leftOut, fmt.Sprintf("the skill %.60s (%v)", skill.Name, err))
		}
	}
	for _, w := range in.Weapons {
		effect, err := importWeapon(x, s, w)
		if err != nil {
			leftOut = append(leftOut, fmt.Sprintf("the weapon %.60s (%v)", w.Name, err))
		} else if effect != "" {
			leftOut = append(leftOut, fmt.Sprintf("%.60q in the damage of %.60s", effect, w.Name))
		}
	}
	for _, note := range in.Notes {
		if text := note.Name + ": " + note.Value; len(text) <= syntax.MaxLength {
			s.Notes = append(s.Notes, text)
		} else {
			leftOut = append(leftOut, fmt.Sprintf("%.40s (a note holds %d bytes)", note.Name, syntax.MaxLength))
		}
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	keys := d.store()
	keys["left_out"] = leftOut
	x.Say("Left out: %s.", cmp.Or(strings.Join(leftOut, "; "), "nothing"))
	return keys, nil
}

// importSkill passes over the many that an export lists at their base.
func (d *draft) importSkill(skill dhole.Field) error {
	name, value := d.sheet.System.UsualName(skill.Name), syntax.Scan(strings.TrimSuffix(skill.Value, "%"))
	untrained := d.sheet.Clone()
	delete(untrained.Values, name)
	if n, err := value.Number(name, 0, table.MaxSkill); err == nil && (n == untrained.Get(name) || n <= 1 && untrained.Get(name) == 1) {
		return nil
	}
	if err := table.CheckSkill(name); err != nil {
		return errors.New("its name holds more than letters")
	}
	return d.enter(entry{label: syntax.Scan(name), value: value, quoted: true})
}

var (
	reach   = regexp.MustCompile(`^\d+(/\d+)*`)
	leading = regexp.MustCompile(`^\d+`)
	edged   = regexp.MustCompile(`(?i)knife|dagger|blade|machete|sword|sab(er|re)|rapier|axe|hatchet|spear`)
	unnamed = strings.NewReplacer(",", "", ":", "", ";", "", "#", "", "+", "", "[", "(", "]", ")")
)

// importWeapon also gives any words of the damage that are no dice, such as "burn".
func importWeapon(x *play.Scene, s *table.Sheet, from dhole.Weapon) (effect string, err error) {
	name := syntax.Squeeze(strings.ToLower(unnamed.Replace(from.Name)))
	if err := table.CheckWeaponName(name); err != nil {
		return "", err
	}
	words := syntax.Scan(from.Damage)
	dice, rest := words[:words.DamageLength()], words[words.DamageLength():]
	if len(rest) > 0 && len(dice) > 0 && slices.Contains([]string{"+", "("}, dice[len(dice)-1].Text) {
		dice = dice[:len(dice)-1]
	}
	options := "DAMAGE " + dice.String()
	for option, value := range map[string]string{"RANGE": reach.FindString(from.Range), "AMMO": leading.FindString(from.Ammo), "JAM": leading.FindString(from.Jam)} {
		if value == "00" && option == "JAM" {
			value = "100"
		}
		if strings.Trim(value, "0") != "" {
			options += " " + option + " " + value
		}
	}
	args, err := syntax.Parse(syntax.Scan(options), weaponOptions[table.CoC], x.NameLength)
	if err != nil {
		return "", fmt.Errorf("its damage of %.40q is no dice", from.Damage)
	}
	w := fitted(table.Weapon{Skill: s.System.UsualName(from.Skill)}, args)
	w.Impale, w.Blunt, w.DB = edged.MatchString(name), w.Ranges != "", cmp.Or(w.DB, "0")
	if !isSkill(x, s, syntax.Scan(w.Skill)) {
		w.Skill = from.Chance
	}
	if !isSkill(x, s, syntax.Scan(w.Skill)) {
		return "", fmt.Errorf("the sheet has no skill %.40q", from.Skill)
	}
	if err := w.Check(); err != nil {
		return "", err
	}
	s.Arm(name, w)
	return rest.String(), nil
}
