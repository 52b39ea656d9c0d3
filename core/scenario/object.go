package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// Object is a JSON object that keeps its keys in order, as Python's dicts do: a model can loop over a var.
// A value is nil, a bool, a json.Number, a string, a []any or an Object.
type Object []Member

// Member is one key of an Object and its value.
type Member struct {
	Key   string
	Value any
}

// Get returns the value of key, and whether the key is there.
func (o Object) Get(key string) (any, bool) {
	for _, member := range o {
		if member.Key == key {
			return member.Value, true
		}
	}
	return nil, false
}

// With returns a copy of o in which key has value.
func (o Object) With(key string, value any) Object {
	changed := slices.Clone(o)
	if i := slices.IndexFunc(o, func(m Member) bool { return m.Key == key }); i >= 0 {
		changed[i].Value = value
		return changed
	}
	return append(changed, Member{key, value})
}

// Without returns a copy of o that lacks key.
func (o Object) Without(key string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(m Member) bool { return m.Key == key })
}

// MarshalJSON writes the members in order.
func (o Object) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := o.write(&out, encoder); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// write takes an encoder into out. It writes the objects inside itself, as the encoder would check each again at every level.
func (o Object) write(out *bytes.Buffer, encoder *json.Encoder) error {
	out.WriteByte('{')
	for i := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		err := encoder.Encode(&o[i].Key)
		out.WriteByte(':')
		if inner, nested := o[i].Value.(Object); nested && err == nil {
			err = inner.write(out, encoder)
		} else if err == nil {
			err = encoder.Encode(o[i].Value)
		}
		if err != nil {
			return err
		}
	}
	out.WriteByte('}')
	return nil
}

// UnmarshalJSON reads an object, or null.
func (o *Object) UnmarshalJSON(data []byte) error {
	value, err := readJSON(data)
	if err != nil {
		return err
	}
	object, ok := value.(Object)
	if !ok && value != nil {
		return errors.New("scenario: not a JSON object")
	}
	*o = object
	return nil
}

// Names is a list of column names. As in dbt's config, its JSON may also be a single string.
type Names []string

// UnmarshalJSON reads a string or a list of strings.
func (n *Names) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*n = Names{""}
		return json.Unmarshal(data, &(*n)[0])
	}
	return json.Unmarshal(data, (*[]string)(n))
}

func readJSON(data []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return readValue(decoder)
}

func readValue(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	switch token {
	case json.Delim('['):
		list := []any{}
		for decoder.More() {
			item, err := readValue(decoder)
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		_, err = decoder.Token()
		return list, err
	case json.Delim('{'):
		return readMembers(decoder)
	}
	return token, nil
}

// readMembers keeps a repeated key's first place and its last value, as Python does.
func readMembers(decoder *json.Decoder) (Object, error) {
	object, places := Object{}, map[string]int{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		value, err := readValue(decoder)
		if err != nil {
			return nil, err
		}
		if at, seen := places[key]; seen {
			object[at].Value = value
			continue
		}
		places[key] = len(object)
		object = append(object, Member{key, value})
	}
	_, err := decoder.Token()
	return object, err
}
