package jinja

import (
	"maps"
	"slices"
)

// Dict is Python's ordered dict. The zero value is empty.
type Dict struct {
	entries []Entry
	// labels run parallel to entries.
	labels []label
	// serials finds an entry's serial by its hash. It is made only once a scan would be slow.
	serials map[string]int
	// reads, if any, hears of what is looked at.
	reads *Reads
}

// Entry is one pair of a Dict.
type Entry struct{ Key, Value Value }

// label identifies an entry. Serials ascend, and unlike offsets they survive a deletion.
type label struct {
	hash   string
	serial int
}

const (
	// longestScan is the size up to which a dict does without an index.
	longestScan = 40
	// entrySteps pays for the memory of a new entry.
	entrySteps = 2
)

// NewDict returns an empty dict.
func NewDict() *Dict { return &Dict{} }

func (*Dict) TypeName() string { return "dict" }

// Len returns the number of entries.
func (d *Dict) Len() int {
	if d.reads != nil {
		d.reads.Listed = true
	}
	return len(d.entries)
}

// Entries returns the pairs in order. The slice must not be changed.
func (d *Dict) Entries() []Entry {
	if d.reads != nil {
		d.reads.Whole = true
	}
	return d.entries
}

// Keys returns the keys in order.
func (d *Dict) Keys() []Value {
	keys := make([]Value, d.Len())
	for i, entry := range d.entries {
		keys[i] = entry.Key
	}
	return keys
}

// Copy returns a shallow copy.
func (d *Dict) Copy() *Dict { return d.CopyWithRoom(0) }

// CopyWithRoom returns a shallow copy that takes so many more entries without growing.
func (d *Dict) CopyWithRoom(more int) *Dict {
	size := len(d.entries) + more
	return &Dict{append(make([]Entry, 0, size), d.entries...), append(make([]label, 0, size), d.labels...), maps.Clone(d.serials), d.reads}
}

// Get gives nil for a missing key.
func (d *Dict) Get(key string) Value {
	if i := d.find(key); i >= 0 {
		d.reads.Take(key)
		return d.entries[i].Value
	}
	d.reads.Name(key)
	return nil
}

// Set adds or replaces an entry.
func (d *Dict) Set(key string, v Value) { d.store(key, String(key), v) }

// Delete removes an entry, if it is there. A slice that Entries gave earlier stays as it was.
func (d *Dict) Delete(key string) {
	if i := d.find(key); i >= 0 {
		d.entries = slices.Clone(d.entries)
		d.removeAt(i)
	}
}

// Put adds or replaces an entry.
func (d *Dict) Put(t *Thread, key, v Value) error {
	_, err := guard(t, func() bool { return t.put(d, key, v) })
	return err
}

// put reports whether the key is new.
func (t *Thread) put(d *Dict, key, v Value) bool {
	isNew := d.store(t.hash(key), key, v)
	if isNew {
		checkGrowth(len(d.entries) - 1)
		t.step(entrySteps)
	}
	return isNew
}

// remove gives the value that the key had, or nil.
func (t *Thread) remove(d *Dict, key Value) Value {
	i := d.find(t.hash(key))
	if i < 0 {
		return nil
	}
	t.scan((len(d.entries) - i) * ItemSize)
	return d.removeAt(i).Value
}

func (d *Dict) find(hash string) int {
	if d.serials == nil {
		for i := range d.labels {
			// Most keys differ in length or at the end, which spares a call.
			if other := d.labels[i].hash; len(other) == len(hash) && (hash == "" || other[len(other)-1] == hash[len(hash)-1] && other == hash) {
				return i
			}
		}
		return -1
	}
	serial, ok := d.serials[hash]
	if !ok {
		return -1
	}
	if serial < len(d.labels) && d.labels[serial].serial == serial {
		return serial
	}
	i, _ := slices.BinarySearchFunc(d.labels, serial, func(l label, serial int) int { return l.serial - serial })
	return i
}

func (d *Dict) store(hash string, key, v Value) (isNew bool) {
	if i := d.find(hash); i >= 0 {
		d.entries[i].Value = v
		return false
	}
	serial := 0
	if len(d.labels) > 0 {
		serial = d.labels[len(d.labels)-1].serial + 1
	} else if cap(d.labels) == 0 {
		d.entries, d.labels = make([]Entry, 0, 4), make([]label, 0, 4)
	}
	d.entries, d.labels = append(d.entries, Entry{key, v}), append(d.labels, label{hash, serial})
	if d.serials != nil {
		d.serials[hash] = serial
	} else if len(d.labels) > longestScan {
		d.serials = make(map[string]int, 2*longestScan)
		for _, l := range d.labels {
			d.serials[l.hash] = l.serial
		}
	}
	return true
}

func (d *Dict) removeAt(i int) Entry {
	entry := d.entries[i]
	d.reads.Take(d.labels[i].hash)
	delete(d.serials, d.labels[i].hash)
	d.entries, d.labels = slices.Delete(d.entries, i, i+1), slices.Delete(d.labels, i, i+1)
	return entry
}

// someNames gives the first keys that are strings: enough for "did you mean", and few enough to be quick.
func (d *Dict) someNames() []string {
	const most = 500
	var names []string
	for _, entry := range d.entries[:min(most, len(d.entries))] {
		if name, ok := asString(entry.Key); ok {
			names = append(names, name)
		}
	}
	return names
}

func isMapping(v Value) bool { return is[*Dict](v) || is[Mapping](v) }

// entries gives a copy of the pairs of a mapping, which was given to the named function.
func (t *Thread) entries(function string, v Value) []Entry {
	switch mapping := t.substitute(v).(type) {
	case Undefined:
		return nil
	case *Dict:
		t.step(mapping.Len())
		return slices.Clone(mapping.Entries())
	case Mapping:
		var entries []Entry
		for _, key := range mapping.Keys() {
			t.step(1)
			entries = append(entries, Entry{key, orElse(must(mapping.Index(t, key)), None)})
		}
		return entries
	}
	panic(abort{wrongArgument(function, "value", "dict", v)})
}

// pairs is entries as tuples.
func (t *Thread) pairs(function string, v Value) []Value {
	var pairs []Value
	for _, entry := range t.entries(function, v) {
		pairs = append(pairs, Tuple{entry.Key, entry.Value})
	}
	return pairs
}
